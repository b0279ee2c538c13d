/*
 * norm.h
 *		The p-norm of a column.
 */
#ifndef TREDUCE_NORM_H
#define TREDUCE_NORM_H

#include <math.h>

#include "core/kind/statistics.h"

/* Its parameter is p, which is 2 unless set. */
extern const StateKind norm_kind;
extern const Statistic norm_statistic;

static inline bool
norm_allows(double p)
{
	return (p >= 1 && p <= 100) || p == INFINITY;
}

#endif
