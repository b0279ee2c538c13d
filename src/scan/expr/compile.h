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
	Step *filter; /* or NULL */
	int nvalues;
	Step *values[MAX_INPUTS];
} CallInputs;

/* An input that is no plain column of a leaf, as in a branch of a UNION ALL */
typedef struct ComputedInput
{
	BatchExpr *form;
	Oid type;
	Column *column; /* NULL if no batch form reads it */
} ComputedInput;

/* What is compiled for one leaf at a time, as it is large */
typedef struct LeafProgram
{
	int number; /* -1 before the first */
	MemoryContext memory;
	List *where;
	AttrNumber last_for_where;
	List *computed_inputs;
	bool values_on_batch; /* those that have a batch form */
	bool values_can_fail;

	/* They are one set if the walk to WHERE's columns is too long to make twice. */
	ColumnSet *where_columns;
	ColumnSet *value_columns;
} LeafProgram;

/* The lists are in the order in which the executor would evaluate their steps. */
typedef struct Program
{
	Source *source;
	Oid user;		  /* who started the plan */
	List **wheres;	  /* for each leaf, the steps of its conditions, once it has been entered */
	LeafProgram leaf; /* of the latest one that had columns */

	/* The same for every leaf */
	List *outputs; /* the keys and then the calls, as expressions over the node's inputs */
	List *keys;
	List *calls;	   /* of CallInputs */
	List *value_steps; /* every step of the two */
	Step *failure;	   /* each row's deferred error; NULL if errors are raised at once */
	ColumnSet *inputs; /* that their batch forms read */
	bool values_can_fail;
	bool values_need_executor;
	int nlookups;

	/* Of the current batch */
	Batch batch;
	Evaluation evaluation;
	List *open_conditions; /* the leaf's, of which the first few may have been applied */
	int nready;			   /* to run on the batch */
	int napplied;
	bool all_on_batch; /* every condition, key, FILTER and argument */
	int next_row;
	int nremoved;			  /* by WHERE, and not yet reported */
	MemoryContext row_memory; /* holds the values that the executor computed */

	Selection selection; /* the result of program_next() */
} Program;

/*
 * As when a SECURITY DEFINER function has returned a cursor.  Preparing an expression checks the
 * current user's rights, so then only those may run that were prepared at the start.
 */
static inline bool
user_has_changed(const Program *program)
{
	return GetUserId() != program->user;
}

/*
 * The node's child returns the attributes that inputs lists.  Each call is an
 * Aggref, of whose arguments as many count as nvalues says.
 */
extern Program *program_create(PlanState *node, const List *inputs, List *keys, List *calls,
							   List *nvalues);

/* From now on, a key or a call that fails does not end the scan; see catching.c. */
extern void program_defer_errors(Program *program);

/* The steps of the conditions of a leaf that has columns, none of them reached yet */
extern List *program_begin_where(Program *program, int leaf);

/* Readies the program for the batches of a leaf that has columns. */
extern void program_enter_leaf(Program *program, int leaf);

#endif
