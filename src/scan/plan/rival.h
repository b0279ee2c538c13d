/*
 * rival.h
 *		What PostgreSQL's own plans really take, which a plan of ours has to beat.
 */
#ifndef TREDUCE_RIVAL_H
#define TREDUCE_RIVAL_H

#include "nodes/pathnodes.h"

/* Measured: starting on a partition costs what the executor does for this many rows. */
#define PARTITION_OVERHEAD_ROWS 50

/* Whether a plan goes through so few rows that looking for a better one would not pay */
extern bool has_few_rows(const Path *path);

/* What a path costs at best.  A plan that displaces it must beat even that. */
extern Cost cost_if_cached(const Path *path);
extern bool is_cheaper_if_cached(const Path *path, const Path *other);

#endif
