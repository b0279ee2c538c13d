/*
 * text.c
 *		Reads and writes the fields in the text of a stored state.
 */
#include "core/format/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/number/decimal.h"

#define DIGITS "0123456789"

static_assert((MAX_WHOLE_DIGITS + MAX_FRACTION_DIGITS) / LIMB_DIGITS + 2 <= DYADIC_LIMBS,
			  "the digits of the longest total fit a Dyadic");

char *
total_to_text(const Dyadic *total, int fives, const Allocator *allocator)
{
	Decimal decimal;
	char *text;

	dyadic_to_decimal(total, fives, &decimal, allocator);
	text = decimal_to_text(&decimal, allocator);
	big_release(&decimal.coefficient, allocator);
	core_assert(strlen(text) < MAX_WHOLE_DIGITS + MAX_FRACTION_DIGITS + sizeof("-."));
	return text;
}

void
write_text(Writer *writer, const char *text)
{
	write_bytes(writer, text, strlen(text));
}

void
write_labelled(Writer *writer, const char *label, int64_t number)
{
	char text[32];

	snprintf(text, sizeof(text), "%s%" PRId64, label, number);
	write_text(writer, text);
}

/* The first pass only measures. */
char *
print_fields(FieldsWriter *write_fields, const void *state, const Allocator *allocator)
{
	Writer writer = {0};

	write_fields(state, &writer, allocator);
	writer = (Writer){allocator->allocate(allocator->context, writer.length + 1), writer.length, 0};
	write_fields(state, &writer, allocator);
	writer.data[writer.length] = '\0';
	return (char *) writer.data;
}

static const char *
rest_of(const Reader *reader)
{
	core_assert(*reader->end == '\0');
	return (const char *) reader->next;
}

bool
accept_text(Reader *reader, const char *expected)
{
	size_t length = strlen(expected);

	return length <= (size_t) (reader->end - reader->next) &&
		   memcmp(reader->next, expected, length) == 0 && read_bytes(reader, length) != NULL;
}

bool
accept_field(Reader *reader, const char *name, const char *suffix)
{
	char label[32];

	snprintf(label, sizeof(label), " %s%s=", name, suffix);
	return accept_text(reader, label);
}

void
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

uint64_t
parse_count(Reader *reader)
{
	const char *start = rest_of(reader);

	return pass_whole_digits(reader) > 0 ? strtoull(start, NULL, 10) : 0;
}

int
parse_total(Reader *reader, Dyadic *total, const Allocator *allocator)
{
	const char *start = rest_of(reader);
	bool negative = accept_text(reader, "-");
	size_t whole = pass_whole_digits(reader);
	size_t fraction = 0;
	char digits[MAX_WHOLE_DIGITS + MAX_FRACTION_DIGITS + sizeof("-.")];
	Decimal decimal;
	int fives;

	dyadic_set(total, 0, 0);
	if (accept_text(reader, "."))
	{
		fraction = strspn(rest_of(reader), DIGITS);
		reader_require(reader, fraction > 0 && rest_of(reader)[fraction - 1] != '0',
					   "A total has a trailing zero or point.");
		read_bytes(reader, fraction);
	}
	if (!reader_require(reader, whole <= MAX_WHOLE_DIGITS && fraction <= MAX_FRACTION_DIGITS,
						"A total is outside the range of the format."))
		return 0;

	snprintf(digits, sizeof(digits), "%.*s", (int) (rest_of(reader) - start), start);
	decimal_from_text(&decimal, digits, allocator);
	decimal_to_dyadic(&decimal, total);
	fives = decimal.scale - dyadic_remove_fives(total, decimal.scale);
	big_release(&decimal.coefficient, allocator);
	reader_require(reader, !negative || !dyadic_is_zero(total), "A total of zero has a sign.");
	return fives;
}
