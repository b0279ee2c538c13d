/*
 * partial.h
 *		Makes a partial of one of PostgreSQL's own sums or variances, from a count and totals.
 */
#ifndef TREDUCE_NUMERIC_PARTIAL_H
#define TREDUCE_NUMERIC_PARTIAL_H

/* What one of PostgreSQL's serial functions writes, after the count and the sum */
typedef struct NumericLayout
{
	Oid serial;
	bool has_squares;
	bool has_specials; /* the greatest scale, and the counts of NaNs and infinities */
} NumericLayout;

/* NULL for any other function */
extern const NumericLayout *numeric_layout_of(Oid serial);

/* The totals are text as numeric_out() writes it, but they may lie beyond the range of numeric. */
extern Datum make_numeric_partial(const NumericLayout *layout, int64 count, const char *sum,
								  const char *squares);

#endif
