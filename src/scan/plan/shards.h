/*
 * shards.h
 *		The path that has each postgres_fdw shard send partials.
 */
#ifndef TREDUCE_SHARDS_H
#define TREDUCE_SHARDS_H

#include "scan/plan/aggregation.h"

/* Whether a table, or any of its partitions or children, is a foreign table of postgres_fdw */
extern bool has_shards(const RelOptInfo *table);

extern const Refusal *add_shard_paths(const Aggregation *aggregation);

#endif
