/*
 * percentiles.c
 *		Lets the percentiles of one column keep its values once.
 *
 * PostgreSQL gives two calls one state only if all their arguments are the same.  So we turn
 *
 *		exact_median(x), exact_percentile(x, 0.95)
 * into
 *		(exact_percentile(x, '{0.5, 0.95}'))[1], (exact_percentile(x, '{0.5, 0.95}'))[2]
 *
 * A call with an array of its own becomes a slice in the same way.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/array.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "aggregate/catalog.h"
#include "aggregate/description.h"
#include "numeric/packing.h"
#include "rewrite/percentiles.h"
#include "session/rights.h"

/* A call that could be a part of another */
typedef struct Candidate
{
	const Aggref *call;
	Fractions fractions;
	Node *replacement; /* or NULL */
} Candidate;

typedef struct Sharing
{
	ParamListInfo parameters;
	PlannerGlobal *dependencies;
	List *candidates; /* of one query */
} Sharing;

/* One of at most 38 digits, with at most as many after the point, is within the range of real. */
static bool
is_modest_numeric(Datum numeric)
{
	Scaled scaled;

	unpack_any(numeric, &scaled);
	return scaled.scale != UNFIT;
}

/* Whether it is a constant numeric, or array of numerics, that no cast to a float can refuse */
static bool
has_only_modest_numerics(const Node *node)
{
	const Const *constant = (const Const *) node;
	ArrayIterator elements;
	Datum element;
	bool isnull;

	if (!IsA(node, Const) || constant->constisnull)
		return false;
	if (getBaseType(constant->consttype) == NUMERICOID)
		return is_modest_numeric(constant->constvalue);

	elements = array_create_iterator(DatumGetArrayTypeP(constant->constvalue), 0, NULL);
	while (array_iterate(elements, &element, &isnull))
		if (isnull || !is_modest_numeric(element))
			return false;
	return true;
}

static bool is_unsafe_to_fold(Node *node, PlannerInfo *root);

/* The cast is applied to the operand, or to each of its elements.  A leakproof one never fails. */
static bool
is_safe_cast(const Node *cast, Node *operand, PlannerInfo *root)
{
	Oid function;

	check_stack_depth();
	if (!IsA(cast, FuncExpr) || is_unsafe_to_fold(operand, root))
		return false;

	function = ((const FuncExpr *) cast)->funcid;
	if (function == F_FLOAT8_NUMERIC || function == F_FLOAT4_NUMERIC)
		return has_only_modest_numerics(eval_const_expressions(root, operand));
	return function < FirstGenbkiObjectId && get_func_leakproof(function);
}

/* Whether it has more than literals and parameters, arrays of those, and casts that cannot fail */
static bool
is_unsafe_to_fold(Node *node, PlannerInfo *root)
{
	if (node == NULL || IsA(node, Const) || IsA(node, Param))
		return false;
	if (IsA(node, List) || (IsA(node, ArrayExpr) && !((ArrayExpr *) node)->multidims))
		return expression_tree_walker(node, is_unsafe_to_fold, root);
	if (IsA(node, ArrayCoerceExpr))
		return !is_safe_cast((Node *) ((ArrayCoerceExpr *) node)->elemexpr,
							 (Node *) ((ArrayCoerceExpr *) node)->arg, root);
	if (IsA(node, FuncExpr) && list_length(((FuncExpr *) node)->args) == 1)
		return !is_safe_cast(node, linitial(((FuncExpr *) node)->args), root);
	return true;
}

/*
 * The planner may yet drop the call, so a p that is wrong must raise no error here, nor in the
 * joint call.  That can be known only of a literal, or of a parameter in a plan for its value.
 * A slice has one axis, which starts at 1.
 */
static bool
find_known_fractions(const Aggref *call, ParamListInfo parameters, Fractions *fractions)
{
	static const double half = 0.5;
	PlannerGlobal statement = {.type = T_PlannerGlobal, .boundParams = parameters};
	PlannerInfo root = {.type = T_PlannerInfo, .glob = &statement};
	Parameter parameter = call->aggtype == FLOAT8OID ? PARAMETER_FRACTION : PARAMETER_FRACTIONS;
	Node *argument = (Node *) llast_node(TargetEntry, call->args)->expr;
	const Const *constant;
	NullableDatum *value;

	*fractions = (Fractions){.count = 1, .values = &half};
	if (list_length(call->args) == 1)
		return true;
	if (is_unsafe_to_fold(argument, &root))
		return false;
	constant = (const Const *) eval_const_expressions(&root, argument);
	if (!IsA(constant, Const))
		return false;

	value = palloc(sizeof(NullableDatum));
	*value = (NullableDatum){constant->constvalue, constant->constisnull};
	if (!parameter_is_valid(parameter, *value))
		return false;
	*fractions = fractions_read(parameter, value);
	return parameter == PARAMETER_FRACTION ||
		   (fractions->count > 0 && fractions->shape.rank == 1 &&
			ARR_LBOUND(DatumGetArrayTypeP(value->value))[0] == 1);
}

static bool
is_plain_percentile(const Aggref *call)
{
	AggregateDescription aggregate;

	if (call->aggfnoid < FirstNormalObjectId ||
		(call->aggtype != FLOAT8OID && call->aggtype != FLOAT8ARRAYOID) || call->agglevelsup != 0 ||
		call->aggdistinct != NIL || call->aggorder != NIL)
		return false;
	aggregate = describe_aggregate(call->aggfnoid);
	return aggregate.is_ours && aggregate.scalar != NULL &&
		   aggregate.scalar->kind == &percentile_kind && !contain_volatile_functions((Node *) call);
}

static bool
find_candidates(Node *node, Sharing *sharing)
{
	Candidate found = {.call = (const Aggref *) node};

	if (node == NULL || !IsA(node, Aggref))
		return expression_tree_walker(node, find_candidates, sharing);
	if (is_plain_percentile(found.call) &&
		find_known_fractions(found.call, sharing->parameters, &found.fractions) &&
		may_execute(found.call->aggfnoid, sharing->dependencies))
		sharing->candidates =
			lappend(sharing->candidates, memcpy(palloc(sizeof(found)), &found, sizeof(found)));
	return false;
}

/* NIL if the calls that keep the same values are all equal, and so share their state already */
static List *
list_sharers(const Aggref *call, List *candidates)
{
	List *sharers = NIL;
	bool any_differs = false;
	ListCell *cell;

	foreach (cell, candidates)
	{
		const Aggref *other = ((const Candidate *) lfirst(cell))->call;

		if (equal(linitial(call->args), linitial(other->args)) &&
			equal(call->aggfilter, other->aggfilter))
		{
			sharers = lappend(sharers, lfirst(cell));
			any_differs |= !equal(call, other);
		}
	}
	return any_differs ? sharers : NIL;
}

static List *
subscript(int position)
{
	return list_make1(
		makeConst(INT4OID, -1, InvalidOid, sizeof(int32), Int32GetDatum(position), false, true));
}

/* The element or the slice that a call stands for, whose fractions come after so many others */
static Node *
part_of(Aggref *array, const Candidate *candidate, int nbefore)
{
	SubscriptingRef *part = makeNode(SubscriptingRef);

	part->refcontainertype = FLOAT8ARRAYOID;
	part->refelemtype = FLOAT8OID;
	part->refrestype = candidate->call->aggtype;
	part->reftypmod = -1;
	part->refupperindexpr = subscript(nbefore + candidate->fractions.count);
	if (part->refrestype == FLOAT8ARRAYOID)
		part->reflowerindexpr = subscript(nbefore + 1);
	part->refexpr = &array->xpr;
	return (Node *) part;
}

/* 0 if there are too many for one call */
static Datum
join_fractions(List *sharers)
{
	ArrayBuildState *all = initArrayResult(FLOAT8OID, CurrentMemoryContext, false);
	ListCell *cell;

	foreach (cell, sharers)
	{
		const Fractions *fractions = &((const Candidate *) lfirst(cell))->fractions;

		if (all->nelems + fractions->count > MAX_FRACTIONS)
			return 0;
		for (int i = 0; i < fractions->count; i++)
			accumArrayResult(all, Float8GetDatum(fractions->values[i]), false, FLOAT8OID,
							 CurrentMemoryContext);
	}
	return makeArrayResult(all, CurrentMemoryContext);
}

static void
join_calls(List *sharers, PlannerGlobal *dependencies)
{
	Aggref *joint = copyObjectImpl(((const Candidate *) linitial(sharers))->call);
	Datum array = join_fractions(sharers);
	int nbefore = 0;
	ListCell *cell;

	joint->aggtype = FLOAT8ARRAYOID;
	joint->aggargtypes = list_make2_oid(FLOAT8OID, FLOAT8ARRAYOID);
	joint->aggfnoid =
		find_function(get_func_namespace(joint->aggfnoid), "exact_percentile", joint->aggargtypes);
	if (array == 0 || !is_member_of_extension(joint->aggfnoid) ||
		!may_execute(joint->aggfnoid, dependencies))
		return;

	joint->args = list_make2(
		linitial(joint->args),
		makeTargetEntry((Expr *) makeConst(FLOAT8ARRAYOID, -1, InvalidOid, -1, array, false, false),
						2, NULL, false));
	foreach (cell, sharers)
	{
		Candidate *candidate = lfirst(cell);

		candidate->replacement = part_of(copyObject(joint), candidate, nbefore);
		nbefore += candidate->fractions.count;
	}
}

static Node *
replace_calls(Node *node, List *candidates)
{
	ListCell *cell;

	foreach (cell, node != NULL && IsA(node, Aggref) ? candidates : NIL)
	{
		const Candidate *candidate = lfirst(cell);

		if (candidate->call == (Aggref *) node && candidate->replacement != NULL)
			return candidate->replacement;
	}
	return expression_tree_mutator(node, replace_calls, candidates);
}

static void
share_within(Query *query, Sharing sharing)
{
	List *sharers;
	ListCell *cell;

	find_candidates((Node *) query->targetList, &sharing);
	find_candidates(query->havingQual, &sharing);
	if (list_length(sharing.candidates) < 2)
		return;
	foreach (cell, sharing.candidates)
	{
		const Candidate *candidate = lfirst(cell);

		if (candidate->replacement == NULL &&
			(sharers = list_sharers(candidate->call, sharing.candidates)) != NIL)
			join_calls(sharers, sharing.dependencies);
	}
	query->targetList = (List *) replace_calls((Node *) query->targetList, sharing.candidates);
	query->havingQual = replace_calls(query->havingQual, sharing.candidates);
}

/* Every query comes here, so its expressions are searched only if they have a subquery. */
static bool
share_in_each_query(Node *node, Sharing *sharing)
{
	Query *query = (Query *) node;
	ListCell *cell;

	if (node == NULL || !IsA(node, Query))
		return expression_tree_walker(node, share_in_each_query, sharing);

	check_stack_depth();
	if (query->hasAggs)
		share_within(query, *sharing);
	if (query->hasSubLinks)
		return query_tree_walker(query, share_in_each_query, sharing, 0);

	foreach (cell, query->rtable)
		if (lfirst_node(RangeTblEntry, cell)->rtekind == RTE_SUBQUERY)
			share_in_each_query((Node *) lfirst_node(RangeTblEntry, cell)->subquery, sharing);
	return share_in_each_query((Node *) query->cteList, sharing);
}

void
share_percentiles(Query *query, ParamListInfo parameters, PlannerGlobal *dependencies)
{
	share_in_each_query((Node *) query, &(Sharing){parameters, dependencies, NIL});
}
