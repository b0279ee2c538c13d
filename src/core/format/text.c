/*
 * text.c
 *		The text form of stored states, as in (v1 sum count=3 sum=7.75 nan=1).
 *
 * A state has exactly one text form, and no other is read.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/kind/stored.h"

#define DIGITS "0123456789"

/* What a total of squares can need, before and after the point */
#define MAX_WHOLE_DIGITS 640
#define MAX_FRACTION_DIGITS (-2 * LOWEST_BIT)

/* Room for all but the digits of the totals */
#define FIXED_TEXT_SIZE 512

static const char *const special_names[SPECIAL_COUNT] = {"nan", "inf", "neg_inf", "neg_zero"};

static const char *
column_suffix(const SumsLayout *layout, int column)
{
	if (layout->ncolumns == 1)
		return "";
	return column == PAIR_X ? "_x" : "_y";
}

/* n / 2^k is n * 5^k / 10^k. */
void
dyadic_to_decimal(const Dyadic *number, Decimal *decimal, const Allocator *allocator)
{
	BigInteger *coefficient = &decimal->coefficient;
	int lowest;

	*decimal = (Decimal){0};
	if (dyadic_is_zero(number))
		return;

	lowest = dyadic_lowest_bit(number);
	decimal->scale = lowest < 0 ? -lowest : 0;
	*coefficient = (BigInteger){(mp_limb_t *) number->limbs,
								number->negative ? -number->nlimbs : number->nlimbs, 0};
	big_own(coefficient, allocator);
	big_shift(coefficient, number->scale * LIMB_BITS + decimal->scale, allocator);
	big_scale(coefficient, 0, decimal->scale, allocator);
}

char *
stored_to_text(const StateKind *kind, const State *state, const Allocator *allocator)
{
	const SumsLayout *layout = kind->layout;
	const Sums *sums = (const Sums *) state;
	size_t room =
		FIXED_TEXT_SIZE + (size_t) layout->ntotals * (MAX_WHOLE_DIGITS + MAX_FRACTION_DIGITS);
	char *text = allocator->allocate(allocator->context, room);
	size_t length = (size_t) snprintf(text, room, "(v%d %s count=%" PRId64, FORMAT_VERSION,
									  kind->name, state->count);

	for (int column = 0; column < layout->ncolumns; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
			if (sums_special(sums, column, special) != 0)
				length += (size_t) snprintf(text + length, room - length, " %s%s=%" PRId64,
											special_names[special], column_suffix(layout, column),
											sums_special(sums, column, special));

	for (int i = 0; i < layout->ntotals; i++)
	{
		Dyadic total;
		Decimal decimal;
		char *digits;

		accumulator_read(&sums->totals[i], &total);
		dyadic_to_decimal(&total, &decimal, allocator);
		digits = decimal_to_text(&decimal, allocator);
		length += (size_t) snprintf(text + length, room - length, " %s=%s", layout->totals[i].name,
									digits);
		allocator->release(digits);
		big_release(&decimal.coefficient, allocator);
	}
	snprintf(text + length, room - length, ")");
	return text;
}

/* The text is read through a Reader too; a NUL follows its end. */
static const char *
rest_of(const Reader *reader)
{
	return (const char *) reader->next;
}

static bool
accept_text(Reader *reader, const char *expected)
{
	size_t length = strlen(expected);

	return length <= (size_t) (reader->end - reader->next) &&
		   memcmp(reader->next, expected, length) == 0 && read_bytes(reader, length) != NULL;
}

static bool
accept_field(Reader *reader, const char *name, const char *suffix)
{
	char label[32];

	snprintf(label, sizeof(label), " %s%s=", name, suffix);
	return accept_text(reader, label);
}

static void
require_field(Reader *reader, const char *name)
{
	reader_require(reader, accept_field(reader, name, ""),
				   "A field is missing, unknown or out of order.");
}

/* Passes over the digits of a whole number, and returns how many there were. */
static size_t
pass_whole_digits(Reader *reader)
{
	size_t length = strspn(rest_of(reader), DIGITS);

	if (!reader_require(reader, length > 0, "A number is missing or malformed.") ||
		!reader_require(reader, length == 1 || *rest_of(reader) != '0',
						"A number has a leading zero."))
		return 0;
	read_bytes(reader, length);
	return length;
}

/* Saturates, at a value that the decoder refuses. */
static uint64_t
parse_count(Reader *reader)
{
	const char *start = rest_of(reader);

	return pass_whole_digits(reader) > 0 ? strtoull(start, NULL, 10) : 0;
}

/* Uses up the decimal's coefficient.  False if the number is not a binary fraction. */
static bool
decimal_to_dyadic(Decimal *decimal, Dyadic *number, const Allocator *allocator)
{
	BigInteger *value = &decimal->coefficient;
	bool exact = big_remove_fives(value, decimal->scale, allocator) == decimal->scale;

	number->scale = limb_of_bit(-decimal->scale);
	big_shift(value, -number->scale * LIMB_BITS - decimal->scale, allocator);
	number->negative = value->size < 0;
	number->nlimbs = exact ? big_length(value) : 0;
	for (int i = 0; i < number->nlimbs; i++)
		number->limbs[i] = value->limbs[i];
	dyadic_normalize(number);
	big_release(value, allocator);
	return exact;
}

static void
parse_total(Reader *reader, Writer *writer, const Allocator *allocator)
{
	const char *start = rest_of(reader);
	bool negative = accept_text(reader, "-");
	size_t whole = pass_whole_digits(reader);
	size_t fraction = 0;
	char digits[MAX_WHOLE_DIGITS + MAX_FRACTION_DIGITS + sizeof("-.")];
	Decimal decimal;
	Dyadic total;

	if (accept_text(reader, "."))
	{
		fraction = strspn(rest_of(reader), DIGITS);
		reader_require(reader, fraction > 0 && rest_of(reader)[fraction - 1] != '0',
					   "A total has a trailing zero or point.");
		read_bytes(reader, fraction);
	}
	if (!reader_require(reader, whole <= MAX_WHOLE_DIGITS && fraction <= MAX_FRACTION_DIGITS,
						"A total is outside the range of the format."))
		return;

	snprintf(digits, sizeof(digits), "%.*s", (int) (rest_of(reader) - start), start);
	decimal_from_text(&decimal, digits, allocator);
	reader_require(reader, decimal_to_dyadic(&decimal, &total, allocator),
				   "A total is not a binary fraction, as every sum of floats is.");
	reader_require(reader, !negative || !dyadic_is_zero(&total), "A total of zero has a sign.");
	write_dyadic(writer, &total);
}

static const StateKind *
parse_header(Reader *reader)
{
	const char *text = rest_of(reader);

	reader_require(reader,
				   strpbrk(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ\t\n\r") == NULL &&
					   strstr(text, "  ") == NULL && *text != ' ',
				   "A state is written in lower case, with single spaces between its fields.");
	reader_require(reader, accept_text(reader, "(v"),
				   "A state starts with \"(v\" and a format version.");
	reader_require(reader, parse_count(reader) == FORMAT_VERSION, UNKNOWN_VERSION);

	if (accept_text(reader, " "))
		for (StateTag tag = TAG_SUM; tag <= TAG_PAIR; tag++)
			if (accept_text(reader, stored_kind(tag)->name))
				return stored_kind(tag);
	reader_require(reader, false, UNKNOWN_KIND);
	return NULL;
}

const char *
stored_text_to_bytes(const char *text, Writer *writer, const Allocator *allocator)
{
	Reader reader = reader_over(text, strlen(text));
	const StateKind *kind = parse_header(&reader);
	const SumsLayout *layout;

	if (kind == NULL)
		return reader.problem;
	layout = kind->layout;
	write_unsigned(writer, FORMAT_VERSION);
	write_unsigned(writer, kind->tag);
	require_field(&reader, "count");
	write_unsigned(writer, parse_count(&reader));

	for (int column = 0; column < layout->ncolumns; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
		{
			bool present =
				accept_field(&reader, special_names[special], column_suffix(layout, column));
			uint64_t count = present ? parse_count(&reader) : 0;

			reader_require(&reader, !present || count > 0,
						   "A count of special values is zero, and must be left out.");
			write_unsigned(writer, count);
		}

	for (int i = 0; i < layout->ntotals; i++)
	{
		require_field(&reader, layout->totals[i].name);
		parse_total(&reader, writer, allocator);
	}
	reader_require(&reader, accept_text(&reader, ")"), "The last total is not followed by \")\".");
	reader_require(&reader, reader.next == reader.end, "More text follows the state.");
	return reader.problem;
}
