/*
 * fives.h
 *		The factors of five in a long number, as many at a time as one limb holds.
 */
#ifndef TREDUCE_FIVES_H
#define TREDUCE_FIVES_H

#include "core/core.h"

/* The largest power of five in a signed limb, and its exponent */
#define LIMB_POWER_OF_FIVE INT64_C(7450580596923828125)
#define FIVES_IN_LIMB 27

static inline int64_t
power_of_five(int exponent)
{
	int64_t power = 1;

	core_assert(exponent <= FIVES_IN_LIMB);
	while (exponent-- > 0)
		power *= 5;
	return power;
}

/*
 * How often 5 divides a number, but at most limit and at most FIVES_IN_LIMB.  Up to that many,
 * the remainder after the largest power has the same fives as the number.
 */
static inline int
count_fives(const mp_limb_t *limbs, int nlimbs, int64_t limit)
{
	mp_limb_t remainder = mpn_mod_1(limbs, nlimbs, LIMB_POWER_OF_FIVE);
	int count = 0;

	for (; count < limit && count < FIVES_IN_LIMB && remainder % 5 == 0; remainder /= 5)
		count++;
	return count;
}

#endif
