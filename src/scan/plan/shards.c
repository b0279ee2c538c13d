/*
 * shards.c
 *		The path that has each postgres_fdw shard send partials.
 *
 * postgres_fdw sends a shard only whole aggregates.  So we ask it for a whole aggregation
 * of each foreign partition, with calls whose results give the partials; see shard/remote.h.
 * The local partitions go through the block scan, and whatever is left through core's Agg.
 */
#include "postgres.h"

#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/prep.h"
#include "optimizer/tlist.h"

#include "aggregate/setting.h"
#include "compat.h"
#include "planner/walk.h"
#include "scan/plan/estimate.h"
#include "scan/plan/finalize.h"
#include "scan/plan/path.h"
#include "scan/plan/relay_path.h"
#include "scan/plan/shards.h"
#include "scan/plan/table.h"
#include "session/rights.h"
#include "shard/meaning.h"
#include "shard/remote.h"
#include "shard/wrapper.h"

/* What is asked of every shard */
typedef struct Request
{
	PathTarget *sent;	  /* the keys, and the calls that the shard runs */
	PathTarget *received; /* from those, the columns of the partial target */
} Request;

static bool
is_shard(const RelOptInfo *rel)
{
	return IS_SIMPLE_REL(rel) && rel->rtekind == RTE_RELATION && uses_postgres_fdw(rel);
}

/* The paths of the table's partitions in its cheapest path, or else that path alone */
static List *
list_scans(const RelOptInfo *table)
{
	Path *path = cheapest_serial_path(table);

	if (path == NULL)
		return NIL;
	path = without_projection(path);
	return IsA(path, AppendPath) || IsA(path, MergeAppendPath) ? path_inputs(path)
															   : list_make1(path);
}

bool
has_shards(const RelOptInfo *table)
{
	ListCell *cell;

	foreach (cell, list_scans(table))
		if (is_shard(((Path *) lfirst(cell))->parent))
			return true;
	return false;
}

static const Refusal *
make_request(PlannerInfo *root, const PathTarget *target, Request *request)
{
	ListCell *cell;

	*request = (Request){create_empty_pathtarget(), create_empty_pathtarget()};
	foreach (cell, target->exprs)
	{
		Index reference = get_pathtarget_sortgroupref(target, foreach_current_index(cell));
		Expr *received = lfirst(cell);
		Aggref *call = (Aggref *) received;

		if (IsA(call, Aggref))
		{
			received = partial_from_shard(call);
			if (received == NULL)
				return refuse(call, "a shard cannot compute its share of %s",
							  "Compute that aggregate in a query of its own.");
			add_new_columns_to_pathtarget(
				request->sent, pull_var_clause((Node *) received, PVC_INCLUDE_AGGREGATES));
		}
		else if (reference == 0)
			return refuse(received, "a shard does not know that %s depends on the keys",
						  "Add it to GROUP BY.");
		else
			add_column_to_pathtarget(request->sent, received, reference);
		add_column_to_pathtarget(request->received, received, reference);
	}
	set_pathtarget_cost_width(root, request->sent);
	set_pathtarget_cost_width(root, request->received);
	if (!may_evaluate((Node *) request->received->exprs, root->glob))
		return refuse(target->exprs,
					  "you may not execute a function that is needed to get %s from the shards",
					  "Have EXECUTE granted on the extension's functions.");
	return has_exact_call(target) || replace_builtins ? NULL : refuse_builtins();
}

/* Only in the shard's own terms does an expression have all the parts that it is sent with. */
static PathTarget *
target_for_shard(const Aggregation *aggregation, PathTarget *target, RelOptInfo *shard)
{
	target = target_for_member(aggregation->root, target, shard, aggregation->input);
	target->exprs = (List *) without_idle_collations(spell_out_casts((Node *) target->exprs));
	return target;
}

/* NULL unless all of it can be sent to this shard */
static Path *
make_shard_path(const Aggregation *aggregation, const Request *request, const Path *rows)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *shard = rows->parent;
	RelOptInfo *grouped = makeNode(RelOptInfo);
	GroupPathExtraData extra = {.patype = PARTITIONWISE_AGGREGATE_FULL};

	/* It is not among the planner's, where partitionwise aggregation may have one of its own. */
	grouped->reloptkind = RELOPT_OTHER_UPPER_REL;
	grouped->relids = shard->relids;
	grouped->reltarget = target_for_shard(aggregation, request->sent, shard);
	grouped->serverid = shard->serverid;
	grouped->userid = shard->userid;
	grouped->useridiscurrent = shard->useridiscurrent;
	grouped->fdwroutine = portable_routine(shard);
	if (is_safe_to_send(root, grouped->reltarget, NIL))
		ask_postgres_fdw(root, UPPERREL_GROUP_AGG, shard, grouped, &extra);
	if (grouped->pathlist == NIL)
		return NULL;
	cost_shard_path(root, linitial(grouped->pathlist), rows);

	/* The Append prunes only paths that belong to a partition. */
	return (Path *) create_projection_path(root, shard, linitial(grouped->pathlist),
										   target_for_shard(aggregation, request->received, shard));
}

/* The Append belongs to the table, which keeps run-time pruning. */
static Path *
append_paths(const Aggregation *aggregation, List *paths, PathTarget *target)
{
	AppendPath *append = create_append_path(aggregation->root, aggregation->input, paths, NIL, NIL,
											NULL, 0, false, -1);

	append->path.pathtarget = target;
	append->path.pathkeys = NIL;
	return &append->path;
}

static Path *
aggregate_by_core(const Aggregation *aggregation, RelOptInfo *grouped, Path *rows,
				  PathTarget *target)
{
	PlannerInfo *root = aggregation->root;
	List *keys = GROUP_CLAUSE(root);
	AggStrategy strategy = root->parse->groupClause != NIL ? AGG_SORTED : AGG_PLAIN;
	double groups = estimate_groups(
		root, get_sortgrouplist_exprs(keys, aggregation->extra->targetList), rows->rows, HOPEFULLY);
	AggClauseCosts costs = {0};

	get_agg_clause_costs(root, AGGSPLIT_INITIAL_SERIAL, &costs);
	rows = (Path *) create_projection_path(root, grouped, rows, aggregation->input->reltarget);
	if (keys != NIL && (aggregation->extra->flags & GROUPING_CAN_USE_HASH) != 0)
		strategy = AGG_HASHED;
	else if (root->group_pathkeys != NIL)
		rows = (Path *) create_sort_path(root, grouped, rows, root->group_pathkeys, -1);
	return (Path *) create_agg_path(root, grouped, rows, target, strategy, AGGSPLIT_INITIAL_SERIAL,
									keys, NIL, &costs, groups);
}

/* NULL if the node cannot read these partitions, or run these calls */
static Path *
aggregate_by_blocks(const Aggregation *aggregation, Path *rows, PathTarget *target)
{
	if (refuse_calls(aggregation->root, calls_among(target->exprs)) != NULL)
		return NULL;
	return make_block_path(aggregation, &(JoinChain){aggregation->input, NIL}, rows, target);
}

/* An Append of one partition is left out of the plan, so then the one above must prune it. */
static Path *
keep_prunable(PlannerInfo *root, Path *partials, List *scans)
{
	return list_length(scans) > 1
			   ? partials
			   : (Path *) create_projection_path(root, ((Path *) linitial(scans))->parent, partials,
												 partials->pathtarget);
}

const Refusal *
add_shard_paths(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *grouped =
		fetch_upper_rel(root, UPPERREL_PARTIAL_GROUP_AGG, aggregation->input->relids);
	PathTarget *columns = without_projection(cheapest_serial_path(aggregation->input))->pathtarget;
	PathTarget *target = create_empty_pathtarget();
	List *parts = NIL;
	List *local = NIL;
	List *rest = NIL;
	const Refusal *refusal;
	Request request;
	Path *blocks;
	ListCell *cell;

	if (root->parse->groupingSets != NIL)
		return refuse(
			aggregation->input, "postgres_fdw cannot send grouping sets to the shards of %s",
			"Compute states by all the keys in a subquery, and the grouping sets over those.");

	/* postgres_fdw writes out every key, even one that the planner has found redundant. */
	refusal = fill_partial_target(aggregation, root->parse->groupClause, target);
	if (refusal != NULL || (refusal = make_request(root, target, &request)) != NULL)
		return refusal;

	foreach (cell, list_scans(aggregation->input))
	{
		Path *rows = lfirst(cell);
		Path *partials =
			is_shard(rows->parent) ? make_shard_path(aggregation, &request, rows) : NULL;

		if (partials != NULL)
			parts = lappend(parts, partials);
		else if (rows->parent->fdwroutine == NULL)
			local = lappend(local, rows);
		else
			rest = lappend(rest, rows);
	}
	if (parts == NIL)
		return refuse(
			aggregation->input,
			"no shard of %s can be sent the conditions, keys and calls with the same meaning",
			"Add treduce to the option \"extensions\" of each foreign server, and use only "
			"built-in functions that are immutable.");

	blocks = local != NIL ? aggregate_by_blocks(aggregation,
												append_paths(aggregation, local, columns), target)
						  : NULL;
	if (blocks != NULL)
		parts = lappend(parts, keep_prunable(root, blocks, local));
	else
		rest = list_concat(rest, local);
	if (rest != NIL)
	{
		Path *rows = append_paths(aggregation, rest, columns);

		parts = lappend(
			parts,
			keep_prunable(root, aggregate_by_core(aggregation, grouped, rows, target), rest));
	}
	add_final_paths(aggregation,
					make_shards_path(grouped, append_paths(aggregation, parts, target)));
	return NULL;
}
