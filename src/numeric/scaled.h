/*
 * scaled.h
 *		A numeric as an integer and a scale, on which arithmetic needs no memory.
 *
 * Each operation gives the digits and the scale that PostgreSQL's own would.  Where an operand or
 * the result does not fit, it returns false, and the caller asks PostgreSQL.
 */
#ifndef TREDUCE_SCALED_H
#define TREDUCE_SCALED_H

#include "compat.h"
#include "core/core.h"

/* 128 bits hold any number of so many digits, and 64 bits any of so many. */
#define MAX_SCALE 38
#define SHORT_DIGITS 18

/* The scale of a numeric that is too long or too fine, or is NaN or infinite */
#define UNFIT (-1)

/* coefficient / 10^scale.  All zero bytes are the number 0. */
typedef struct Scaled
{
	union
	{
		Int128 coefficient;
		Datum numeric; /* if it is UNFIT; it may be toasted */
	};
	int scale;
} Scaled;

extern const int64 short_powers_of_ten[SHORT_DIGITS + 1];

static inline bool
is_short(Int128 coefficient)
{
	return coefficient == (int64) coefficient;
}

static inline UInt128
magnitude_of(Int128 coefficient)
{
	return coefficient < 0 ? -(UInt128) coefficient : (UInt128) coefficient;
}

/* These may refuse a result that would just have fitted. */
extern bool try_multiply_long(Int128 a, Int128 b, Int128 *product);
extern bool try_raise_long(Int128 *coefficient, int places);

/* Multiplies by 10^places. */
static pg_attribute_always_inline bool
try_raise(Int128 *coefficient, int places)
{
	Int128 copy = *coefficient;

	if (likely(is_short(copy) && places <= SHORT_DIGITS))
	{
		*coefficient = (Int128) (int64) copy * short_powers_of_ten[places];
		return true;
	}
	if (!try_raise_long(&copy, places))
		return false;
	*coefficient = copy;
	return true;
}

/* Brings two numbers to the larger of their scales. */
static pg_attribute_always_inline bool
try_align(Scaled *a, Scaled *b)
{
	int difference = a->scale - b->scale;

	if (unlikely((a->scale | b->scale) < 0))
		return false;
	if (difference == 0)
		return true;
	a->scale = b->scale = Max(a->scale, b->scale);
	return difference > 0 ? try_raise(&b->coefficient, difference)
						  : try_raise(&a->coefficient, -difference);
}

/* A result that these refuse is spoilt. */
static pg_attribute_always_inline bool
scaled_try_add(Scaled a, Scaled b, Scaled *sum)
{
	if (!try_align(&a, &b))
		return false;
	sum->scale = a.scale;
	return !__builtin_add_overflow(a.coefficient, b.coefficient, &sum->coefficient);
}

static pg_attribute_always_inline bool
scaled_try_subtract(Scaled a, Scaled b, Scaled *difference)
{
	if (!try_align(&a, &b))
		return false;
	difference->scale = a.scale;
	return !__builtin_sub_overflow(a.coefficient, b.coefficient, &difference->coefficient);
}

static pg_attribute_always_inline bool
scaled_try_multiply(Scaled a, Scaled b, Scaled *product)
{
	Int128 long_product;

	product->scale = a.scale + b.scale;
	if (unlikely((a.scale | b.scale) < 0 || product->scale > MAX_SCALE))
		return false;
	if (likely(is_short(a.coefficient) && is_short(b.coefficient)))
		product->coefficient = (Int128) (int64) a.coefficient * (int64) b.coefficient;
	else if (try_multiply_long(a.coefficient, b.coefficient, &long_product))
		product->coefficient = long_product;
	else
		return false;
	return true;
}

/* As round(value, scale), and as a cast to the numeric with this type modifier */
extern bool scaled_try_round(Scaled value, int64 scale, Scaled *rounded);
extern bool scaled_try_coerce(Scaled value, int32 typmod, Scaled *coerced);

/* As a cast to float8, in the default floating-point mode */
extern bool scaled_try_float(Scaled value, double *result);

#endif
