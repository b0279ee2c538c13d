/*
 * norm.h
 *		The p-norm of a column.
 */
#ifndef TREDUCE_NORM_H
#define TREDUCE_NORM_H

#include <math.h>

#include "core/kind/statistics.h"

/* The parameter of norm_kind is p, which is 2 unless set. */
static inline bool
norm_allows(double p)
{
	return (p >= 1 && p <= 100) || p == INFINITY;
}

#endif
