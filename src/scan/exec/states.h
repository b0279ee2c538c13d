/*
 * states.h
 *		The states of a group, one for each call: where they lie, and how rows get into them.
 */
#ifndef TREDUCE_EXEC_STATES_H
#define TREDUCE_EXEC_STATES_H

#include "scan/exec/groups.h"
#include "scan/expr/evaluation.h"

/*
 * Gives each aggregator the expressions of its call, and its place in a group.  Returns the size of
 * a group's states.  shared is as for batch_expr_bind().
 */
extern Size compile_calls(const List *aggregators, const List *calls, List **shared);

/* How many new groups may get their first rows before the memory is looked at again */
extern uint32 most_groups_at_once(const List *aggregators);

/* Evaluates each call's FILTER, and its arguments for the rows that pass that. */
extern void evaluate_arguments(const List *aggregators, const Selection *rows,
							   Evaluation *evaluation);

/* Each of the rows, which may be none, has a group and has had its arguments evaluated. */
extern void add_to_groups(const List *aggregators, const GroupTable *table,
						  const Assignment *assignment, const Selection *rows);

#endif
