/*
 * sums_text.c
 *		The fields in the text of a state that is made of sums.
 */
#include "core/kind/sums_text.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/format/text.h"

/* Room for all but the digits of the totals */
#define FIXED_TEXT_SIZE 512

static const char *const special_names[SPECIAL_COUNT] = {"nan", "inf", "neg_inf", "neg_zero"};

static char *
sums_print(const StateKind *kind, const State *state, const Allocator *allocator)
{
	const SumsLayout *layout = kind->layout;
	const Sums *sums = (const Sums *) state;
	size_t room =
		FIXED_TEXT_SIZE + (size_t) layout->ntotals * (MAX_WHOLE_DIGITS + MAX_FRACTION_DIGITS);
	char *text = allocator->allocate(allocator->context, room);
	size_t length = 0;

	for (int column = 0; column < layout->ncolumns; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
			if (sums_special(sums, column, special) != 0)
				length += (size_t) snprintf(text + length, room - length, " %s%s=%" PRId64,
											special_names[special], layout->suffixes[column],
											sums_special(sums, column, special));

	for (int i = 0; i < layout->ntotals; i++)
	{
		Dyadic total;
		char *digits;

		accumulator_read(&sums->totals[i], &total);
		digits = total_to_text(&total, layout->totals[i].degree * sums_fives(sums), allocator);
		length += (size_t) snprintf(text + length, room - length, " %s=%s", layout->totals[i].name,
									digits);
		core_assert(length < room);
		allocator->release(digits);
	}
	return text;
}

static void
sums_parse(const StateKind *kind, Reader *reader, Writer *writer, const Allocator *allocator)
{
	const SumsLayout *layout = kind->layout;

	for (int column = 0; column < layout->ncolumns; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
		{
			bool present = accept_field(reader, special_names[special], layout->suffixes[column]);
			uint64_t count = present ? parse_count(reader) : 0;

			reader_require(reader, !present || count > 0,
						   "A count of special values is zero, and must be left out.");
			write_unsigned(writer, count);
		}

	for (int i = 0; i < layout->ntotals; i++)
	{
		Dyadic total;
		int fives;

		require_field(reader, layout->totals[i].name);
		fives = parse_total(reader, &total, allocator);
		if (layout->values == ALSO_DECIMALS)
			write_unsigned(writer, fives);
		else
			reader_require(reader, fives == 0, NOT_BINARY_FRACTION);
		write_dyadic(writer, &total);
	}
}

const StoredMethods stored_sums = {
	.subtract = sums_subtract,
	.contradiction = sums_contradiction,
	.merge_encoded = sums_merge_encoded,
	.print = sums_print,
	.parse = sums_parse,
};
