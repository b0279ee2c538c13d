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

/* Bounds on the sizes of some numbers, other than those that are zero or not finite */
typedef struct Magnitudes
{
	double least;
	double greatest;
} Magnitudes;

/* These are for values that are not known, or are no numbers.  All others include them. */
#define UNIT_MAGNITUDES ((Magnitudes){1, 1})

extern void include_value(Magnitudes *magnitudes, Datum value, Oid type);

/* Of the values that ANALYZE has kept */
extern Magnitudes magnitudes_in_column(PlannerInfo *root, Var *column);

#endif
