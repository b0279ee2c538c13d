/*
 * builtins.c
 *		treduce.replace_builtins: plans each built-in float aggregate as its twin.
 *
 * Only the planner's copy of a query changes, so names, types, stored views
 * and dumps stay as they were.  A schema that shadowed pg_catalog would not
 * do: Citus takes any aggregate named sum for the built-in.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "parser/parse_coerce.h"
#include "parser/parse_oper.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "aggregate/catalog.h"
#include "aggregate/description.h"
#include "rewrite/builtins.h"
#include "rewrite/immutable.h"
#include "rewrite/inlining.h"
#include "rewrite/vectors.h"
#include "session/rights.h"

typedef struct Replacement
{
	PlannerGlobal *dependencies;
	List *open_functions; /* those whose bodies are being looked into */
	List *not_to_inline;
	int changes;

	/* Of the current query, outside its subqueries */
	const Query *query;
	bool has_vector_calls;
} Replacement;

/* NULL unless the argument is a bigint that the parser, and not the user, has cast to float8 */
static Expr *
bigint_behind(Expr *argument)
{
	const FuncExpr *cast = (const FuncExpr *) argument;

	if (!IsA(cast, FuncExpr) || cast->funcid != F_FLOAT8_INT8 ||
		cast->funcformat != COERCE_IMPLICIT_CAST)
		return NULL;
	return (Expr *) coerce_type(NULL, linitial(cast->args), exprType(linitial(cast->args)), INT8OID,
								-1, COERCION_IMPLICIT, COERCE_IMPLICIT_CAST, -1);
}

/* NIL unless it is built in, takes only floats, and is not exact as it is, as min and max are */
static List *
float_signature(Oid function)
{
	List *signature = NIL;
	Oid *types;
	int ntypes;

	if (function >= FirstGenbkiObjectId ||
		describe_aggregate(function).accumulation != ACCUMULATION_UNKNOWN)
		return NIL;
	get_func_signature(function, &types, &ntypes);
	for (int i = 0; i < ntypes; i++)
		if (types[i] == FLOAT8OID || types[i] == FLOAT4OID)
			signature = lappend_oid(signature, types[i]);
	return list_length(signature) == ntypes ? signature : NIL;
}

/* Anyone may have put a function of a likely name into our schema. */
static Oid
find_twin(Oid function, const List *signature)
{
	Oid twin =
		find_function(extension_schema(), psprintf("exact_%s", get_func_name(function)), signature);

	return OidIsValid(twin) && OidIsValid(exact_transition_function(twin)) &&
				   get_func_rettype(twin) == get_func_rettype(function)
			   ? twin
			   : InvalidOid;
}

bool
is_replaceable(Oid function)
{
	List *signature = float_signature(function);

	return signature != NIL ? OidIsValid(find_twin(function, signature))
							: is_vector_aggregate(function);
}

/*
 * Returns the types that the twin takes, or NIL if the function stays.  A built-in that the user
 * may not execute stays, for the executor to refuse.  The kept arguments keep their casts.
 */
static List *
replace_function(Oid *function, const List *arguments, const List *kept, Replacement *replacement)
{
	List *floats = float_signature(*function);
	List *signature = list_copy(floats);
	Oid twin;
	ListCell *cell;

	replacement->has_vector_calls |= is_vector_aggregate(*function);
	if (floats == NIL || list_length(floats) != list_length(arguments))
		return NIL;
	foreach (cell, signature)
	{
		Expr *argument = list_nth(arguments, foreach_current_index(cell));

		if (bigint_behind(argument) != NULL && !list_member(kept, argument))
			lfirst_oid(cell) = INT8OID;
	}

	/* Until the extension is updated, it may have only the twin for floats. */
	if (!OidIsValid(twin = find_twin(*function, signature)))
		twin = find_twin(*function, signature = floats);
	if (!OidIsValid(twin) || !may_execute(*function, replacement->dependencies))
		return NIL;
	if (!may_execute(twin, replacement->dependencies))
	{
		warn_of_missing_right(*function, twin);
		return NIL;
	}
	*function = twin;
	replacement->changes++;
	return signature;
}

/*
 * DISTINCT must now tell bigints apart.  Which way they are sorted makes no difference
 * to a twin.
 */
static void
sort_as_bigint(List *clauses, const TargetEntry *argument)
{
	ListCell *cell;

	foreach (cell, clauses)
	{
		SortGroupClause *clause = lfirst(cell);

		if (clause->tleSortGroupRef != argument->ressortgroupref)
			continue;
		*clause = (SortGroupClause){.type = T_SortGroupClause,
									.tleSortGroupRef = argument->ressortgroupref};
		get_sort_group_operators(INT8OID, true, true, false, &clause->sortop, &clause->eqop, NULL,
								 &clause->hashable);
	}
}

static void
replace_aggregate(Aggref *call, Replacement *replacement)
{
	List *signature =
		replace_function(&call->aggfnoid, get_tlist_exprs(call->args, false), NIL, replacement);
	ListCell *cell;

	foreach (cell, signature)
		if (lfirst_oid(cell) == INT8OID)
		{
			TargetEntry *argument = list_nth(call->args, foreach_current_index(cell));

			argument->expr = bigint_behind(argument->expr);
			sort_as_bigint(list_concat_copy(call->aggorder, call->aggdistinct), argument);
			call->aggargtypes = signature;
		}
}

/* Above the grouping, a cast that is a key has no bigint behind it any more. */
static void
replace_window_call(WindowFunc *call, Replacement *replacement)
{
	const Query *query = replacement->query;
	List *keys = get_sortgrouplist_exprs(query->groupClause, query->targetList);
	ListCell *cell;

	foreach (cell, replace_function(&call->winfnoid, call->args, keys, replacement))
		if (lfirst_oid(cell) == INT8OID)
		{
			ListCell *argument = list_nth_cell(call->args, foreach_current_index(cell));

			lfirst(argument) = bigint_behind(lfirst(argument));
		}
}

static bool replace_in(Node *node, Replacement *replacement);

/* A recursive call can be skipped: if its body changes, the outer call forbids inlining it. */
static void
replace_in_function_body(RangeTblEntry *entry, Replacement *replacement)
{
	int changes_before = replacement->changes;
	Inlinable call;

	if (!find_inlinable(entry, replacement->dependencies, &call) ||
		list_member_oid(replacement->open_functions, call.function))
		return;

	replacement->open_functions = lappend_oid(replacement->open_functions, call.function);
	replace_in((Node *) call.body, replacement);
	replacement->open_functions = list_delete_last(replacement->open_functions);
	if (call.body != NULL && replacement->changes == changes_before)
		return;

	replacement->not_to_inline = list_append_unique_oid(replacement->not_to_inline, call.function);
	if (call.body != NULL && call.is_call)
		inline_body(entry, call.body);
}

static void
replace_in_query(Query *query, Replacement *replacement)
{
	const Query *outer = replacement->query;
	bool outer_has_vector_calls = replacement->has_vector_calls;

	replacement->query = query;
	replacement->has_vector_calls = false;
	query_tree_walker(query, replace_in, replacement, QTW_EXAMINE_RTES_AFTER);
	if (replacement->has_vector_calls)
		replacement->changes += replace_vector_aggregates(query, replacement->dependencies);
	replacement->query = outer;
	replacement->has_vector_calls = outer_has_vector_calls;
}

static bool
replace_in(Node *node, Replacement *replacement)
{
	if (node == NULL)
		return false;
	if (IsA(node, Query))
	{
		replace_in_query((Query *) node, replacement);
		return false;
	}
	if (IsA(node, RangeTblEntry))
	{
		replace_in_function_body((RangeTblEntry *) node, replacement);
		return false;
	}

	if (IsA(node, Aggref))
		replace_aggregate((Aggref *) node, replacement);
	else if (IsA(node, WindowFunc) && ((WindowFunc *) node)->winagg)
		replace_window_call((WindowFunc *) node, replacement);
	return expression_tree_walker(node, replace_in, replacement);
}

List *
replace_builtin_aggregates(Query *query, PlannerGlobal *dependencies)
{
	Replacement replacement = {.dependencies = dependencies};
	bool leave_alone = within_immutable_function();

	if (leave_alone && !answer_depends_on_caller())
		return NIL;

	/* Working on a copy shows whether another caller would need another plan. */
	replace_in_query(leave_alone ? copyObject(query) : query, &replacement);
	if (replacement.changes > 0)
		note_plan_for_caller();
	return leave_alone ? NIL : replacement.not_to_inline;
}
