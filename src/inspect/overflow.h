/*
 * overflow.h
 *		Which expressions can fail only for numbers far larger or smaller than ANALYZE saw.
 */
#ifndef TREDUCE_INSPECT_OVERFLOW_H
#define TREDUCE_INSPECT_OVERFLOW_H

#include "nodes/pathnodes.h"

/* This is a guess, which will do for advice.  A plan must go by cannot_fail(). */
extern bool is_unlikely_to_fail(PlannerInfo *root, Expr *expr);

#endif
