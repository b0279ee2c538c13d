/*
 * join.c
 *		Chooses which of a query's joins the node makes itself, and in what order.
 *
 * PostgreSQL's search has tried every legal pair of relations, smaller ones first.  We go over
 * those pairs again with the node's costs, and change nothing in the planner's relations.  So a
 * selective join comes early, and a relation that a nested loop finds cheaply stays PostgreSQL's.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"

#include "planner/walk.h"
#include "scan/equality.h"
#include "scan/expr/purity.h"
#include "scan/plan/aggregation.h"
#include "scan/plan/cost.h"
#include "scan/plan/leaf_paths.h"
#include "scan/plan/join.h"

typedef struct LegalJoin
{
	RelOptInfo *result;
	RelOptInfo *outer;
	RelOptInfo *inner;
	JoinType type;
	List *clauses;
	bool is_refused;
} LegalJoin;

/* The cheapest way that is known to have a relation's rows in the node */
typedef struct Way
{
	RelOptInfo *rel;
	Cost cost;
	LegalJoin *last_join; /* NULL if they come from a plan of PostgreSQL's */
} Way;

/* An upper relation of no table is our own, and so its private field lasts as the query does. */
static RelOptInfo *
keeper_of_joins(PlannerInfo *root)
{
	return fetch_upper_rel(root, UPPERREL_PARTIAL_GROUP_AGG, bms_make_singleton(0));
}

static bool
is_equality_between(const RestrictInfo *clause, const LegalJoin *join)
{
	Relids outer = join->outer->relids;
	Relids inner = join->inner->relids;

	return clause->can_join && OidIsValid(clause->hashjoinoperator) &&
		   !(IS_OUTER_JOIN(join->type) && RINFO_IS_PUSHED_DOWN(clause, join->result->relids)) &&
		   ((bms_is_subset(clause->left_relids, outer) &&
			 bms_is_subset(clause->right_relids, inner)) ||
			(bms_is_subset(clause->left_relids, inner) &&
			 bms_is_subset(clause->right_relids, outer)));
}

/* The genetic search tries its joins in a memory context that it then deletes. */
void
note_legal_join(PlannerInfo *root, RelOptInfo *result, RelOptInfo *outer, RelOptInfo *inner,
				JoinType type, List *clauses)
{
	LegalJoin *join;
	RelOptInfo *keeper;

	if (CurrentMemoryContext != root->planner_cxt || result->reloptkind != RELOPT_JOINREL ||
		(type != JOIN_INNER && type != JOIN_LEFT && type != JOIN_SEMI && type != JOIN_ANTI) ||
		outer->lateral_relids != NULL || inner->lateral_relids != NULL || !dimension_fits(inner))
		return;
	join = palloc(sizeof(LegalJoin));
	*join = (LegalJoin){result, outer, inner, type, clauses, false};
	keeper = keeper_of_joins(root);
	keeper->fdw_private = lappend(keeper->fdw_private, join);
}

/* Such a relation may have been made unique, and then joined as if by an inner join. */
static bool
is_right_of_semijoin(const PlannerInfo *root, const RelOptInfo *rel)
{
	ListCell *cell;

	foreach (cell, root->join_info_list)
		if (lfirst_node(SpecialJoinInfo, cell)->jointype == JOIN_SEMI &&
			bms_equal(lfirst_node(SpecialJoinInfo, cell)->syn_righthand, rel->relids))
			return true;
	return false;
}

/* A path has all the clauses of its join, unless some have gone into a scan as parameters. */
static void
note_join_of_path(PlannerInfo *root, const JoinPath *path)
{
	RelOptInfo *outer = path->outerjoinpath->parent;
	RelOptInfo *inner = path->innerjoinpath->parent;
	RelOptInfo *result = path->path.parent;

	if (path->outerjoinpath->param_info != NULL || path->innerjoinpath->param_info != NULL ||
		(path->jointype == JOIN_INNER &&
		 (is_right_of_semijoin(root, outer) || is_right_of_semijoin(root, inner))))
		return;
	note_legal_join(root, result, outer, inner, path->jointype, path->joinrestrictinfo);
	if (path->jointype == JOIN_INNER || path->jointype == JOIN_RIGHT)
		note_legal_join(root, result, inner, outer,
						path->jointype == JOIN_RIGHT ? JOIN_LEFT : JOIN_INNER,
						path->joinrestrictinfo);
}

/*
 * A query that loads the library does so only after its joins have been searched.  The paths that
 * are left of that search still show some of the legal joins.
 */
static void
note_joins_of_paths(PlannerInfo *root)
{
	ListCell *rel;
	ListCell *cell;

	foreach (rel, root->join_rel_list)
		foreach (cell, lfirst_node(RelOptInfo, rel)->pathlist)
			if (is_join_path(without_projection(lfirst(cell))))
				note_join_of_path(root, (JoinPath *) without_projection(lfirst(cell)));
}

/* With the outer side on its left; NULL unless the node can hash and compare both sides */
static OpExpr *
as_equality(const RestrictInfo *clause, const LegalJoin *join)
{
	OpExpr *equality = copyObject(castNode(OpExpr, clause->clause));

	if (!bms_is_subset(clause->left_relids, join->outer->relids))
	{
		equality->opno = get_commutator(equality->opno);
		equality->opfuncid = get_opcode(equality->opno);
		equality->args = list_make2(lsecond(equality->args), linitial(equality->args));
	}
	return OidIsValid(equality->opno) && op_strict(equality->opno) &&
				   equality_of(equality->opno, getBaseType(exprType(linitial(equality->args))),
							   equality->inputcollid) != EQUALITY_UNKNOWN
			   ? equality
			   : NULL;
}

/* NULL if the node cannot make this join.  A constant clause is for a gate above all the scans. */
static JoinStep *
make_step(PlannerInfo *root, const LegalJoin *join)
{
	JoinStep *step = palloc(sizeof(JoinStep));
	JoinBlueprint *parts = &step->join;
	ListCell *cell;

	*step = (JoinStep){{.type = join->type}, join->outer, join->inner, join->result};
	foreach (cell, join->clauses)
	{
		const RestrictInfo *clause = lfirst(cell);
		OpExpr *equality;

		if (clause->pseudoconstant || !is_repeatable(clause->clause) ||
			has_anonymous_record((Node *) clause->clause))
			return NULL;
		equality = is_equality_between(clause, join) ? as_equality(clause, join) : NULL;
		if (equality != NULL)
			parts->equalities = lappend(parts->equalities, equality);
		else if (IS_OUTER_JOIN(join->type) && RINFO_IS_PUSHED_DOWN(clause, join->result->relids))
			parts->filter = lappend(parts->filter, clause->clause);
		else
			parts->conditions = lappend(parts->conditions, clause->clause);
	}
	parts->conditions = cheapest_first(root, parts->conditions);
	parts->filter = cheapest_first(root, parts->filter);
	return parts->equalities != NIL ? step : NULL;
}

static Way *
way_to(PlannerInfo *root, HTAB *ways, RelOptInfo *rel)
{
	bool found;
	Way *way = hash_search(ways, &rel, HASH_ENTER, &found);

	if (!found)
		*way = (Way){rel, cost_as_fact_table(root, cheapest_serial_path(rel)), NULL};
	return way;
}

static void
try_join(PlannerInfo *root, HTAB *ways, LegalJoin *join)
{
	const Path *dimension = join->inner->cheapest_total_path;
	int nequalities = 0;
	Way *way;
	Cost cost;
	ListCell *cell;

	foreach (cell, join->clauses)
		nequalities += is_equality_between(lfirst(cell), join);
	if (join->is_refused || nequalities == 0 || dimension->param_info != NULL)
		return;
	cost =
		way_to(root, ways, join->outer)->cost + cost_if_cached(dimension) +
		cost_of_join(dimension, list_length(join->clauses), join->outer->rows, join->result->rows);
	way = way_to(root, ways, join->result);
	if (cost < way->cost)
		*way = (Way){join->result, cost, join};
}

/* Looking closely at a join is slow, so only the best are.  Returns false if one is refused. */
static bool
search_joins(PlannerInfo *root, RelOptInfo *whole, JoinChain *chain)
{
	HTAB *ways = hash_create("ExactBlockAgg joins", 64,
							 &(HASHCTL){.keysize = sizeof(RelOptInfo *),
										.entrysize = sizeof(Way),
										.hcxt = CurrentMemoryContext},
							 HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	LegalJoin *join;
	ListCell *cell;

	foreach (cell, (List *) keeper_of_joins(root)->fdw_private)
		try_join(root, ways, lfirst(cell));

	*chain = (JoinChain){whole, NIL};
	while ((join = way_to(root, ways, chain->fact)->last_join) != NULL)
	{
		JoinStep *step = make_step(root, join);

		join->is_refused = step == NULL;
		if (join->is_refused)
			break;
		*chain = (JoinChain){join->outer, lcons(step, chain->steps)};
	}
	hash_destroy(ways);
	return join == NULL;
}

/*
 * One refused clause can be in a great many pairs, so the search is not repeated for ever.  The
 * joins above the last refused one are still a chain, whose fact table PostgreSQL makes.
 */
#define MOST_SEARCHES 4

JoinChain
choose_joins(PlannerInfo *root, RelOptInfo *whole)
{
	JoinChain chain = {whole, NIL};

	if (!IS_JOIN_REL(whole) || !enable_hashjoin)
		return chain;
	if (keeper_of_joins(root)->fdw_private == NULL)
		note_joins_of_paths(root);
	for (int i = 0; i < MOST_SEARCHES; i++)
		if (search_joins(root, whole, &chain))
			break;
	return chain;
}
