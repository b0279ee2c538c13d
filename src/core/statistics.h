/*
 * statistics.h
 *		From a state to a statistic of its rows, rounded once.
 */
#ifndef TREDUCE_STATISTICS_H
#define TREDUCE_STATISTICS_H

#include "core/rounding.h"
#include "core/state.h"

typedef struct Statistic
{
	const char *name;
	uint32_t kinds; /* the bits 1 << tag of the kinds that hold it */
	Outcome (*formula)(const State *state, const Format *format); /* needs at least one row */
} Statistic;

extern const Statistic sum_statistic;
extern const Statistic avg_statistic;

static inline bool
state_holds(const StateKind *kind, const Statistic *statistic)
{
	return (statistic->kinds >> kind->tag & 1) != 0;
}

/* The state's kind must hold the statistic. */
static inline Outcome
state_finish(const State *state, const Statistic *statistic, const Format *format)
{
	return state->count > 0 ? statistic->formula(state, format) : outcome_failure(STATUS_UNDEFINED);
}

#endif
