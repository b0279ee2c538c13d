/*
 * path.h
 *		The ExactBlockAgg path, and its plan.
 */
#ifndef TREDUCE_PATH_H
#define TREDUCE_PATH_H

#include "scan/plan/join.h"
#include "scan/plan/leaf_paths.h"

/*
 * A node that computes target, the keys and the partials, from the rows of one of the fact
 * table's paths; NULL if none can.  It may be a partial path.
 */
extern Path *make_block_path(const Aggregation *aggregation, const JoinChain *chain, Path *original,
							 PathTarget *target);

/*
 * The same for a path that has all the aggregation's rows in the order of its keys,
 * which it keeps
 */
extern Path *make_sorted_path(const Aggregation *aggregation, Path *sorted, PathTarget *target);

/*
 * Such a node that returns the aggregation's output itself, and spares partials; NULL
 * if none can
 */
extern Path *make_finishing_path(const Aggregation *aggregation, const Path *partials);

extern bool is_block_path(const Path *path);

/* That of the node in a path, wherever it stands; NULL if there is none */
extern const Reliance *reliance_of(const Path *path);

/* Whether it is a node that returns no two partials for one group of the query */
extern bool has_one_for_each_group(const Path *path);

#endif
