/*
 * statistics.h
 *		From a state to a statistic of its rows, rounded once.
 */
#ifndef TREDUCE_STATISTICS_H
#define TREDUCE_STATISTICS_H

#include "core/kind/registry.h"
#include "core/number/rounding.h"

/* The state has at least one row. */
typedef Outcome Formula(const State *state, const Format *format);

typedef struct Statistic
{
	const char *name;
	const StateKind *kind;
	Formula *formula;
} Statistic;

#define STATISTIC(name, kind, ...) ARRAY_STATISTIC(name, kind)
#define ARRAY_STATISTIC(name, kind)                                                                \
	extern Formula name##_formula;                                                                 \
	extern const Statistic name##_statistic;
#include "core/kind/statistic_list.h"

/* In the table's order, up to a NULL */
extern const Statistic *const all_statistics[];

/* Defines name_formula() by an expression in state and format. */
#define FORMULA(name, expression)                                                                  \
	Outcome name##_formula(const State *state, const Format *format)                               \
	{                                                                                              \
		return expression;                                                                         \
	}

/* A state whose kind is not decided yet has no rows, so every statistic of it is NULL. */
static inline bool
state_holds(const StateKind *kind, const Statistic *statistic)
{
	while (kind != statistic->kind && kind->extends != NULL)
		kind = kind->extends;
	return kind == statistic->kind || kind->tag == TAG_NONE;
}

/* The state's kind must hold the statistic. */
static inline Outcome
state_finish(const State *state, const Statistic *statistic, const Format *format)
{
	return state->count > 0 ? statistic->formula(state, format) : outcome_failure(STATUS_UNDEFINED);
}

#endif
