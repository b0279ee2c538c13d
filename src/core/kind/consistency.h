/*
 * consistency.h
 *		What shows that no rows could have given a stored state.
 */
#ifndef TREDUCE_CONSISTENCY_H
#define TREDUCE_CONSISTENCY_H

#include "core/kind/sums.h"

/* See SumsLayout. */
extern const char *sum_contradiction(const Sums *sums, const Dyadic *totals, Values values);
extern const char *stats_contradiction(const Sums *sums, const Dyadic *totals, Values values);
extern const char *pair_contradiction(const Sums *sums, const Dyadic *totals, Values values);
extern const char *moments_contradiction(const Sums *sums, const Dyadic *totals, Values values);
extern const char *weighted_contradiction(const Sums *sums, const Dyadic *totals, Values values);

#endif
