/*
 * grouping.h
 *		The last stage: takes the batches of a source into groups and their states.
 */
#ifndef TREDUCE_GROUPING_H
#define TREDUCE_GROUPING_H

#include "scan/counts.h"
#include "scan/exec/groups.h"
#include "scan/expr/evaluation.h"
#include "scan/source/source.h"

typedef struct GroupingParts
{
	Source *input;
	const ColumnType *types; /* of its columns, by number */
	bool has_summaries;
	bool is_sorted; /* the rows of each group come together, and the groups keep their order */
	double expected_rows;
	Size growth;	 /* as the blueprint has it */
	List *values;	 /* expressions: the keys, and then the passengers */
	List *operators; /* the equality of each key */
	List *calls;	 /* Aggrefs, one for each state */
	List *aggregators;
	MemoryContext other_memory; /* as for groups_create() */
	Evaluation *evaluation;
	NodeCounts *counts;
} GroupingParts;

typedef struct Grouping Grouping;

/* Gives the aggregators their expressions, and their places in a group. */
extern Grouping *grouping_create(const GroupingParts *parts);

/*
 * Returns a table with the next groups, of which there is at least one; NULL after the last.  A
 * pass takes in either all the rows of a group or none, so no group is returned twice.
 */
extern const GroupTable *grouping_next_pass(Grouping *grouping);

/* Whether the latest table has all the groups of some keys, and so may serve a rescan as it is */
extern bool grouping_has_all(const Grouping *grouping);

/* Also resets the input. */
extern void grouping_reset(Grouping *grouping);

#endif
