/*
 * aggregation.h
 *		The aggregation that paths are sought for, and what its partial stage must compute.
 */
#ifndef TREDUCE_AGGREGATION_H
#define TREDUCE_AGGREGATION_H

#include "scan/plan/refusal.h"

/* The functions that offer paths for one return NULL, or else a refusal. */
typedef struct Aggregation
{
	PlannerInfo *root;
	RelOptInfo *input;
	RelOptInfo *output;
	GroupPathExtraData *extra;
	List *set_paths; /* copies of core's GroupingSetsPaths, if the query has such sets */

	/* Of each table, by range table index, as far as known; NULL if no summary can serve */
	struct Coverage **coverages;
	Cost cost_to_beat;		  /* of core's cheapest path */
	bool counts_on_summaries; /* in costs.  If not, the node only uses them where it can. */
} Aggregation;

extern Aggregation describe_aggregation(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output,
										GroupPathExtraData *extra);

/* A copy of the output, in which other paths can compete */
extern RelOptInfo *output_with_paths(const Aggregation *aggregation, List *paths);

/* add_path() frees a path that is beaten, so one that must last competes through a stand-in. */
extern void use_stand_ins(PlannerInfo *root, RelOptInfo *output);

/* Adds the keys and the partials that the output and HAVING need.  keys are SortGroupClauses. */
extern const Refusal *fill_partial_target(const Aggregation *aggregation, List *keys,
										  PathTarget *target);

/* Whether the output or HAVING has a GROUPING() */
extern bool calls_grouping(const Aggregation *aggregation);

/* The Aggrefs in the output and in HAVING */
extern List *calls_of_query(const PlannerInfo *root);

/* Those among some expressions, such as the columns of a partial target */
extern List *calls_among(const List *exprs);

/* Whether one of the calls in a partial target is ours */
extern bool has_exact_call(const PathTarget *target);

/*
 * EXPLAIN looks for the names of such a column's fields in the scan that gave it, and
 * not in ours.
 */
extern bool has_anonymous_record(Node *exprs);

#endif
