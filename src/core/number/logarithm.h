/*
 * logarithm.h
 *		Binary logarithms and powers of two, in fixed-point arithmetic.
 *
 * libm's differ between hosts.  These give the same bits everywhere, and are each good to about
 * 2^-60.  A "significand" is a uint64_t over 2^63, from 1 up to 2; a "fraction" is a uint64_t over
 * 2^64; and a "logarithm" is a UWide over 2^64.
 */
#ifndef TREDUCE_LOGARITHM_H
#define TREDUCE_LOGARITHM_H

#include "core/core.h"

extern UWide log2_significand(uint64_t significand);

/* Returns a significand. */
extern uint64_t exp2_fraction(uint64_t fraction);

/* The leading 64 bits of two limbs, of which the high one is not zero */
static inline uint64_t
leading_significand(mp_limb_t high, mp_limb_t low)
{
	return (uint64_t) (join_limbs(high, low) << __builtin_clzll(high) >> LIMB_BITS);
}

#endif
