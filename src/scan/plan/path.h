/*
 * path.h
 *		The ExactBlockAgg path, and its plan.
 */
#ifndef TREDUCE_PATH_H
#define TREDUCE_PATH_H

#include "scan/plan/input.h"

extern NodeInput describe_input(const Aggregation *aggregation, RelOptInfo *table,
								const PathTarget *target);

/* A node that computes target from the rows of one of the table's paths; NULL if none can */
extern Path *make_block_path(NodeInput *input, Path *original, PathTarget *target);

extern bool is_block_path(const Path *path);

/* That of the node in a path, wherever it stands; NULL if there is none */
extern const Reliance *reliance_of(const Path *path);

/* Whether it is a node that returns no two partials for one group of the query */
extern bool has_one_for_each_group(const Path *path);

#endif
