/*
 * program.h
 *		From a table's pages to selected rows, with their keys and arguments.
 */
#ifndef TREDUCE_PROGRAM_H
#define TREDUCE_PROGRAM_H

#include "core/kind/state.h"
#include "scan/expr/step.h"
#include "scan/source/leaves.h"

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
	PlanState *node;
	Leaves leaves;

	/* The same for every leaf */
	List *keys;
	List *calls;	   /* of CallInputs */
	List *value_steps; /* every step of the two */
	ColumnSet *value_columns;
	bool values_can_fail;
	bool values_need_executor;

	/* Of the leaf whose pages were read last */
	Leaf *entered;
	MemoryContext where_memory;
	ColumnSet *where_columns;
	bool leaf_interleaves;

	/* Of the current batch */
	Batch batch;
	ExprContext *context;
	bool interleaved;  /* WHERE and the rest take turns on each row */
	bool all_on_batch; /* every key, FILTER and argument */
	Doubts doubts;
	int next_row;
	int nremoved;			  /* by WHERE, and not yet reported */
	MemoryContext key_memory; /* holds the keys that the executor computed */

	Selection selection; /* the result of program_next() */
} Program;

/*
 * compile.c.  The node's child returns the attributes that inputs lists.  Each
 * call is an Aggref, of whose arguments as many count as nvalues says.
 */
extern Program *program_create(PlanState *node, const List *inputs, List *keys, List *calls,
							   List *nvalues);

/* Readies the program for the pages of a leaf. */
extern void program_enter_leaf(Program *program, Leaf *leaf);

/* Selects some more rows, perhaps none; false at the end of the scan. */
extern bool program_next(Program *program);

/* Lets go of all pages, and forgets what was evaluated once. */
extern void program_restart(Program *program);

#endif
