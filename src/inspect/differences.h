/*
 * differences.h
 *		Matches the rows of two results of one query, and measures how their floats differ.
 */
#ifndef TREDUCE_DIFFERENCES_H
#define TREDUCE_DIFFERENCES_H

#include "access/tupdesc.h"
#include "utils/tuplestore.h"

typedef struct ResultRows
{
	TupleDesc columns;
	Tuplestorestate *rows;
} ResultRows;

typedef struct ColumnDifference
{
	const char *name;
	AttrNumber number;
	bool is_real;
	int64 equal_rows;
	double largest_error; /* among the matched rows, but for those with a NULL or a NaN */
} ColumnDifference;

typedef struct Differences
{
	int64 total_rows; /* a pair of rows counts once, and so does a row without a match */
	int64 unmatched_rows;
	List *columns; /* of ColumnDifference, for each float column */
} Differences;

/* The two have the same columns. */
extern Differences find_differences(ResultRows first, ResultRows second);

#endif
