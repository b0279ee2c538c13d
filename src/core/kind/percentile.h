/*
 * percentile.h
 *		Medians and other percentiles, by linear interpolation between the sorted values.
 */
#ifndef TREDUCE_PERCENTILE_H
#define TREDUCE_PERCENTILE_H

#include "core/format/shape.h"
#include "core/kind/kept.h"
#include "core/kind/statistics.h"

/* The most values of p in one call */
#define MAX_FRACTIONS 1000000

/* The parameter p, which says which percentiles are wanted.  A single one has no axes. */
typedef struct Fractions
{
	Shape shape;
	int count;
	const double *values;
} Fractions;

typedef struct PercentileState
{
	Kept kept;
	const Fractions *fractions; /* NULL until they are set, which a median's never are */
} PercentileState;

/* A fraction as the decimal that it stands for: digits / 10^scale */
typedef struct DecimalFraction
{
	uint64_t digits;
	int scale;
} DecimalFraction;

/* From 0 to 1.  This goes by the bits, as some floating-point modes take a subnormal for 0. */
static inline bool
is_fraction(double value)
{
	return double_to_bits(value) <= double_to_bits(1) || double_to_bits(value) == SIGN_BIT;
}

/* Keeps a copy of valid fractions, or finds that the state has others. */
extern Status percentile_set_fractions(State *state, const Fractions *fractions,
									   const Allocator *allocator);

/* percentile_kind.add(), inline */
static ALWAYS_INLINE Status
percentile_keep(State *state, double value, const Allocator *allocator)
{
	return kept_add((Kept *) state, UNTIMED_WIDTH, kept_row(value, 0), allocator);
}

/* The state has at least one row.  No percentile can overflow. */
extern void find_percentiles(const State *state, const DecimalFraction *fractions, int count,
							 double *results, const Allocator *allocator);

#endif
