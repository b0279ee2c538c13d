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
	bool has_vector_calls; /* in the current query, outside its subqueries */
} Replacement;

/* InvalidOid if there is none.  min and max are exact as they are, and keep their index plans. */
static Oid
twin_of(Oid function)
{
	List *signature = NIL;
	const char *name;
	Oid *types;
	int ntypes;
	Oid twin;

	if (function >= FirstGenbkiObjectId)
		return InvalidOid;
	get_func_signature(function, &types, &ntypes);
	for (int i = 0; i < ntypes; i++)
		if (types[i] == FLOAT8OID || types[i] == FLOAT4OID)
			signature = lappend_oid(signature, types[i]);
	name = get_func_name(function);
	if (ntypes == 0 || list_length(signature) < ntypes || strcmp(name, "min") == 0 ||
		strcmp(name, "max") == 0)
		return InvalidOid;

	/* Anyone may have put a function of a likely name into our schema. */
	twin = find_function(extension_schema(), psprintf("exact_%s", name), signature);
	if (!OidIsValid(twin) || !OidIsValid(exact_transition_function(twin)) ||
		get_func_rettype(twin) != get_func_rettype(function))
		return InvalidOid;
	return twin;
}

/* A built-in that the user may not execute stays, for the executor to refuse. */
static void
replace_function(Oid *function, Replacement *replacement)
{
	Oid twin = twin_of(*function);

	replacement->has_vector_calls |= is_vector_aggregate(*function);
	if (!OidIsValid(twin) || !may_execute(*function, replacement->dependencies))
		return;
	if (may_execute(twin, replacement->dependencies))
	{
		*function = twin;
		replacement->changes++;
	}
	else
		warn_of_missing_right(*function, twin);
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
	bool outer_has_vector_calls = replacement->has_vector_calls;

	replacement->has_vector_calls = false;
	query_tree_walker(query, replace_in, replacement, QTW_EXAMINE_RTES_AFTER);
	if (replacement->has_vector_calls)
		replacement->changes += replace_vector_aggregates(query, replacement->dependencies);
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
		replace_function(&((Aggref *) node)->aggfnoid, replacement);
	else if (IsA(node, WindowFunc) && ((WindowFunc *) node)->winagg)
		replace_function(&((WindowFunc *) node)->winfnoid, replacement);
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
	replace_in((Node *) (leave_alone ? copyObject(query) : query), &replacement);
	if (replacement.changes > 0)
		note_plan_for_caller();
	return leave_alone ? NIL : replacement.not_to_inline;
}
