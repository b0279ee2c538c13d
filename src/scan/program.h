/*
 * program.h
 *		From a table's pages to selected rows, with their keys and arguments.
 */
#ifndef TREDUCE_PROGRAM_H
#define TREDUCE_PROGRAM_H

#include "core/state.h"
#include "scan/step.h"

/* What one aggregate call takes from each row */
typedef struct CallInputs
{
	List *conditions; /* the steps of its FILTER, which are ANDed */
	bool conditions_on_batch;
	bool accepted[BATCH_ROWS]; /* by the FILTER, if there is one */
	int nvalues;
	Step *values[MAX_INPUTS];
} CallInputs;

typedef struct Program
{
	SeqScanState *scan;
	ExprContext *context;
	ColumnSet *where_columns;
	ColumnSet *value_columns;
	bool interleaved; /* WHERE and the rest take turns on each row */

	/* All in the order in which the executor would evaluate them */
	List *where;
	List *keys;
	List *calls; /* of CallInputs */
	List *steps; /* every step of the three */

	Batch batch;
	bool all_on_batch; /* every key, FILTER and argument, for this batch */
	Doubts doubts;
	int next_row;
	MemoryContext key_memory; /* holds the keys that the executor computed */

	Selection selection; /* the result of program_next() */
	int64 nread;
	int64 nremoved;
} Program;

/* compile.c.  Each call is an Aggref, of whose arguments as many count as nvalues says. */
extern Program *program_create(SeqScanState *scan, List *keys, List *calls, List *nvalues);

/* Selects some more rows, perhaps none; false at the end of the scan. */
extern bool program_next(Program *program);

/* Lets go of all pages, and forgets what was evaluated once. */
extern void program_restart(Program *program);

#endif
