/*
 * decimal.c
 *		Conversions of decimal numbers, to and from text and binary fractions.
 */
#include "core/number/decimal.h"

#include <sys/param.h>

/* The largest power of ten in a limb */
#define LIMB_POWER_OF_TEN UINT64_C(10000000000000000000)

/* Text is written from columns of this many digits, of which a signed limb holds the sum of two. */
#define COLUMN_DIGITS 18
#define COLUMN_BASE INT64_C(1000000000000000000)

/* Longer strings of digits are read in halves, which takes less than quadratic time. */
#define HALVING_DIGITS 8000

static BigInteger
read_digits(const char *digits, size_t count, const Allocator *allocator)
{
	BigInteger number = {0};

	if (count > HALVING_DIGITS)
	{
		size_t low_count = count / 2;
		BigInteger low = read_digits(digits + count - low_count, low_count, allocator);

		number = read_digits(digits, count - low_count, allocator);
		big_scale(&number, (int64_t) low_count, (int64_t) low_count, allocator);
		big_add(&number, &low, allocator);
		big_release(&low, allocator);
		return number;
	}

	for (const char *end = digits + count; digits < end;)
	{
		mp_limb_t value = 0;
		mp_limb_t unit = 1;

		for (; digits < end && unit < LIMB_POWER_OF_TEN; unit *= 10)
			value = value * 10 + (mp_limb_t) (*digits++ - '0');
		big_multiply(&number, &(BigInteger){&unit, 1, 0}, allocator);
		big_add(&number, &(BigInteger){&value, value != 0, 0}, allocator);
	}
	return number;
}

void
decimal_from_text(Decimal *number, const char *text, const Allocator *allocator)
{
	int sign = *text == '-' ? -1 : 1;
	size_t length;
	size_t whole;
	char *digits;

	text += sign < 0;
	if (strcmp(text, "NaN") == 0 || strcmp(text, "Infinity") == 0)
	{
		mp_limb_t limb;

		*number = (Decimal){.class = *text == 'N' ? DECIMAL_NAN : DECIMAL_INFINITE,
							.coefficient = big_from_integer(sign, &limb)};
		big_own(&number->coefficient, allocator);
		return;
	}

	length = strlen(text);
	whole = strcspn(text, ".");
	*number = (Decimal){.scale = whole < length ? (int) (length - whole - 1) : 0};
	digits = allocator->allocate(allocator->context, length + 1);
	memcpy(digits, text, whole);
	memcpy(digits + whole, text + length - number->scale, number->scale + 1);
	number->coefficient = read_digits(digits, whole + number->scale, allocator);
	number->coefficient.size *= sign;
	allocator->release(digits);
}

/* Adds a term times 10^places.  The columns stay within their base, and keep either sign. */
static void
add_to_columns(int64_t *columns, const BigInteger *term, int places, const Allocator *allocator)
{
	BigInteger rest = big_borrow(term, 1);
	int64_t carry = 0;

	core_assert(places >= 0);
	big_scale(&rest, places % COLUMN_DIGITS, places % COLUMN_DIGITS, allocator);
	for (columns += places / COLUMN_DIGITS; rest.size != 0 || carry != 0; columns++)
	{
		carry += *columns;
		if (rest.size != 0)
			carry += big_sign(term) * (int64_t) big_divide(&rest, COLUMN_BASE, allocator);
		*columns = carry % COLUMN_BASE;
		carry /= COLUMN_BASE;
	}
	big_release(&rest, allocator);
}

/* Writes the magnitude over zeros, so that it ends just before end.  Returns the sign. */
static int
write_columns(const int64_t *columns, size_t count, char *end)
{
	int sign;
	bool borrow = false;

	while (count > 0 && columns[count - 1] == 0)
		count--;
	sign = count > 0 && columns[count - 1] < 0 ? -1 : 1;
	for (size_t i = 0; i < count; i++, end -= COLUMN_DIGITS)
	{
		int64_t value = sign * columns[i] - borrow;
		char *digit = end;

		borrow = value < 0;
		for (value += borrow ? COLUMN_BASE : 0; value != 0; value /= 10)
			*--digit = (char) ('0' + value % 10);
	}
	return sign;
}

char *
decimal_sum_to_text(const Decimal *terms, int count, int scale, const Allocator *allocator)
{
	size_t digits = (size_t) scale;
	size_t ncolumns;
	size_t room;
	int64_t *columns;
	char *text;
	char *next;
	char *first;
	char *point;

	for (int i = 0; i < count; i++)
		digits = MAX(digits, (size_t) big_length(&terms[i].coefficient) * (LIMB_DIGITS + 1) +
								 scale - terms[i].scale);

	/* The last column is for carries. */
	ncolumns = digits / COLUMN_DIGITS + 2;
	columns = allocate_zeroed(allocator, ncolumns * sizeof(int64_t));
	for (int i = 0; i < count; i++)
		add_to_columns(columns, &terms[i].coefficient, scale - terms[i].scale, allocator);

	room = ncolumns * COLUMN_DIGITS + sizeof("-.");
	next = text = allocator->allocate(allocator->context, room);
	memset(text, '0', room);
	if (write_columns(columns, ncolumns, text + room) < 0)
		*next++ = '-';
	allocator->release(columns);

	/* At least one digit stays before the point. */
	point = text + room - scale;
	for (first = next; first < point - 1 && *first == '0';)
		first++;
	next = (char *) memmove(next, first, point - first) + (point - first);
	if (scale > 0)
	{
		*next++ = '.';
		next = (char *) memmove(next, point, scale) + scale;
	}
	*next = '\0';
	return text;
}

char *
decimal_to_text(const Decimal *number, const Allocator *allocator)
{
	const char *name = "NaN";

	if (number->class == DECIMAL_FINITE)
		return decimal_sum_to_text(number, 1, number->scale, allocator);
	if (number->class == DECIMAL_INFINITE)
		name = decimal_sign(number) < 0 ? "-Infinity" : "Infinity";
	return memcpy(allocator->allocate(allocator->context, strlen(name) + 1), name,
				  strlen(name) + 1);
}

/* n / (2^t * 5^f) is n * 2^(k - t) * 5^(k - f) / 10^k, where k is the greater of t and f. */
void
dyadic_to_decimal(const Dyadic *number, int fives, Decimal *decimal, const Allocator *allocator)
{
	BigInteger *coefficient = &decimal->coefficient;

	*decimal = (Decimal){0};
	if (dyadic_is_zero(number))
		return;

	*coefficient = (BigInteger){(mp_limb_t *) number->limbs,
								number->negative ? -number->nlimbs : number->nlimbs, 0};
	big_own(coefficient, allocator);
	fives -= (int) big_remove_fives(coefficient, fives, allocator);
	decimal->scale = MAX(-dyadic_lowest_bit(number), fives);
	big_shift(coefficient, number->scale * LIMB_BITS + decimal->scale, allocator);
	big_scale(coefficient, 0, decimal->scale - fives, allocator);
}

void
decimal_to_dyadic(const Decimal *decimal, Dyadic *number)
{
	const BigInteger *coefficient = &decimal->coefficient;
	int length = big_length(coefficient);

	core_assert(decimal->class == DECIMAL_FINITE && length < DYADIC_LIMBS);
	number->negative = coefficient->size < 0;
	number->nlimbs = length + 1;
	number->scale = limb_of_bit(-decimal->scale);
	number->limbs[length] = length > 0
								? mpn_mul_1(number->limbs, coefficient->limbs, length,
											UINT64_C(1) << (-decimal->scale & (LIMB_BITS - 1)))
								: 0;
	dyadic_normalize(number);
}
