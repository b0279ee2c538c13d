/* Which definition each statistic of doubles has to meet. */
#ifndef ORACLE_H
#define ORACLE_H

#include "common/core/states.h"

#include "core/kind/statistics.h"

/* The kinds of state that take any doubles, and in which the same rows give the same bytes */
extern const Subject subjects[];
extern const size_t subject_count;

/* Checks each statistic that the state holds, in each format, against those of the rows. */
extern void assert_statistics(const Subject *subject, const State *state, Rows rows,
							  const char *description);

/* Likewise for a state from each route, with the rows in a new order each time */
extern void assert_every_route(const Subject *subject, Rows rows);

/*
 * Every truncation of the state's bytes is refused.  So is other damage, unless
 * it makes a state that is safe to use and, if of a stored kind, canonical.
 */
extern void assert_survives_damage(const StateKind *kind, const State *state);

#endif
