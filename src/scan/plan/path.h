/*
 * path.h
 *		The ExactBlockAgg path, and its plan.
 */
#ifndef TREDUCE_PATH_H
#define TREDUCE_PATH_H

#include "scan/plan/input.h"

extern NodeInput describe_input(PlannerInfo *root, RelOptInfo *table, const PathTarget *target);

/* A node that computes target from the rows of one of the table's paths; NULL if none can */
extern Path *make_block_path(NodeInput *input, Path *original, PathTarget *target);

extern bool is_block_path(const Path *path);

#endif
