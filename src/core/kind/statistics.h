/*
 * statistics.h
 *		From a state to a statistic of its rows, rounded once.
 */
#ifndef TREDUCE_STATISTICS_H
#define TREDUCE_STATISTICS_H

#include "core/kind/state.h"
#include "core/number/rounding.h"

typedef struct Statistic
{
	const char *name;
	uint32_t kinds; /* the bits 1 << tag of the kinds that hold it */
	Outcome (*formula)(const State *state, const Format *format); /* needs at least one row */
} Statistic;

#define ONE_COLUMN (1 << TAG_SUM | 1 << TAG_STATS)

/* The twins of PostgreSQL's float aggregates, and the kinds that hold each */
#define TWIN_STATISTICS(X)                                                                         \
	X(sum, ONE_COLUMN)                                                                             \
	X(avg, ONE_COLUMN)                                                                             \
	X(var_pop, 1 << TAG_STATS)                                                                     \
	X(var_samp, 1 << TAG_STATS)                                                                    \
	X(stddev_pop, 1 << TAG_STATS)                                                                  \
	X(stddev_samp, 1 << TAG_STATS)                                                                 \
	X(covar_pop, 1 << TAG_PAIR)                                                                    \
	X(covar_samp, 1 << TAG_PAIR)                                                                   \
	X(corr, 1 << TAG_PAIR)                                                                         \
	X(regr_avgx, 1 << TAG_PAIR)                                                                    \
	X(regr_avgy, 1 << TAG_PAIR)                                                                    \
	X(regr_sxx, 1 << TAG_PAIR)                                                                     \
	X(regr_syy, 1 << TAG_PAIR)                                                                     \
	X(regr_sxy, 1 << TAG_PAIR)                                                                     \
	X(regr_slope, 1 << TAG_PAIR)                                                                   \
	X(regr_intercept, 1 << TAG_PAIR)                                                               \
	X(regr_r2, 1 << TAG_PAIR)

#define DECLARE_STATISTIC(name, kinds) extern const Statistic name##_statistic;

TWIN_STATISTICS(DECLARE_STATISTIC)

extern const Statistic dot_statistic;
extern const Statistic weighted_avg_statistic;
extern const Statistic complex_sum_statistic;
extern const Statistic complex_avg_statistic;

/* Makes name_formula() of an expression in state and format. */
#define FORMULA(name, expression)                                                                  \
	static Outcome name##_formula(const State *state, const Format *format)                        \
	{                                                                                              \
		return expression;                                                                         \
	}

/* Makes name_statistic of name_formula(). */
#define DEFINE_STATISTIC(name, kinds)                                                              \
	const Statistic name##_statistic = {#name, (kinds), name##_formula};

static inline bool
state_holds(const StateKind *kind, const Statistic *statistic)
{
	return kind->tag == TAG_NONE || (statistic->kinds >> kind->tag & 1) != 0;
}

/* The state's kind must hold the statistic. */
static inline Outcome
state_finish(const State *state, const Statistic *statistic, const Format *format)
{
	return state->count > 0 ? statistic->formula(state, format) : outcome_failure(STATUS_UNDEFINED);
}

#endif
