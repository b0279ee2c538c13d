/*
 * rival.c
 *		What PostgreSQL's own plans really take, which a plan of ours has to beat.
 */
#include "postgres.h"

#include <math.h>

#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"

#include "planner/walk.h"
#include "scan/plan/rival.h"

/* Measured: planning and starting the node takes as long as it saves on so many rows. */
#define FEWEST_ROWS 400

/* Even an empty page takes as long to read as so many rows. */
#define ROWS_FOR_A_PAGE 10

/* Measured: in units of cpu_tuple_cost, to get one row through an index, apart from its page */
#define INDEXED_ROW_COST 3

/* Measured: a page that an index leads to costs this share of the planner's price, if cached. */
#define CACHED_PAGE_SHARE 0.25

/*
 * A nested loop's inner side counts once, and a partition's first rows only pay for
 * starting on it.
 */
static double
count_rows_handled(const Path *path)
{
	double rows = path->pathtype == T_SeqScan
					  ? Max(path->parent->tuples, (double) path->parent->pages * ROWS_FOR_A_PAGE)
					  : path->rows;
	double below = 0;
	ListCell *cell;

	if (IsA(path, ProjectionPath))
		return count_rows_handled(((const ProjectionPath *) path)->subpath);
	if (IsA(path, SubqueryScanPath))
		below = count_rows_handled(((const SubqueryScanPath *) path)->subpath);
	foreach (cell, path_inputs(path))
		below += count_rows_handled(lfirst(cell));
	if (IsA(path, AppendPath))
		return below;
	return Max(Max(rows, below) - (IS_OTHER_REL(path->parent) ? PARTITION_OVERHEAD_ROWS : 0), 0);
}

bool
has_few_rows(const Path *path)
{
	return count_rows_handled(path) < FEWEST_ROWS;
}

/* A cache in between spares all but the first search for each of the inner rows. */
static double
count_searches(const JoinPath *loop)
{
	const Path *inner = loop->innerjoinpath;

	return Min(loop->outerjoinpath->rows,
			   IsA(inner, MemoizePath) ? inner->parent->tuples : INFINITY);
}

/* The inner side of a nested loop has the cost of one search. */
static Cost
cost_of_index_reads(const Path *path)
{
	const JoinPath *join = (const JoinPath *) path;
	Cost cost = 0;
	ListCell *cell;

	if (IsA(path, IndexPath) || IsA(path, BitmapHeapPath))
		return Max(path->total_cost - path->rows * INDEXED_ROW_COST * cpu_tuple_cost, 0);
	if (IsA(path, NestPath) && join->innerjoinpath->param_info != NULL)
		return cost_of_index_reads(join->outerjoinpath) +
			   Min(count_searches(join) * cost_of_index_reads(join->innerjoinpath),
				   path->total_cost - join->outerjoinpath->total_cost);
	foreach (cell, path_inputs(path))
		cost += cost_of_index_reads(lfirst(cell));
	return cost;
}

Cost
cost_if_cached(const Path *path)
{
	return path->total_cost -
		   Min(cost_of_index_reads(path), path->total_cost) * (1 - CACHED_PAGE_SHARE);
}

bool
is_cheaper_if_cached(const Path *path, const Path *other)
{
	Path cached[2] = {*path, *other};

	cached[0].total_cost = cost_if_cached(path);
	cached[1].total_cost = cost_if_cached(other);
	return compare_path_costs(&cached[0], &cached[1], TOTAL_COST) < 0;
}
