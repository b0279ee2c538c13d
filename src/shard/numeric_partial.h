/*
 * numeric_partial.h
 *		Makes a partial of one of PostgreSQL's own sums or variances, from a count and totals.
 */
#ifndef TREDUCE_NUMERIC_PARTIAL_H
#define TREDUCE_NUMERIC_PARTIAL_H

#include "core/core.h"

/* What one of PostgreSQL's serial functions writes, after the count and the sum */
typedef struct NumericLayout
{
	Oid serial;
	bool has_squares;
	bool has_specials; /* the greatest scale, and the counts of NaNs and infinities */
} NumericLayout;

/* NULL for any other function */
extern const NumericLayout *numeric_layout_of(Oid serial);

/* What sum(bigint) and avg(bigint) would pass on */
extern Datum bigint_sum_partial(int64 count, Int128 sum);

#endif
