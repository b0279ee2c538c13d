/*
 * compile.h
 *		The program of a block scan: the steps of its conditions, keys and calls.
 */
#ifndef TREDUCE_COMPILE_H
#define TREDUCE_COMPILE_H

#include "core/kind/state.h"
#include "scan/expr/step.h"
#include "scan/source/source.h"

/* What one aggregate call takes from each row */
typedef struct CallInputs
{
	List *conditions; /* the steps of its FILTER, which are ANDed */
	bool conditions_on_batch;
	bool accepted[BATCH_ROWS]; /* by the FILTER, if there is one */
	int nvalues;
	Step *values[MAX_INPUTS];
} CallInputs;

/* The lists are in the order in which the executor would evaluate their steps. */
typedef struct Program
{
	Source *source;
	List **wheres; /* for each leaf, the steps of its conditions, once it has been entered */

	/* The same for every leaf */
	List *keys;
	List *calls;	   /* of CallInputs */
	List *value_steps; /* every step of the two */
	ColumnSet *value_columns;
	bool values_can_fail;
	bool values_need_executor;

	/* Of the latest leaf that had columns */
	int entered; /* -1 before the first */
	List *where;
	MemoryContext where_memory;
	ColumnSet *where_columns;
	bool leaf_interleaves;

	/* Of the current batch */
	Batch batch;
	bool has_columns;
	bool interleaved;  /* WHERE and the rest take turns on each row */
	bool all_on_batch; /* every key, FILTER and argument */
	Rechecks rechecks;
	int next_row;
	int nremoved;			  /* by WHERE, and not yet reported */
	MemoryContext key_memory; /* holds the keys that the executor computed */

	Selection selection; /* the result of program_next() */
} Program;

/* Each call is an Aggref, of whose arguments as many count as nvalues says. */
extern Program *program_create(PlanState *node, const List *inputs, List *keys, List *calls,
							   List *nvalues);

/* Readies the program for the batches of a leaf that has columns. */
extern void program_enter_leaf(Program *program, int leaf);

#endif
