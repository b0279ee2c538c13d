/*
 * inputs.h
 *		Which columns the node needs of each plan under it, and their numbers in its blueprint.
 */
#ifndef TREDUCE_INPUTS_H
#define TREDUCE_INPUTS_H

#include "nodes/pathnodes.h"

/* What the expressions read of a relation, whose paths return the available ones */
extern List *columns_needed(List *exprs, const RelOptInfo *rel, List *available);

/* A copy that refers to the inputs by number */
extern void *refer_to_inputs(void *exprs, List *inputs);

#endif
