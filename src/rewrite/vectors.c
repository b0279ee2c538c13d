/*
 * vectors.c
 *		treduce.replace_builtins, for pgvector's sum and avg.
 *
 * We cannot declare a twin over a type that may not exist.  So we turn
 *
 *		avg(v)  into  exact_array_value(exact_array_state(v::real[]), 'avg', 'float4')::vector
 *
 * where neither cast rounds, and the aggregate goes to workers and shards like any of ours.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/dependency.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_operator.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "commands/extension.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "parser/parse_coerce.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "aggregate/catalog.h"
#include "array/pgvector.h"
#include "session/rights.h"
#include "rewrite/vectors.h"

/* What the planner takes a state of pgvector's to need, as for any value of unknown length */
#define VECTOR_STATE_SPACE 32

typedef struct VectorReplacement
{
	PlannerGlobal *dependencies;
	int changes;
} VectorReplacement;

static bool
is_vector_type(Oid type)
{
	return is_pgvector_type(type, "vector") || is_pgvector_type(type, "halfvec");
}

bool
is_vector_aggregate(Oid aggregate)
{
	const char *name = aggregate >= FirstNormalObjectId ? get_func_name(aggregate) : NULL;

	/* Nothing locks an aggregate, so it may have been dropped since the query was parsed. */
	if (name == NULL || (strcmp(name, "sum") != 0 && strcmp(name, "avg") != 0))
		return false;
	return is_vector_type(get_func_rettype(aggregate)) &&
		   getExtensionOfObject(ProcedureRelationId, aggregate) ==
			   get_extension_oid("vector", false);
}

static Node *
cast_to(Oid type, Node *value)
{
	return coerce_to_target_type(NULL, value, exprType(value), type, -1, COERCION_EXPLICIT,
								 COERCE_EXPLICIT_CAST, -1);
}

static Node *
call_of(Oid function, Oid type, List *arguments)
{
	return (Node *) makeFuncExpr(function, type, arguments, InvalidOid, InvalidOid,
								 COERCE_EXPLICIT_CALL);
}

static Const *
text_constant(const char *text)
{
	return makeConst(TEXTOID, -1, DEFAULT_COLLATION_OID, -1, CStringGetTextDatum(text), false,
					 false);
}

/* The same rows, for another aggregate.  Their order no longer matters. */
static Node *
with_aggregate(Node *original, Oid aggregate, Node *argument)
{
	Aggref *call;
	TargetEntry *entry;

	if (IsA(original, WindowFunc))
	{
		WindowFunc *window = copyObject((WindowFunc *) original);

		window->winfnoid = aggregate;
		window->wintype = get_func_rettype(aggregate);
		window->args = list_make1(argument);
		return (Node *) window;
	}

	call = copyObject(castNode(Aggref, original));
	entry = linitial_node(TargetEntry, call->args);
	entry->expr = (Expr *) argument;
	call->aggfnoid = aggregate;
	call->aggtype = get_func_rettype(aggregate);
	call->aggargtypes = list_make1_oid(FLOAT4ARRAYOID);
	call->args = list_make1(entry);
	call->aggorder = NIL;
	if (call->aggdistinct != NIL)
	{
		SortGroupClause *clause = makeNode(SortGroupClause);

		clause->tleSortGroupRef = entry->ressortgroupref;
		clause->eqop = ARRAY_EQ_OP;
		clause->sortop = ARRAY_LT_OP;
		call->aggdistinct = list_make1(clause);
	}
	return (Node *) call;
}

static Node *
replace_call(Node *call, Oid aggregate, Node *argument, VectorReplacement *replacement)
{
	PlannerGlobal *dependencies = replacement->dependencies;
	Oid type = exprType(call);
	bool is_half = is_pgvector_type(type, "halfvec");
	Oid to_array = find_our_function("treduce_vector_elements", list_make1_oid(ANYELEMENTOID));
	Oid to_state = find_our_function("exact_array_state", list_make1_oid(FLOAT4ARRAYOID));
	Oid to_value;
	Node *array;
	Node *value;
	Node *result;
	ListCell *cell;

	if (!OidIsValid(to_array) || !OidIsValid(to_state) || !may_execute(aggregate, dependencies))
		return call;
	to_value = find_our_function("exact_array_value",
								 list_make3_oid(get_func_rettype(to_state), TEXTOID, TEXTOID));
	array = is_half ? cast_to(FLOAT4ARRAYOID, argument)
					: call_of(to_array, FLOAT4ARRAYOID, list_make1(argument));
	value = call_of(to_value, FLOAT8ARRAYOID,
					list_make3(with_aggregate(call, to_state, array),
							   text_constant(get_func_name(aggregate)),
							   text_constant(is_half ? "float16" : "float4")));
	result = cast_to(type, value);

	/* Both casts of pgvector's are calls of a function. */
	if (array == NULL || !IsA(array, FuncExpr) || result == NULL || !IsA(result, FuncExpr))
		return call;
	foreach (cell, list_make4_oid(((FuncExpr *) array)->funcid, to_state, to_value,
								  ((FuncExpr *) result)->funcid))
		if (!may_execute(lfirst_oid(cell), dependencies))
		{
			warn_of_missing_right(aggregate, lfirst_oid(cell));
			return call;
		}
	replacement->changes++;
	return result;
}

static Node *
replace_calls(Node *node, VectorReplacement *replacement)
{
	if (node == NULL)
		return NULL;
	node = expression_tree_mutator(node, replace_calls, replacement);
	if (IsA(node, Aggref) && is_vector_aggregate(((Aggref *) node)->aggfnoid))
		return replace_call(node, ((Aggref *) node)->aggfnoid,
							(Node *) linitial_node(TargetEntry, ((Aggref *) node)->args)->expr,
							replacement);
	if (IsA(node, WindowFunc) && is_vector_aggregate(((WindowFunc *) node)->winfnoid))
		return replace_call(node, ((WindowFunc *) node)->winfnoid,
							linitial(((WindowFunc *) node)->args), replacement);
	return node;
}

int
replace_vector_aggregates(Query *query, PlannerGlobal *dependencies)
{
	VectorReplacement replacement = {.dependencies = dependencies};

	query_tree_mutator(query, replace_calls, &replacement,
					   QTW_DONT_COPY_QUERY | QTW_IGNORE_RC_SUBQUERIES);
	return replacement.changes;
}

/*
 * Whether this is the transition of exact_array_state(), over a vector that is turned
 * into real[]
 */
static bool
adds_vectors(const AggTransInfo *transition)
{
	const Expr *argument;
	const FuncExpr *conversion;

	if (list_length(transition->args) != 1)
		return false;
	argument = linitial_node(TargetEntry, transition->args)->expr;
	if (!IsA(argument, FuncExpr))
		return false;
	conversion = (const FuncExpr *) argument;
	return conversion->funcresulttype == FLOAT4ARRAYOID && conversion->args != NIL &&
		   is_vector_type(exprType(linitial(conversion->args))) &&
		   transition->transfn_oid ==
			   find_our_function("treduce_state_float4_array_add",
								 list_make2_oid(INTERNALOID, FLOAT4ARRAYOID));
}

/*
 * exact_array_state() declares a state of hundreds of expanded elements, for which the planner
 * would rather sort the vectors than hash their groups.  But a compact state is about as large as
 * that of pgvector's avg, so the query should keep the plan that it had.
 */
void
estimate_vector_states(PlannerInfo *root)
{
	ListCell *cell;

	foreach (cell, root->aggtransinfos)
	{
		AggTransInfo *transition = lfirst(cell);

		if (adds_vectors(transition))
			transition->aggtransspace = VECTOR_STATE_SPACE;
	}
}
