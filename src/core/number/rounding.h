/*
 * rounding.h
 *		The one rounding that a result goes through: to nearest, ties to even.
 */
#ifndef TREDUCE_ROUNDING_H
#define TREDUCE_ROUNDING_H

#include "core/number/dyadic.h"

/* A binary floating-point format whose values are all doubles too */
typedef struct Format
{
	const char *name;
	int precision;	  /* bits in the significand */
	int lowest_bit;	  /* exponent of the smallest subnormal */
	int overflow_bit; /* exponent of the first power of two that overflows */
} Format;

extern const Format float8_format;
extern const Format float4_format;
extern const Format float16_format;
extern const Format bfloat16_format;

/* A value, which means something only with STATUS_SUCCESS */
typedef struct Outcome
{
	Status status;
	union
	{
		double value;
		int64_t integer;
	};
	double imaginary; /* of a complex result */
} Outcome;

static inline Outcome
outcome_value(double value)
{
	return (Outcome){.status = STATUS_SUCCESS, .value = value};
}

static inline Outcome
outcome_integer(int64_t integer)
{
	return (Outcome){.status = STATUS_SUCCESS, .integer = integer};
}

static inline Outcome
outcome_complex(Outcome real, Outcome imaginary)
{
	real.imaginary = imaginary.value;
	return imaginary.status == STATUS_SUCCESS ? real : imaginary;
}

static inline Outcome
outcome_failure(Status status)
{
	return (Outcome){.status = status};
}

/*
 * What a lower and an upper bound both round to, or else STATUS_UNDECIDED.  This
 * compares bits, which no floating-point mode affects.
 */
static inline Outcome
outcome_if_equal(Outcome low, Outcome high)
{
	bool equal = low.status == high.status && low.integer == high.integer;

	return equal ? low : outcome_failure(STATUS_UNDECIDED);
}

/*
 * An exact zero rounds to +0, and anything else that is too small to a zero of
 * its own sign.  Divisors are not zero.
 */
extern Outcome round_dyadic(const Dyadic *number, const Format *format);
extern Outcome round_quotient(const Dyadic *dividend, const Dyadic *divisor, const Format *format);

/* Rounds finite doubles in place, and keeps the signs of zeros.  An overflow ends it early. */
extern Status round_doubles(double *values, int count, const Format *format);

/* The square root of |dividend / divisor|, with the quotient's sign */
extern Outcome round_root(const Dyadic *dividend, const Dyadic *divisor, const Format *format);

/* Either of the last two */
typedef Outcome Rounding(const Dyadic *dividend, const Dyadic *divisor, const Format *format);

/*
 * Rounds +-limbs * 2^exponent, whose last limb is not zero.  If inexact, the
 * magnitude is larger by some part of 2^exponent, and nlimbs is at least 2.
 */
extern Outcome round_limbs(bool negative, const mp_limb_t *limbs, int nlimbs, int64_t exponent,
						   bool inexact, const Format *format);

#endif
