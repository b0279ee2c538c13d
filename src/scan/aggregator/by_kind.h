/*
 * by_kind.h
 *		The aggregators whose states are the core's.
 */
#ifndef TREDUCE_BY_KIND_H
#define TREDUCE_BY_KIND_H

#include "scan/aggregator/aggregator.h"

/* For a kind whose inputs are doubles, integers or decimals.  They emit the encoded state. */
extern const AggregatorMethods *methods_for_kind(const StateKind *kind);

/* For the companions that keep such a state, but emit something else */
extern void add_run_by_kind(const Aggregator *aggregator, void *state, const uint16 *rows,
							int count, const Allocator *allocator);
extern void add_scattered_by_kind(const Aggregator *aggregator, char *const *groups,
								  const uint16 *rows, int count, const Allocator *allocator);
extern void add_totals_by_kind(const Aggregator *aggregator, void *state,
							   const SummarizedRows *rows, const Allocator *allocator);

#endif
