/*
 * big_ratio.h
 *		Ratios of integers that may be too long for a Dyadic.
 */
#ifndef TREDUCE_BIG_RATIO_H
#define TREDUCE_BIG_RATIO_H

#include "core/number/big_integer.h"
#include "core/number/rounding.h"

/* The number times 2^exponent, which must be an integer, in limbs of its own */
extern BigInteger big_from_dyadic(const Dyadic *number, int exponent, const Allocator *allocator);

/* Rounds dividend / divisor * 2^exponent, or its root, to a float8.  The divisor is positive. */
extern Outcome round_big_ratio(const BigInteger *dividend, const BigInteger *divisor, int exponent,
							   Rounding *rounding, const Allocator *allocator);

#endif
