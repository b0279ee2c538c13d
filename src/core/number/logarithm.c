/*
 * logarithm.c
 *		Binary logarithms and powers of two, in fixed-point arithmetic.
 */
#include "core/number/logarithm.h"

#define ONE SIGN_BIT /* of a significand, which lies in [1, 2) */
#define LN_2 UINT64_C(0xB17217F7D1CF79AB)
#define LOG2_E_FRACTION UINT64_C(0x71547652B82FE177)
#define SERIES_TERMS 20

static inline uint64_t
times_fraction(uint64_t value, uint64_t fraction)
{
	return (uint64_t) ((UInt128) value * fraction >> LIMB_BITS);
}

/* By ln m = 2 (z + z^3/3 + z^5/5 + ...), where z = (m - 1) / (m + 1) < 1/3 */
UInt128
log2_significand(uint64_t significand)
{
	uint64_t z = (uint64_t) (join_limbs(significand - ONE, 0) / ((UInt128) significand + ONE));
	uint64_t square = times_fraction(z, z);
	uint64_t series = 0;
	uint64_t natural;

	core_assert(significand >= ONE);
#pragma GCC unroll 20
	for (uint64_t k = SERIES_TERMS; k > 0; k--)
		series = times_fraction(series + UINT64_MAX / (2 * k + 1), square);
	natural = 2 * (z + times_fraction(z, series));
	return (UInt128) natural + times_fraction(natural, LOG2_E_FRACTION);
}

/* By e^y = 1 + y (1 + y/2 (1 + ...)).  Every step rounds down, so the result is below 2. */
uint64_t
exp2_fraction(uint64_t fraction)
{
	uint64_t y = times_fraction(fraction, LN_2);
	uint64_t significand = ONE;

#pragma GCC unroll 20
	for (uint64_t k = SERIES_TERMS; k > 0; k--)
		significand = ONE + times_fraction(significand, y / k);
	return significand;
}
