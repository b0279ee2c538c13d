/*
 * finalize.h
 *		The paths that merge the node's partials and finish the aggregates.
 */
#ifndef TREDUCE_FINALIZE_H
#define TREDUCE_FINALIZE_H

#include "nodes/pathnodes.h"

/* set_paths are copies of the GroupingSetsPaths that core made, if the query has such sets. */
extern void add_final_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output,
							Path *partials, GroupPathExtraData *extra, const List *set_paths);

#endif
