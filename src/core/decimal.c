/*
 * decimal.c
 *		Decimal numbers to and from text.
 */
#include "core/decimal.h"

void
multiply_by_power(mpz_ptr value, unsigned long base, int64_t exponent)
{
	mpz_t power;

	if (exponent == 0)
		return;
	mpz_init(power);
	mpz_ui_pow_ui(power, base, (unsigned long) exponent);
	mpz_mul(value, value, power);
	mpz_clear(power);
}

void
decimal_set_sign(Decimal *number, DecimalClass class, int sign, const Allocator *allocator)
{
	mp_limb_t one = 1;

	*number = (Decimal){.class = class};
	big_store(&number->coefficient, BIG_VIEW((&(BigInteger){&one, sign, 0})), allocator);
}

void
decimal_from_text(Decimal *number, const char *text, const Allocator *allocator)
{
	size_t length = strlen(text);
	size_t whole = strcspn(text, ".");
	char *digits;
	mpz_t coefficient;

	if (strcmp(text, "NaN") == 0 || strstr(text, "Infinity") != NULL)
	{
		decimal_set_sign(number, *text == 'N' ? DECIMAL_NAN : DECIMAL_INFINITE,
						 *text == '-' ? -1 : 1, allocator);
		return;
	}

	*number = (Decimal){.scale = whole < length ? (int) (length - whole - 1) : 0};
	digits = allocator->allocate(allocator->context, length + 1);
	memcpy(digits, text, whole);
	memcpy(digits + whole, text + length - number->scale, number->scale + 1);
	mpz_init_set_str(coefficient, digits, 10);
	big_store(&number->coefficient, coefficient, allocator);
	mpz_clear(coefficient);
	allocator->release(digits);
}

char *
decimal_to_text(const Decimal *number, const Allocator *allocator)
{
	mpz_srcptr coefficient = BIG_VIEW(&number->coefficient);
	size_t scale = (size_t) number->scale;
	size_t room = mpz_sizeinbase(coefficient, 10) + scale + sizeof("-Infinity");
	char *text = allocator->allocate(allocator->context, room);
	char *digits = text + (mpz_sgn(coefficient) < 0);
	size_t length;

	mpz_get_str(text, 10, coefficient);
	if (number->class == DECIMAL_NAN)
		memcpy(text, "NaN", sizeof("NaN"));
	else if (number->class == DECIMAL_INFINITE)
		memcpy(digits, "Infinity", sizeof("Infinity"));
	else if (scale > 0)
	{
		/* Pad to one digit before the point, then make room for the point. */
		length = strlen(digits);
		if (length <= scale)
		{
			memmove(digits + scale + 1 - length, digits, length + 1);
			memset(digits, '0', scale + 1 - length);
			length = scale + 1;
		}
		memmove(digits + length - scale + 1, digits + length - scale, scale + 1);
		digits[length - scale] = '.';
	}
	return text;
}
