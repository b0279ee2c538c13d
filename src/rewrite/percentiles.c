/*
 * percentiles.c
 *		Lets the percentiles of one column keep its values once.
 *
 * PostgreSQL gives two calls one state only if all their arguments are the same.  So we turn
 *
 *		exact_median(x), exact_percentile(x, 0.95)
 * into
 *		(exact_percentile(x, '{0.5, 0.95}'))[1], (exact_percentile(x, '{0.5, 0.95}'))[2]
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

/* A call that could be an element of another */
typedef struct Candidate
{
	const Aggref *call;
	Datum fraction;
	Node *replacement; /* or NULL */
} Candidate;

typedef struct Sharing
{
	ParamListInfo parameters;
	PlannerGlobal *dependencies;
	List *candidates; /* of one query */
} Sharing;

/*
 * The planner may yet drop the call, so its p must be known not to fail the others.  Only a
 * literal is, or a parameter in a plan for its value.
 */
static bool
find_fraction(const Aggref *call, ParamListInfo parameters, Datum *fraction)
{
	PlannerGlobal statement = {.type = T_PlannerGlobal, .boundParams = parameters};
	Node *argument = (Node *) llast_node(TargetEntry, call->args)->expr;
	Node *value = argument;
	const Const *constant;

	*fraction = Float8GetDatum(0.5);
	if (list_length(call->args) == 1)
		return true;
	if (IsA(value, FuncExpr) && ((FuncExpr *) value)->funcid < FirstGenbkiObjectId &&
		(((FuncExpr *) value)->funcformat == COERCE_IMPLICIT_CAST ||
		 ((FuncExpr *) value)->funcformat == COERCE_EXPLICIT_CAST))
		value = linitial(((FuncExpr *) value)->args);
	if (!IsA(value, Const) && !IsA(value, Param))
		return false;

	constant = (const Const *) eval_const_expressions(
		&(PlannerInfo){.type = T_PlannerInfo, .glob = &statement}, argument);
	if (!IsA(constant, Const))
		return false;
	*fraction = constant->constvalue;
	return parameter_is_valid(PARAMETER_FRACTION,
							  (NullableDatum){constant->constvalue, constant->constisnull});
}

static bool
is_plain_percentile(const Aggref *call)
{
	AggregateDescription aggregate;

	if (call->aggfnoid < FirstNormalObjectId || call->aggtype != FLOAT8OID ||
		call->agglevelsup != 0 || call->aggdistinct != NIL || call->aggorder != NIL)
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
		find_fraction(found.call, sharing->parameters, &found.fraction) &&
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

static Node *
element_of(Aggref *array, int position)
{
	SubscriptingRef *element = makeNode(SubscriptingRef);

	element->refcontainertype = FLOAT8ARRAYOID;
	element->refelemtype = element->refrestype = FLOAT8OID;
	element->reftypmod = -1;
	element->refupperindexpr = list_make1(
		makeConst(INT4OID, -1, InvalidOid, sizeof(int32), Int32GetDatum(position), false, true));
	element->refexpr = &array->xpr;
	return (Node *) element;
}

static void
join_calls(List *sharers, PlannerGlobal *dependencies)
{
	Aggref *joint = copyObjectImpl(((const Candidate *) linitial(sharers))->call);
	Datum *fractions = palloc(list_length(sharers) * sizeof(Datum));
	ArrayType *array;
	ListCell *cell;

	joint->aggtype = FLOAT8ARRAYOID;
	joint->aggargtypes = list_make2_oid(FLOAT8OID, FLOAT8ARRAYOID);
	joint->aggfnoid =
		find_function(get_func_namespace(joint->aggfnoid), "exact_percentile", joint->aggargtypes);
	if (!is_member_of_extension(joint->aggfnoid) || !may_execute(joint->aggfnoid, dependencies))
		return;

	foreach (cell, sharers)
		fractions[foreach_current_index(cell)] = ((const Candidate *) lfirst(cell))->fraction;
	array = construct_array(fractions, list_length(sharers), FLOAT8OID, sizeof(float8), true,
							TYPALIGN_DOUBLE);
	joint->args =
		list_make2(linitial(joint->args),
				   makeTargetEntry((Expr *) makeConst(FLOAT8ARRAYOID, -1, InvalidOid, -1,
													  PointerGetDatum(array), false, false),
								   2, NULL, false));
	foreach (cell, sharers)
		((Candidate *) lfirst(cell))->replacement =
			element_of(copyObject(joint), foreach_current_index(cell) + 1);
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
