/*
 * relay_path.h
 *		The paths of the two nodes that only pass rows on; see scan/exec/relay.h.
 */
#ifndef TREDUCE_RELAY_PATH_H
#define TREDUCE_RELAY_PATH_H

#include "nodes/pathnodes.h"

/* The child is a GroupingSetsPath, which is to combine partials. */
extern Path *make_grouping_sets_path(Path *child, bool calls_grouping);
extern bool is_grouping_sets_path(const Path *path);

/* The child appends the partials of shards. */
extern Path *make_shards_path(RelOptInfo *grouped, Path *child);
extern bool is_shards_path(const Path *path);

#endif
