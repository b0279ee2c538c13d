/*
 * big_integer.c
 *		Arithmetic on integers of any size.
 */
#include "core/number/big_integer.h"

#include <sys/param.h>

#include "core/number/fives.h"

/* GMP keeps up to 32,512 bytes of scratch on the stack; factors this long need half of that. */
#define STACK_PRODUCT_LIMBS 512

static mp_limb_t *
allocate_limbs(int count, const Allocator *allocator)
{
	return allocator->allocate(allocator->context, count * sizeof(mp_limb_t));
}

void
big_release(BigInteger *number, const Allocator *allocator)
{
	if (number->capacity > 0)
		allocator->release(number->limbs);
	*number = (BigInteger){0};
}

void
big_reserve(BigInteger *number, int length, const Allocator *allocator)
{
	BigInteger grown = {NULL, number->size, length + length / 4 + 1};

	core_assert(length >= big_length(number));
	if (number->capacity > 0 && length <= number->capacity)
		return;
	grown.limbs = allocate_limbs(grown.capacity, allocator);
	if (number->size != 0)
		mpn_copyi(grown.limbs, number->limbs, big_length(number));
	big_release(number, allocator);
	*number = grown;
}

void
big_own(BigInteger *number, const Allocator *allocator)
{
	big_reserve(number, big_length(number), allocator);
}

void
big_normalize(BigInteger *number, int length, int sign)
{
	while (length > 0 && number->limbs[length - 1] == 0)
		length--;
	number->size = sign * length;
}

/* Unless a carry runs on, this takes time for the term's limbs only. */
void
big_add(BigInteger *number, const BigInteger *term, const Allocator *allocator)
{
	int term_length = big_length(term);
	int length = MAX(big_length(number), term_length);
	int sign = big_sign(number);

	if (term_length == 0)
		return;
	core_assert(term->limbs[term_length - 1] != 0);
	core_assert(number->capacity == 0 || number->limbs != term->limbs);
	big_reserve(number, length + 1, allocator);
	mpn_zero(number->limbs + big_length(number), length + 1 - big_length(number));

	if (sign == big_sign(term))
		number->limbs[length] =
			mpn_add(number->limbs, number->limbs, length, term->limbs, term_length);
	else if (mpn_sub(number->limbs, number->limbs, length, term->limbs, term_length) != 0)
	{
		mpn_neg(number->limbs, number->limbs, length);
		sign = big_sign(term);
	}
	big_normalize(number, length + 1, sign);
}

typedef struct Limbs
{
	const mp_limb_t *first;
	int length;
} Limbs;

/* Halves long factors, as Karatsuba does, until GMP can multiply them without allocating. */
static void
multiply_limbs(mp_limb_t *product, Limbs a, Limbs b, const Allocator *allocator)
{
	int length = a.length + b.length;
	int half = (a.length + 1) / 2;
	Limbs a_low = {a.first, half};
	Limbs a_high = {a.first + half, a.length - half};
	mp_limb_t *middle;

	if (a.length < b.length)
	{
		multiply_limbs(product, b, a, allocator);
		return;
	}
	if (a.length <= STACK_PRODUCT_LIMBS)
	{
		mpn_mul(product, a.first, a.length, b.first, b.length);
		return;
	}

	middle = allocate_limbs(4 * (half + 1), allocator);
	if (b.length <= half)
	{
		multiply_limbs(product, a_low, b, allocator);
		multiply_limbs(middle, a_high, b, allocator);
		mpn_add(product + half, middle, length - half, product + half, b.length);
	}
	else
	{
		Limbs b_high = {b.first + half, b.length - half};
		int width = 2 * (half + 1);
		mp_limb_t *a_sum = middle + width;
		mp_limb_t *b_sum = a_sum + half + 1;

		a_sum[half] = mpn_add(a_sum, a.first, half, a_high.first, a_high.length);
		b_sum[half] = mpn_add(b_sum, b.first, half, b_high.first, b_high.length);
		multiply_limbs(middle, (Limbs){a_sum, half + 1}, (Limbs){b_sum, half + 1}, allocator);
		multiply_limbs(product, a_low, (Limbs){b.first, half}, allocator);
		multiply_limbs(product + 2 * half, a_high, b_high, allocator);

		mpn_sub(middle, middle, width, product, 2 * half);
		mpn_sub(middle, middle, width, product + 2 * half, length - 2 * half);
		mpn_add(product + half, product + half, length - half, middle, MIN(width, length - half));
	}
	allocator->release(middle);
}

/* The product, in limbs of its own.  Neither factor is zero. */
static BigInteger
product_of(const BigInteger *a, const BigInteger *b, const Allocator *allocator)
{
	int length = big_length(a) + big_length(b);
	BigInteger product = {allocate_limbs(length, allocator), 0, length};

	core_assert(a->size != 0 && b->size != 0);
	multiply_limbs(product.limbs, (Limbs){a->limbs, big_length(a)},
				   (Limbs){b->limbs, big_length(b)}, allocator);
	big_normalize(&product, length, big_sign(a) * big_sign(b));
	return product;
}

void
big_multiply(BigInteger *number, const BigInteger *factor, const Allocator *allocator)
{
	int length = big_length(number);

	core_assert(number->capacity == 0 || number->limbs != factor->limbs);
	if (length == 0 || factor->size == 0)
		number->size = 0;
	else if (big_length(factor) == 1)
	{
		big_reserve(number, length + 1, allocator);
		number->limbs[length] = mpn_mul_1(number->limbs, number->limbs, length, *factor->limbs);
		big_normalize(number, length + 1, big_sign(number) * big_sign(factor));
	}
	else
	{
		BigInteger product = product_of(number, factor, allocator);

		big_release(number, allocator);
		*number = product;
	}
}

void
big_shift(BigInteger *number, int64_t exponent, const Allocator *allocator)
{
	int length = big_length(number);
	int whole = (int) (llabs(exponent) / LIMB_BITS);
	unsigned bits = llabs(exponent) % LIMB_BITS;

	if (length == 0 || exponent == 0)
		return;
	if (exponent > 0)
	{
		big_reserve(number, length + whole + 1, allocator);
		number->limbs[length] =
			bits > 0 ? mpn_lshift(number->limbs, number->limbs, length, bits) : 0;
		memmove(number->limbs + whole, number->limbs, (length + 1) * sizeof(mp_limb_t));
		mpn_zero(number->limbs, whole);
		big_normalize(number, length + whole + 1, big_sign(number));
	}
	else if (whole < length)
	{
		big_own(number, allocator);
		memmove(number->limbs, number->limbs + whole, (length - whole) * sizeof(mp_limb_t));
		if (bits > 0)
			mpn_rshift(number->limbs, number->limbs, length - whole, bits);
		big_normalize(number, length - whole, big_sign(number));
	}
	else
		number->size = 0;
}

void
big_scale(BigInteger *number, int64_t twos, int64_t fives, const Allocator *allocator)
{
	mp_limb_t limb;
	BigInteger five = big_from_integer(5, &limb);
	BigInteger power = five;

	core_assert(twos >= 0 && fives >= 0);

	/* Square and multiply, from the exponent's highest bit down */
	if (number->size != 0 && fives > 0)
	{
		for (int bit = LIMB_BITS - 2 - __builtin_clzll(fives); bit >= 0; bit--)
		{
			BigInteger square = product_of(&power, &power, allocator);

			big_release(&power, allocator);
			power = square;
			if ((fives >> bit & 1) != 0)
				big_multiply(&power, &five, allocator);
		}
		big_multiply(number, &power, allocator);
		big_release(&power, allocator);
	}
	big_shift(number, twos, allocator);
}

mp_limb_t
big_divide(BigInteger *number, mp_limb_t divisor, const Allocator *allocator)
{
	mp_limb_t remainder;

	big_own(number, allocator);
	remainder = mpn_divrem_1(number->limbs, 0, number->limbs, big_length(number), divisor);
	big_normalize(number, big_length(number), big_sign(number));
	return remainder;
}

/* Modulo 2^64.  An odd number is its own inverse in three bits, and each step doubles those. */
static mp_limb_t
inverse_of_odd(mp_limb_t odd)
{
	mp_limb_t inverse = odd;

	for (int bits = 3; bits < LIMB_BITS; bits *= 2)
		inverse *= 2 - odd * inverse;
	return inverse;
}

/*
 * GMP's division would allocate.  With no remainder we can go from the low end, where each limb of
 * the quotient follows from one of the number, and takes its place.
 */
void
big_divide_exactly(BigInteger *number, const BigInteger *divisor, const Allocator *allocator)
{
	BigInteger odd = big_borrow(divisor, 1);
	mp_limb_t inverse;
	int length;

	core_assert(divisor->size != 0);
	if (number->size == 0)
		return;
	big_shift(number, -big_remove_twos(&odd, INT64_MAX, allocator), allocator);
	big_own(number, allocator);
	inverse = inverse_of_odd(odd.limbs[0]);
	length = big_length(number) - big_length(&odd) + 1;
	core_assert(length > 0);
	for (int i = 0; i < length; i++)
	{
		mp_limb_t limb = number->limbs[i] * inverse;
		int reach = MIN(big_length(&odd), length - i);
		mp_limb_t borrow = mpn_submul_1(number->limbs + i, odd.limbs, reach, limb);

		if (i + reach < length)
			mpn_sub_1(number->limbs + i + reach, number->limbs + i + reach, length - i - reach,
					  borrow);
		number->limbs[i] = limb;
	}
	big_normalize(number, length, big_sign(number) * big_sign(divisor));
	big_release(&odd, allocator);
}

int64_t
big_remove_twos(BigInteger *number, int64_t limit, const Allocator *allocator)
{
	int64_t twos = number->size != 0 ? (int64_t) mpn_scan1(number->limbs, 0) : limit;

	twos = MIN(twos, limit);
	big_shift(number, -twos, allocator);
	return twos;
}

int64_t
big_remove_fives(BigInteger *number, int64_t limit, const Allocator *allocator)
{
	int64_t fives = 0;

	if (number->size == 0)
		return limit;
	for (int step = FIVES_IN_LIMB; step == FIVES_IN_LIMB && fives < limit; fives += step)
	{
		step = count_fives(number->limbs, big_length(number), limit - fives);
		if (step > 0)
			big_divide(number, power_of_five(step), allocator);
	}
	return fives;
}
