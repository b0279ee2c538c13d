/*
 * dyadic.c
 *		Exact arithmetic on binary fractions, on GMP's mpn layer.
 */
#include "core/number/dyadic.h"

#include <sys/param.h>

#include "core/number/fives.h"

static inline uint64_t
magnitude_of(int64_t value)
{
	return value < 0 ? -(uint64_t) value : (uint64_t) value;
}

/* Inline, as most formulas call it a dozen times on a few limbs. */
static ALWAYS_INLINE void
normalize(Dyadic *number)
{
	int nlimbs = number->nlimbs;
	int low_zeros = 0;

	core_assert(nlimbs <= DYADIC_LIMBS);
	while (nlimbs > 0 && number->limbs[nlimbs - 1] == 0)
		nlimbs--;
	if (nlimbs <= 0)
	{
		number->negative = false;
		number->nlimbs = 0;
		number->scale = 0;
		return;
	}

	while (number->limbs[low_zeros] == 0)
		low_zeros++;
	number->nlimbs = nlimbs - low_zeros;
	number->scale += low_zeros;
	if (low_zeros > 0)
		memmove(number->limbs, number->limbs + low_zeros, number->nlimbs * sizeof(mp_limb_t));
}

void
dyadic_normalize(Dyadic *number)
{
	normalize(number);
}

void
dyadic_set(Dyadic *number, int64_t value, int exponent)
{
	UInt128 shifted = (UInt128) magnitude_of(value) << (exponent & (LIMB_BITS - 1));

	number->negative = value < 0;
	number->nlimbs = 2;
	number->scale = limb_of_bit(exponent);
	number->limbs[0] = (mp_limb_t) shifted;
	number->limbs[1] = (mp_limb_t) (shifted >> LIMB_BITS);
	normalize(number);
}

void
dyadic_from_double(Dyadic *number, double value, int exponent)
{
	Unpacked parts = unpack_double(value);

	dyadic_set(number, parts.significand, parts.exponent + exponent);
}

void
dyadic_from_limbs(Dyadic *number, const mp_limb_t *limbs, int nlimbs)
{
	memcpy(number->limbs, limbs, nlimbs * sizeof(mp_limb_t));
	number->negative = false;
	number->nlimbs = nlimbs;
	number->scale = 0;
	normalize(number);
}

void
dyadic_multiply(Dyadic *result, const Dyadic *a, const Dyadic *b)
{
	const Dyadic *longer = a->nlimbs >= b->nlimbs ? a : b;
	const Dyadic *shorter = a->nlimbs >= b->nlimbs ? b : a;

	core_assert(result != a && result != b && dyadic_is_normal(a) && dyadic_is_normal(b));
	core_assert(a->nlimbs + b->nlimbs <= DYADIC_LIMBS);
	if (dyadic_is_zero(shorter))
	{
		dyadic_set(result, 0, 0);
		return;
	}
	mpn_mul(result->limbs, longer->limbs, longer->nlimbs, shorter->limbs, shorter->nlimbs);
	result->negative = a->negative != b->negative;
	result->nlimbs = a->nlimbs + b->nlimbs;
	result->scale = a->scale + b->scale;
	normalize(result);
}

void
dyadic_multiply_count(Dyadic *result, const Dyadic *a, int64_t count)
{
	int nlimbs = a->nlimbs;

	core_assert(dyadic_is_normal(a) && nlimbs < DYADIC_LIMBS);
	result->limbs[nlimbs] =
		nlimbs > 0 ? mpn_mul_1(result->limbs, a->limbs, nlimbs, magnitude_of(count)) : 0;
	result->negative = a->negative != (count < 0);
	result->nlimbs = nlimbs + 1;
	result->scale = a->scale;
	normalize(result);
}

void
dyadic_multiply_fives(Dyadic *number, int count)
{
	core_assert(count >= 0);
	for (; count > 0; count -= FIVES_IN_LIMB)
		dyadic_multiply_count(number, number, power_of_five(MIN(count, FIVES_IN_LIMB)));
}

int
dyadic_remove_fives(Dyadic *number, int limit)
{
	int removed = 0;

	if (dyadic_is_zero(number))
		return limit;
	for (int step = FIVES_IN_LIMB; step == FIVES_IN_LIMB && removed < limit; removed += step)
	{
		step = count_fives(number->limbs, number->nlimbs, limit - removed);
		mpn_divrem_1(number->limbs, 0, number->limbs, number->nlimbs, power_of_five(step));
		normalize(number);
	}
	return removed;
}

int
dyadic_compare_magnitudes(const Dyadic *a, const Dyadic *b)
{
	int shared = a->nlimbs < b->nlimbs ? a->nlimbs : b->nlimbs;
	int order;

	core_assert(dyadic_is_normal(a) && dyadic_is_normal(b));
	if (shared == 0)
		return a->nlimbs - b->nlimbs;
	order = (a->scale + a->nlimbs) - (b->scale + b->nlimbs);
	if (order == 0)
		order = mpn_cmp(a->limbs + a->nlimbs - shared, b->limbs + b->nlimbs - shared, shared);
	return order != 0 ? order : a->nlimbs - b->nlimbs;
}

void
dyadic_subtract(Dyadic *result, const Dyadic *a, const Dyadic *b)
{
	bool a_is_larger = dyadic_compare_magnitudes(a, b) >= 0;
	const Dyadic *large = a_is_larger ? a : b;
	const Dyadic *small = a_is_larger ? b : a;
	int padding = 0;

	core_assert(result != a && result != b);

	/* Lay out the larger, with room below for the smaller and above for a carry. */
	if (!dyadic_is_zero(small) && small->scale < large->scale)
		padding = large->scale - small->scale;
	result->negative = a_is_larger ? a->negative : !b->negative;
	result->scale = large->scale - padding;
	result->nlimbs = padding + large->nlimbs + 1;
	core_assert(result->nlimbs <= DYADIC_LIMBS);
	memset(result->limbs, 0, result->nlimbs * sizeof(mp_limb_t));
	memcpy(result->limbs + padding, large->limbs, large->nlimbs * sizeof(mp_limb_t));

	if (!dyadic_is_zero(small))
	{
		int offset = small->scale - result->scale;
		mp_limb_t *at = result->limbs + offset;

		if (a->negative == b->negative)
			mpn_sub(at, at, result->nlimbs - offset, small->limbs, small->nlimbs);
		else
			mpn_add(at, at, result->nlimbs - offset, small->limbs, small->nlimbs);
	}
	normalize(result);
}
