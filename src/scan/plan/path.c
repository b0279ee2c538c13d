/*
 * path.c
 *		The ExactBlockAgg path, and its plan.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/plancat.h"
#include "optimizer/tlist.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "compat.h"
#include "planner/walk.h"
#include "scan/exec/exec.h"
#include "scan/exec/key_match.h"
#include "scan/representation.h"
#include "scan/plan/path.h"

typedef struct BlockPath
{
	CustomPath custom;
	Reliance reliance;
} BlockPath;

/* The attribute numbers of the child's output, in the table's terms */
static List *
list_inputs(PlannerInfo *root, const Path *path, Plan *child)
{
	List *columns = path->pathtarget->exprs;
	bool needs_projection = !IsA(child, SeqScan);
	List *physical;
	List *inputs = NIL;
	ListCell *cell;

	/* A scan that returns its rows as they are spares the executor a projection of each. */
	foreach (cell, columns)
		needs_projection |= lfirst_node(Var, cell)->varattno <= 0;
	physical = needs_projection ? NIL : build_physical_tlist(root, path->parent);
	if (physical != NIL)
	{
		child->targetlist = physical;
		columns = get_tlist_exprs(physical, true);
	}

	foreach (cell, columns)
		inputs = lappend_int(inputs, lfirst_node(Var, cell)->varattno);
	return inputs;
}

static Plan *
plan_block_scan(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *tlist, List *clauses,
				List *children)
{
	CustomScan *plan = makeNode(CustomScan);
	Plan *child = linitial(children);

	plan->custom_private = lappend(list_copy(path->custom_private),
								   list_inputs(root, linitial(path->custom_paths), child));

	outerPlan(plan) = child;
	plan->scan.plan.targetlist = tlist;
	plan->custom_scan_tlist = copyObject(tlist);
	plan->methods = &block_scan_methods;
	return &plan->scan.plan;
}

static const CustomPathMethods path_methods = {
	.CustomName = BLOCK_SCAN_NAME,
	.PlanCustomPath = plan_block_scan,
};

NodeInput
describe_input(const Aggregation *aggregation, RelOptInfo *table, const PathTarget *target)
{
	PlannerInfo *root = aggregation->root;
	PathTarget *columns = create_empty_pathtarget();

	add_new_columns_to_pathtarget(
		columns,
		pull_var_clause((Node *) target->exprs, PVC_RECURSE_AGGREGATES | PVC_RECURSE_PLACEHOLDERS));
	return (NodeInput){.aggregation = aggregation,
					   .root = root,
					   .table = table,
					   .columns = set_pathtarget_cost_width(root, columns),
					   .outputs = (List *) without_placeholders((Node *) target->exprs, NULL),
					   .work = describe_work(root, target)};
}

static bool
node_knows_equality(Expr *key, Oid equality)
{
	Oid type = getBaseType(exprType((Node *) key));

	if (equality != lookup_type_cache(type, TYPECACHE_EQ_OPR)->eq_opr)
		return false;
	if (type == TEXTOID || type == VARCHAROID)
		return OidIsValid(exprCollation((Node *) key)) &&
			   get_collation_isdeterministic(exprCollation((Node *) key));
	return representation_of(type) != AS_DATUM || type == UUIDOID;
}

static KeyMatch
choose_key_match(const NodeInput *input, const PathTarget *target)
{
	ListCell *cell;

	if (input->is_below_join)
		return MATCH_STORAGE;
	foreach (cell, target->exprs)
	{
		Index reference = get_pathtarget_sortgroupref(target, foreach_current_index(cell));
		const SortGroupClause *key =
			get_sortgroupref_clause_noerr(reference, GROUP_CLAUSE(input->root));

		if (!IsA(lfirst(cell), Aggref) &&
			(key == NULL || !node_knows_equality(lfirst(cell), key->eqop)))
			return MATCH_BYTES;
	}
	return MATCH_VALUE;
}

Path *
make_block_path(NodeInput *input, Path *original, PathTarget *target)
{
	Path *child = make_input_path(input, original);
	CustomPath *custom;
	Path *path;

	if (child == NULL)
		return NULL;
	custom = (CustomPath *) newNode(sizeof(BlockPath), T_CustomPath);
	((BlockPath *) custom)->reliance = input->reliance;
	custom->custom_paths = list_make1(child);
	custom->custom_private =
		list_make4(makeBoolean(input->is_below_join), makeInteger(choose_key_match(input, target)),
				   input->reliance.tables, input->reliance.indexes);
	custom->methods = &path_methods;

	path = &custom->path;
	path->pathtype = T_CustomScan;
	path->parent = fetch_upper_rel(input->root, UPPERREL_PARTIAL_GROUP_AGG, input->table->relids);
	path->pathtarget = target;
	path->parallel_safe = child->parallel_safe;
	path->parallel_workers = child->parallel_workers;
	cost_block_path(input->root, path, child, &input->work,
					input->page_rows / (input->page_rows + input->other_rows));
	return path;
}

bool
is_block_path(const Path *path)
{
	return IsA(path, CustomPath) && ((const CustomPath *) path)->methods == &path_methods;
}

const Reliance *
reliance_of(const Path *path)
{
	const Reliance *found = is_block_path(path) ? &((const BlockPath *) path)->reliance : NULL;
	ListCell *cell;

	foreach (cell, path_inputs(path))
		found = found != NULL ? found : reliance_of(lfirst(cell));
	return found;
}

bool
has_one_for_each_group(const Path *path)
{
	return is_block_path(path) && intVal(list_nth(((const CustomPath *) path)->custom_private,
												  PRIVATE_KEY_MATCH)) == MATCH_VALUE;
}
