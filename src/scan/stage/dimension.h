/*
 * dimension.h
 *		The rows of a table that is joined, in memory and by their keys.
 */
#ifndef TREDUCE_DIMENSION_H
#define TREDUCE_DIMENSION_H

#include "scan/equality.h"

/* Its values are followed by a flag for each that says whether it is NULL. */
typedef struct DimensionRow
{
	/* The next key in the bucket.  Before the rows are linked, it is the row added before this. */
	struct DimensionRow *next_key;
	struct DimensionRow *next_same; /* with an equal key */
	uint32 hash;
	Datum values[FLEXIBLE_ARRAY_MEMBER];
} DimensionRow;

typedef struct Dimension Dimension;

/* The first of its columns are the keys.  types is indexed by the columns' numbers. */
extern Dimension *dimension_create(int ncolumns, const ColumnType *types, KeySet *keys);
extern void dimension_clear(Dimension *dimension);

/* The memory that a row takes, short of values passed by reference; for the planner */
extern Size dimension_footprint(int ncolumns);

/* Adds the rows whose keys are not NULL.  The batch has all its columns. */
extern void dimension_add(Dimension *dimension, const Batch *batch);

/* Whether it has outgrown what a hash join may use, and dividing it by hash could help */
extern bool dimension_must_divide(const Dimension *dimension);
extern Size dimension_size(const Dimension *dimension);

/* Before the rows are linked: the one that was added last, which leads to all the others */
extern const DimensionRow *dimension_latest(const Dimension *dimension);

/* Readies it for finding rows, after the last has been added. */
extern void dimension_link(Dimension *dimension);
extern bool dimension_is_empty(const Dimension *dimension);
extern bool dimension_has_repeats(const Dimension *dimension);

/*
 * For each row of a batch from first on, finds a row with the same keys, or NULL.  Returns for
 * how many it did: not all, if the keys are large.  matches is indexed as the batch is.
 */
extern int dimension_find(const Dimension *dimension, KeySet *keys, int first, int count,
						  const DimensionRow **matches);

/* Fills a column with the values of some rows.  A NULL among them has only NULLs. */
extern void dimension_gather(const Dimension *dimension, int number,
							 const DimensionRow *const *rows, int count, Column *column);

#endif
