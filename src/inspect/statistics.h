/*
 * statistics.h
 *		What ANALYZE has found of the values that would divide a summary index.
 */
#ifndef TREDUCE_INSPECT_STATISTICS_H
#define TREDUCE_INSPECT_STATISTICS_H

#include "nodes/pathnodes.h"

typedef struct ValueStatistics
{
	double count;	 /* of the different values in the table; infinity if it is not known */
	double disorder; /* from 0, if the rows lie in the order of the values, to 1 */
	bool has_nulls;
	double width;
} ValueStatistics;

/* The expression reads one table of the query.  With a bucket, the values are the buckets. */
extern ValueStatistics describe_values(PlannerInfo *root, Expr *expr, int64 bucket);

/* The largest finite size that ANALYZE saw in a column of floats or integers, and at least 1 */
extern double largest_magnitude(PlannerInfo *root, Var *column);

#endif
