/*
 * scaled.c
 *		The rarer steps of arithmetic on scaled integers.
 */
#include "postgres.h"

#include "numeric/scaled.h"

const int64 short_powers_of_ten[SHORT_DIGITS + 1] = {
	1,
	10,
	100,
	1000,
	10000,
	100000,
	1000000,
	10000000,
	100000000,
	1000000000,
	10000000000,
	100000000000,
	1000000000000,
	10000000000000,
	100000000000000,
	1000000000000000,
	10000000000000000,
	100000000000000000,
	1000000000000000000,
};

static Int128
power_of_ten(int exponent)
{
	Assert(exponent >= 0 && exponent <= MAX_SCALE);
	return exponent <= SHORT_DIGITS
			   ? short_powers_of_ten[exponent]
			   : short_powers_of_ten[SHORT_DIGITS] * power_of_ten(exponent - SHORT_DIGITS);
}

/* At least 1 */
static inline int
count_bits(Int128 coefficient)
{
	UInt128 magnitude = magnitude_of(coefficient);
	uint64 high = (uint64) (magnitude >> 64);

	return high != 0 ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64) magnitude | 1);
}

bool
try_multiply_long(Int128 a, Int128 b, Int128 *product)
{
	if (count_bits(a) + count_bits(b) > 127)
		return false;
	*product = a * b;
	return true;
}

bool
try_raise_long(Int128 *coefficient, int places)
{
	return places <= MAX_SCALE &&
		   try_multiply_long(*coefficient, power_of_ten(places), coefficient);
}

/* A half goes away from zero. */
bool
scaled_try_round(Scaled value, int64 scale, Scaled *rounded)
{
	UInt128 unit;
	UInt128 magnitude;

	if (value.scale == UNFIT || scale < 0 || scale > MAX_SCALE)
		return false;
	*rounded = (Scaled){.coefficient = value.coefficient, .scale = (int) scale};
	if (scale >= value.scale)
		return try_raise(&rounded->coefficient, rounded->scale - value.scale);

	unit = power_of_ten(value.scale - rounded->scale);
	magnitude = magnitude_of(value.coefficient) + unit / 2;

	/* A short division is several times as fast. */
	magnitude =
		(magnitude | unit) >> 64 == 0 ? (uint64) magnitude / (uint64) unit : magnitude / unit;
	rounded->coefficient = value.coefficient < 0 ? -(Int128) magnitude : (Int128) magnitude;
	return true;
}

/* A modifier has the precision in its upper half.  A negative scale reads here as too large. */
bool
scaled_try_coerce(Scaled value, int32 typmod, Scaled *coerced)
{
	int precision;

	if (typmod < VARHDRSZ)
		return false;
	precision = (typmod - VARHDRSZ) >> 16;
	return scaled_try_round(value, (typmod - VARHDRSZ) & 0xFFFF, coerced) &&
		   magnitude_of(coerced->coefficient) < (UInt128) power_of_ten(Min(precision, MAX_SCALE));
}

/* If both operands are doubles exactly, the division rounds once, as reading the digits would. */
bool
scaled_try_float(Scaled value, double *result)
{
	if (value.scale == UNFIT || value.scale > SHORT_DIGITS ||
		magnitude_of(value.coefficient) > UINT64_C(1) << DBL_MANT_DIG)
		return false;
	*result = (double) (int64) value.coefficient / (double) short_powers_of_ten[value.scale];
	return true;
}
