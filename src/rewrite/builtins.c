/*
 * builtins.c
 *		treduce.replace_builtins: plans each built-in float aggregate as its twin.
 *
 * Only the planner's copy of a query changes, so names, types, stored views
 * and dumps stay as they were.  A schema that shadowed pg_catalog would not
 * do: Citus takes any aggregate named sum for the built-in.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/transam.h"
#include "access/xact.h"
#include "catalog/pg_extension.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "tcop/tcopprot.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/plancache.h"
#include "utils/syscache.h"

#include "aggregate/carrier.h"
#include "rewrite/rewrite.h"

bool replace_builtins = false;

static bool preloaded;

typedef struct Replacement
{
	PlannerGlobal *dependencies;
	List *open_functions; /* those whose bodies are being looked into */
	int changes;
} Replacement;

/* InvalidOid if this database lacks the extension */
static Oid
extension_schema(void)
{
	Relation catalog = table_open(ExtensionRelationId, AccessShareLock);
	Oid schema = InvalidOid;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&key, Anum_pg_extension_extname, BTEqualStrategyNumber, F_NAMEEQ,
				CStringGetDatum("treduce"));
	scan = systable_beginscan(catalog, ExtensionNameIndexId, true, NULL, 1, &key);
	tuple = systable_getnext(scan);
	if (HeapTupleIsValid(tuple))
		schema = ((Form_pg_extension) GETSTRUCT(tuple))->extnamespace;
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return schema;
}

/* min and max are exact as they are, and keep their index plans. */
static void
replace_function(Oid *function, Replacement *replacement)
{
	List *signature = NIL;
	const char *name;
	Oid *types;
	int ntypes;
	Oid twin;

	if (*function >= FirstGenbkiObjectId)
		return;
	get_func_signature(*function, &types, &ntypes);
	for (int i = 0; i < ntypes; i++)
		if (types[i] == FLOAT8OID || types[i] == FLOAT4OID)
			signature = lappend_oid(signature, types[i]);
	name = get_func_name(*function);
	if (ntypes == 0 || list_length(signature) < ntypes || strcmp(name, "min") == 0 ||
		strcmp(name, "max") == 0)
		return;

	/* Anyone may have put a function of a likely name into our schema. */
	twin = find_function(extension_schema(), psprintf("exact_%s", name), signature);
	if (OidIsValid(twin) && OidIsValid(exact_transition_function(twin)) &&
		get_func_rettype(twin) == get_func_rettype(*function))
	{
		*function = twin;
		replacement->changes++;
	}
}

static bool replace_in(Node *node, Replacement *replacement);

/*
 * How far the planner would unroll a recursion depends on the constants that it
 * folds, which we cannot foresee.  So a volatile argument keeps it from inlining
 * this call, whose body then comes through our hook when it runs.
 */
static void
prevent_inlining(FuncExpr *call)
{
	Expr *argument = linitial(call->args);
	NullTest *always = makeNode(NullTest);
	CaseWhen *branch = makeNode(CaseWhen);
	CaseExpr *disguise = makeNode(CaseExpr);

	always->arg = (Expr *) makeFuncExpr(F_CLOCK_TIMESTAMP, TIMESTAMPTZOID, NIL, InvalidOid,
										InvalidOid, COERCE_EXPLICIT_CALL);
	always->nulltesttype = IS_NOT_NULL;
	branch->expr = (Expr *) always;
	branch->result = argument;
	disguise->casetype = exprType((Node *) argument);
	disguise->casecollid = exprCollation((Node *) argument);
	disguise->args = list_make1(branch);
	disguise->defresult = (Expr *) makeNullConst(disguise->casetype, -1, disguise->casecollid);
	linitial(call->args) = disguise;
}

static FuncExpr *
first_call(const RangeTblEntry *entry)
{
	return (FuncExpr *) linitial_node(RangeTblFunction, entry->functions)->funcexpr;
}

/*
 * Citus turns the query back into SQL.  There the columns must keep the names
 * that they had as the function's, and a dropped one must keep its place.
 */
static void
become_subquery(RangeTblEntry *entry, Query *body)
{
	ListCell *cell;

	entry->rtekind = RTE_SUBQUERY;
	entry->subquery = body;
	entry->functions = NIL;
	foreach (cell, entry->eref->colnames)
		if (strVal(lfirst(cell))[0] == '\0')
			lfirst(cell) = makeString(pstrdup("?dropped?"));
	entry->alias = makeAlias(entry->eref->aliasname, entry->eref->colnames);
}

/*
 * The planner inlines set-returning SQL functions after our hook has run, and
 * their aggregates would escape.  So we inline those that have any, as it would.
 */
static void
replace_in_function_body(RangeTblEntry *entry, Replacement *replacement)
{
	FuncExpr *call = first_call(entry);
	PlannerInfo root = {.type = T_PlannerInfo, .glob = replacement->dependencies};
	int changes_before = replacement->changes;
	RangeTblEntry folded = *entry;
	Query *body;

	if (!IsA(call, FuncExpr) || !call->funcretset || call->funcid < FirstGenbkiObjectId)
		return;
	folded.functions = (List *) eval_const_expressions(&root, (Node *) entry->functions);
	body = inline_set_returning_function(&root, &folded);
	if (body == NULL)
		return;

	if (list_member_oid(replacement->open_functions, call->funcid))
	{
		if (first_call(&folded)->args != NIL)
		{
			prevent_inlining(first_call(&folded));
			entry->functions = folded.functions;
			replacement->changes++;
		}
		return;
	}

	replacement->open_functions = lappend_oid(replacement->open_functions, call->funcid);
	replace_in((Node *) body, replacement);
	replacement->open_functions = list_delete_last(replacement->open_functions);

	if (replacement->changes > changes_before)
		become_subquery(entry, body);
}

static bool
replace_in(Node *node, Replacement *replacement)
{
	if (node == NULL)
		return false;
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, replace_in, replacement, QTW_EXAMINE_RTES_AFTER);
	if (IsA(node, RangeTblEntry))
	{
		if (((RangeTblEntry *) node)->rtekind == RTE_FUNCTION)
			replace_in_function_body((RangeTblEntry *) node, replacement);
		return false;
	}

	if (IsA(node, Aggref))
		replace_function(&((Aggref *) node)->aggfnoid, replacement);
	else if (IsA(node, WindowFunc) && ((WindowFunc *) node)->winagg)
		replace_function(&((WindowFunc *) node)->winfnoid, replacement);
	return expression_tree_walker(node, replace_in, replacement);
}

void
replace_builtin_aggregates(Query *query, PlannerGlobal *dependencies)
{
	replace_in((Node *) query, &(Replacement){.dependencies = dependencies});
}

void
assign_replace_builtins(bool enable, void *extra)
{
	if (enable != replace_builtins)
		ResetPlanCache();
}

/* Plans that kept a built-in for want of the extension must go when it arrives. */
static void
aggregates_changed(Datum argument, int cache, uint32 hash)
{
	if (replace_builtins)
		ResetPlanCache();
}

/* A setting rather than a function, so that it can say that the extension is missing */
const char *
show_replacement_status(void)
{
	if (!replace_builtins)
		return "off: treduce.replace_builtins is off";
	if (IsTransactionState() && OidIsValid(MyDatabaseId) && !OidIsValid(extension_schema()))
		return "off: the extension is missing from this database";
	return preloaded ? "on" : "on in this connection only: the library is not preloaded";
}

void
replacement_install(void)
{
	/* LOAD, or the first call of one of our functions, happens within a query. */
	preloaded = debug_query_string == NULL;
	CacheRegisterSyscacheCallback(AGGFNOID, aggregates_changed, 0);
}
