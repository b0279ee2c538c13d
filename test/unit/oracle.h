/* What each statistic of some rows should be, worked out in rationals. */
#ifndef ORACLE_H
#define ORACLE_H

#include "states.h"

#include "core/statistics.h"

/* The kinds of state whose rows are doubles */
extern const Subject subjects[];
extern const size_t subject_count;

/* Checks each statistic that the state holds, in each format, against those of the rows. */
extern void assert_statistics(const Subject *subject, const State *state, Rows rows,
							  const char *description);

#endif
