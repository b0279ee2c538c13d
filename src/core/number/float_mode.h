/*
 * float_mode.h
 *		Keeps results independent of the processor's floating-point mode.
 *
 * Any library in the process can change the direction of rounding, or have
 * subnormals taken for zero.  We leave the mode as we find it, and learn it by
 * trying: fegetround() reads only one of the two registers that x86-64 has.
 */
#ifndef TREDUCE_FLOAT_MODE_H
#define TREDUCE_FLOAT_MODE_H

#include <math.h>

#include "core/core.h"

#define REAL_SIGN_BIT (UINT32_C(1) << 31)
#define REAL_IMPLICIT_BIT (UINT32_C(1) << (FLT_MANT_DIG - 1))

static inline bool
rounds_to_nearest(void)
{
	volatile double one = 1;

	return one + DBL_EPSILON / 4 == 1 && one - DBL_EPSILON / 8 == 1;
}

static inline bool
float_mode_is_default(void)
{
	volatile double smallest = DBL_TRUE_MIN;

	return rounds_to_nearest() && double_to_bits(smallest + smallest) != 0;
}

static inline uint32_t
real_to_bits(float value)
{
	uint32_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

/* The same value as a double, even if it is subnormal */
static inline double
widen_real(float value)
{
	uint32_t bits = real_to_bits(value);

	if (__builtin_expect((bits & ~REAL_SIGN_BIT) - 1 >= REAL_IMPLICIT_BIT - 1, 1))
		return value;
	return (bits & ~REAL_SIGN_BIT) * ((bits & REAL_SIGN_BIT) != 0 ? -0x1p-149 : 0x1p-149);
}

/* The reverse, for a value that a float holds exactly */
static inline float
narrow_to_real(double value)
{
	uint32_t bits;
	float result;

	core_assert(!isfinite(value) || fabs(value) <= FLT_MAX);
	if (!(fabs(value) < FLT_MIN))
		return (float) value;
	bits = (uint32_t) (fabs(value) * 0x1p149) | (signbit(value) ? REAL_SIGN_BIT : 0);
	memcpy(&result, &bits, sizeof(result));
	return result;
}

#endif
