/*
 * sums.h
 *		The states that are made of exact sums, and so have an inverse.
 */
#ifndef TREDUCE_SUMS_H
#define TREDUCE_SUMS_H

#include "core/kind/registry.h"
#include "core/number/accumulator.h"

#define MAX_TOTALS 5

/* The values that a total cannot hold.  They are counted, so that they can leave again. */
typedef enum Special
{
	SPECIAL_NAN,
	SPECIAL_INFINITY,
	SPECIAL_MINUS_INFINITY,
	SPECIAL_MINUS_ZERO,
	SPECIAL_COUNT
} Special;

/* What few states need is kept apart, which lets a plain sum fit in a cache line. */
typedef struct SumsExtras
{
	int64_t specials[MAX_INPUTS][SPECIAL_COUNT]; /* by column */

	/* The totals are those of the values times 5^fives, which makes decimals binary fractions. */
	int fives;
} SumsExtras;

/* Totals over the finite values of one or two columns */
typedef struct Sums
{
	State state;
	SumsExtras *extras; /* NULL stands for zeros */
	Accumulator totals[];
} Sums;

#define SUMS_SIZE(ntotals) (offsetof(Sums, totals) + (ntotals) * sizeof(Accumulator))

/* What the rows of a kind may hold, besides floats */
typedef enum Values
{
	ONLY_FLOATS,
	ALSO_INTEGERS,
	ALSO_DECIMALS
} Values;

typedef struct SumsLayout
{
	int ncolumns;
	int ntotals;
	struct
	{
		const char *name;
		int column; /* whose special values add nothing to it */
		int degree; /* how many doubles are multiplied in each term */
	} totals[MAX_TOTALS];

	/* Optional: what else shows that no rows give these totals, or NULL if nothing does */
	const char *(*contradiction)(const Sums *sums, const Dyadic *totals, Values values);

	/* Of a stored kind: what the text adds to the names of each column's special counts */
	const char *suffixes[MAX_INPUTS];

	Values values;
} SumsLayout;

/* The totals of one column.  A layout has as many of them as it needs. */
#define POWER_TOTALS {"sum", 0, 1}, {"squares", 0, 2}, {"cubes", 0, 3}, {"fourths", 0, 4},

/* The totals of a pair state.  Its columns are y and x, in SQL's order. */
typedef enum PairTotal
{
	PAIR_Y,
	PAIR_X,
	PAIR_YY,
	PAIR_XX,
	PAIR_XY
} PairTotal;

/* The totals of a weighted state */
typedef enum WeightedTotal
{
	WEIGHTED_PRODUCTS,
	WEIGHTED_WEIGHTS,
	WEIGHTED_SQUARES
} WeightedTotal;

/* The usual case of sum_kind.add(), inline.  In any other, it does nothing and returns false. */
static ALWAYS_INLINE bool
sum_try_add(State *state, double value)
{
	Unpacked term = unpack_double(value);

	return is_finite_nonzero(value) && state->count < INT64_MAX &&
		   accumulator_try_add(&((Sums *) state)->totals[0], term.significand, term.exponent) &&
		   state_count_row(state);
}

static inline int64_t
sums_special(const Sums *sums, int column, Special special)
{
	return sums->extras != NULL ? sums->extras->specials[column][special] : 0;
}

static inline int
sums_fives(const Sums *sums)
{
	return sums->extras != NULL ? sums->extras->fives : 0;
}

static inline bool
sums_finite(const Sums *sums, int column)
{
	return sums_special(sums, column, SPECIAL_NAN) == 0 &&
		   sums_special(sums, column, SPECIAL_INFINITY) == 0 &&
		   sums_special(sums, column, SPECIAL_MINUS_INFINITY) == 0;
}

/* The sum of a column that is not all finite */
extern double sums_non_finite(const Sums *sums, int column);

/* The rows that may have added to a column's totals; negative if the counts do not fit. */
extern int64_t sums_ordinary_rows(const Sums *sums, int column);

extern void sums_count_special(Sums *sums, int column, Special special, int64_t rows,
							   const Allocator *allocator);

/* Adds number / 5^fives to one of the totals, whose degree times MAX_FIVES is at least that. */
extern void sums_add_fraction(const SumsLayout *layout, Sums *sums, int total, Dyadic *number,
							  int fives, const Allocator *allocator);

/* Whether |total| <= rows * (DBL_MAX * 5^fives)^degree */
extern bool within_reach(const Dyadic *total, int64_t rows, int fives, int degree);

/* The parts of a StateKind, and of its StoredMethods, that every layout shares */
extern Status sums_subtract(const StateKind *kind, State *state, const State *other,
							const Allocator *allocator);
extern Status sums_merge_encoded(const StateKind *kind, State *state, Reader *reader,
								 const Allocator *allocator);
extern const char *sums_contradiction(const StateKind *kind, const State *state);
extern Status sums_merge(const StateKind *kind, State *state, const State *other,
						 const Allocator *allocator);
extern void sums_encode(const StateKind *kind, const State *state, Writer *writer);
extern void sums_decode(const StateKind *kind, State *state, Reader *reader,
						const Allocator *allocator);

#endif
