/*
 * accumulator.c
 *		Growth, carries and conversions of the exact running total.
 */
#include "core/number/accumulator.h"

/* Widens total so that it holds the nlimbs limbs from scale upward. */
static void
cover(Accumulator *total, int scale, int nlimbs, const Allocator *allocator)
{
	int old_count = total->nlimbs;
	int old_scale = old_count > 0 ? total->scale : scale;
	int below = scale < old_scale ? old_scale - scale : 0;
	int above = scale + nlimbs - (old_scale + old_count);
	int count = below + old_count + (above > 0 ? above : 0);
	mp_limb_t *old = accumulator_limbs(total);
	mp_limb_t *limbs = old;
	bool outgrown = count > ACCUMULATOR_LOCAL_LIMBS && count > total->capacity;
	int capacity = (count + 7) & ~7;

	core_assert(count <= TOTAL_LIMBS(MAX_DEGREE) + 2);
	if (outgrown)
		limbs = allocator->allocate(allocator->context, capacity * sizeof(mp_limb_t));

	/* From the top down, as the move may be in place */
	for (int i = count - 1; i >= 0; i--)
	{
		if (i >= below + old_count)
			limbs[i] = (mp_limb_t) total->sign;
		else
			limbs[i] = i >= below ? old[i - below] : 0;
	}

	if (outgrown)
	{
		if (total->capacity != 0)
			allocator->release(old);
		total->allocated = limbs;
		total->capacity = (int16_t) capacity;
	}
	total->scale = (int16_t) (old_scale - below);
	total->nlimbs = (int16_t) count;
}

/* Adds carry, which is 1 or -1, to the limb at index and those above it. */
static void
propagate(Accumulator *total, int index, int carry, const Allocator *allocator)
{
	mp_limb_t *limbs = accumulator_limbs(total);
	mp_limb_t wrapped = carry > 0 ? 0 : GMP_NUMB_MAX;

	core_assert((carry == 1 || carry == -1) && (total->sign == 0 || total->sign == -1));
	for (; index < total->nlimbs; index++)
	{
		limbs[index] += (mp_limb_t) carry;
		if (limbs[index] != wrapped)
			return;
	}

	/* Past the top, either the total changes sign or it needs another limb. */
	if ((total->sign < 0) == (carry > 0))
		total->sign = (int16_t) ~total->sign;
	else
	{
		cover(total, total->scale + index, 1, allocator);
		accumulator_limbs(total)[index] += (mp_limb_t) carry;
	}
}

/* The position of the limb at scale, after making room for nlimbs from there */
static inline int
reach(Accumulator *total, int scale, int nlimbs, const Allocator *allocator)
{
	if (scale < total->scale || scale + nlimbs > total->scale + total->nlimbs)
		cover(total, scale, nlimbs, allocator);
	return scale - total->scale;
}

void
accumulator_add_slowly(Accumulator *total, Int128 value, int exponent, const Allocator *allocator)
{
	int shift = exponent & (LIMB_BITS - 1);
	UInt128 low = (UInt128) value << shift;
	mp_limb_t term[3] = {(mp_limb_t) low, (mp_limb_t) (low >> LIMB_BITS),
						 (mp_limb_t) bits_shifted_out((int64_t) (value >> LIMB_BITS), shift)};
	int nlimbs = value == (int64_t) value ? 2 : 3;
	int index = reach(total, limb_of_bit(exponent), nlimbs, allocator);
	mp_limb_t *limbs = accumulator_limbs(total) + index;
	int carry = (int) mpn_add_n(limbs, limbs, term, nlimbs) - (value < 0);

	core_assert(is_int128_term(value));
	if (carry != 0)
		propagate(total, index + nlimbs, carry, allocator);
}

void
accumulator_add_dyadic(Accumulator *total, const Dyadic *number, const Allocator *allocator)
{
	mp_limb_t *limbs;
	int index;
	int carry;

	core_assert(dyadic_is_normal(number));
	if (dyadic_is_zero(number))
		return;
	index = reach(total, number->scale, number->nlimbs, allocator);
	limbs = accumulator_limbs(total) + index;
	if (number->negative)
		carry = -(int) mpn_sub_n(limbs, limbs, number->limbs, number->nlimbs);
	else
		carry = (int) mpn_add_n(limbs, limbs, number->limbs, number->nlimbs);
	if (carry != 0)
		propagate(total, index + number->nlimbs, carry, allocator);
}

void
accumulator_read(const Accumulator *total, Dyadic *number)
{
	const mp_limb_t *limbs = total->capacity != 0 ? total->allocated : total->local;
	mp_limb_t flip = (mp_limb_t) total->sign;
	mp_limb_t carry = total->sign < 0;
	int first = 0;

	/* Zeros at the low end are skipped here, which saves moving the other limbs afterwards. */
	while (first < total->nlimbs && limbs[first] == 0)
		first++;

	/* The magnitude of a negative total is its complement plus one. */
	for (int i = first; i < total->nlimbs; i++)
	{
		number->limbs[i - first] = (limbs[i] ^ flip) + carry;
		carry = 0;
	}
	number->limbs[total->nlimbs - first] = carry;
	number->nlimbs = total->nlimbs - first + 1;
	number->scale = total->scale + first;
	number->negative = total->sign < 0;
	dyadic_normalize(number);
}

void
accumulator_clear(Accumulator *total, const Allocator *allocator)
{
	if (total->capacity != 0)
		allocator->release(total->allocated);
	*total = (Accumulator){0};
}
