/*
 * membership.h
 *		IN and NOT IN on integers, by a search in the sorted list.
 */
#ifndef TREDUCE_MEMBERSHIP_H
#define TREDUCE_MEMBERSHIP_H

#include "scan/expr/batch_expr.h"

/* For = ANY and <> ALL.  Its second operand is an array that has no column. */
extern BatchRun run_membership;

#endif
