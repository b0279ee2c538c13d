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
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/array.h"
#include "utils/lsyscache.h"

#include "aggregate/catalog.h"
#include "aggregate/description.h"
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

/* Whether it has more than literals and parameters, arrays of those, and their casts */
static bool
is_computed(Node *node, void *context)
{
	const FuncExpr *call = (const FuncExpr *) node;

	if (node == NULL || IsA(node, Const) || IsA(node, Param) || IsA(node, CaseTestExpr))
		return false;
	if (IsA(node, List) || IsA(node, ArrayCoerceExpr) ||
		(IsA(node, ArrayExpr) && !((ArrayExpr *) node)->multidims) ||
		(IsA(node, FuncExpr) && call->funcid < FirstGenbkiObjectId &&
		 (call->funcformat == COERCE_IMPLICIT_CAST || call->funcformat == COERCE_EXPLICIT_CAST)))
		return expression_tree_walker(node, is_computed, context);
	return true;
}

/*
 * The planner may yet drop the call, so its p must be known not to fail the others.  Only a
 * literal is, or a parameter in a plan for its value.  A slice has one axis, which starts at 1.
 */
static bool
find_fractions(const Aggref *call, ParamListInfo parameters, Fractions *fractions)
{
	static const double half = 0.5;
	PlannerGlobal statement = {.type = T_PlannerGlobal, .boundParams = parameters};
	Parameter parameter = call->aggtype == FLOAT8OID ? PARAMETER_FRACTION : PARAMETER_FRACTIONS;
	Node *argument = (Node *) llast_node(TargetEntry, call->args)->expr;
	const Const *constant;
	NullableDatum *value;

	*fractions = (Fractions){.count = 1, .values = &half};
	if (list_length(call->args) == 1)
		return true;
	if (is_computed(argument, NULL))
		return false;
	constant = (const Const *) eval_const_expressions(
		&(PlannerInfo){.type = T_PlannerInfo, .glob = &statement}, argument);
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
		find_fractions(found.call, sharing->parameters, &found.fractions) &&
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

static bool
share_in_each_query(Node *node, Sharing *sharing)
{
	if (node == NULL || !IsA(node, Query))
		return expression_tree_walker(node, share_in_each_query, sharing);
	if (((Query *) node)->hasAggs)
		share_within((Query *) node, *sharing);
	return query_tree_walker((Query *) node, share_in_each_query, sharing, 0);
}

void
share_percentiles(Query *query, ParamListInfo parameters, PlannerGlobal *dependencies)
{
	share_in_each_query((Node *) query, &(Sharing){parameters, dependencies, NIL});
}
