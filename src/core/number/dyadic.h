/*
 * dyadic.h
 *		Exact arithmetic on binary fractions, for the formulas of statistics.
 */
#ifndef TREDUCE_DYADIC_H
#define TREDUCE_DYADIC_H

#include "core/core.h"

/*
 * A decimal with n digits after the point becomes a binary fraction when it is multiplied by 5^n.
 * These are the greatest n that a total takes, and the bits in that factor.
 */
#define MAX_FIVES 400
#define MAX_FIVES_BITS 929

/* The most limbs of a number of this degree, where each factor may be a sum of 2^63 values */
#define TOTAL_LIMBS(degree)                                                                        \
	((degree) * (OVERFLOW_BIT + MAX_FIVES_BITS - LOWEST_BIT + 63) / LIMB_BITS + 3)

/* The widest formula squares a total of cubes.  The rest is for counts, carries and dividing. */
#define DYADIC_LIMBS (TOTAL_LIMBS(6) + 16)

/*
 * The number +-limbs * 2^(64 * scale).  The first and the last limb are not
 * zero; zero has no limbs and is not negative.  Scales count whole limbs, so
 * that aligning two numbers never shifts bits.
 */
typedef struct Dyadic
{
	bool negative;
	int nlimbs;
	int scale;
	mp_limb_t limbs[DYADIC_LIMBS];
} Dyadic;

/* Restores the invariant after the fields were filled in directly. */
extern void dyadic_normalize(Dyadic *number);

/* Sets number to value * 2^exponent. */
extern void dyadic_set(Dyadic *number, int64_t value, int exponent);

/* Likewise for a finite double */
extern void dyadic_from_double(Dyadic *number, double value, int exponent);

/* Sets it to an integer that is not negative. */
extern void dyadic_from_limbs(Dyadic *number, const mp_limb_t *limbs, int nlimbs);

/* The result must not be one of the operands. */
extern void dyadic_multiply(Dyadic *result, const Dyadic *a, const Dyadic *b);
extern void dyadic_subtract(Dyadic *result, const Dyadic *a, const Dyadic *b);

/* Here it may be. */
extern void dyadic_multiply_count(Dyadic *result, const Dyadic *a, int64_t count);

/* Multiplies by 5^count. */
extern void dyadic_multiply_fives(Dyadic *number, int count);

/* Divides by 5 as often as that is exact, but at most limit times, and returns how often. */
extern int dyadic_remove_fives(Dyadic *number, int limit);

/* Negative, zero or positive as |a| is below, equal to or above |b| */
extern int dyadic_compare_magnitudes(const Dyadic *a, const Dyadic *b);

static inline bool
dyadic_is_zero(const Dyadic *number)
{
	return number->nlimbs == 0;
}

/* Zero stays without a sign. */
static inline void
dyadic_negate(Dyadic *number)
{
	number->negative = !number->negative && !dyadic_is_zero(number);
}

static inline bool
dyadic_is_normal(const Dyadic *number)
{
	if (dyadic_is_zero(number))
		return !number->negative;
	return number->nlimbs > 0 && number->nlimbs <= DYADIC_LIMBS && number->limbs[0] != 0 &&
		   number->limbs[number->nlimbs - 1] != 0;
}

/* The exponents of the lowest and of the highest set bit of a non-zero number */
static inline int
dyadic_lowest_bit(const Dyadic *number)
{
	core_assert(!dyadic_is_zero(number) && dyadic_is_normal(number));
	return number->scale * LIMB_BITS + __builtin_ctzll(number->limbs[0]);
}

static inline int
dyadic_highest_bit(const Dyadic *number)
{
	core_assert(!dyadic_is_zero(number) && dyadic_is_normal(number));
	return (number->scale + number->nlimbs) * LIMB_BITS - 1 -
		   __builtin_clzll(number->limbs[number->nlimbs - 1]);
}

#endif
