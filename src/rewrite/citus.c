/*
 * citus.c
 *		Lets Citus ship one partial per shard and group.
 *
 * One rule serves every node.  In a query on a distributed table, we turn
 *
 *		exact_avg(x)  into  treduce_finish(<carrier>(x), 'exact_avg(float8)', NULL::float8)
 *
 * which Citus can push down.  In any other query, as on a shard, we turn a
 * carrier, and Citus's slow and parallel-unsafe wrapper around one, into the
 * native aggregate that gives the same bytes.  Subplans come through the
 * planner again, so both directions are idempotent.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/stratnum.h"
#include "access/table.h"
#include "access/transam.h"
#include "catalog/dependency.h"
#include "catalog/pg_namespace.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "aggregate/carrier.h"
#include "rewrite/rewrite.h"
#include "rewrite/rights.h"

typedef struct Survey
{
	bool has_aggregates; /* other than built-in ones */
	List *relations;
} Survey;

static bool
survey_query(Node *node, Survey *survey)
{
	if (node == NULL)
		return false;
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, survey_query, survey, QTW_EXAMINE_RTES_BEFORE);
	if (IsA(node, RangeTblEntry))
	{
		if (((RangeTblEntry *) node)->rtekind == RTE_RELATION)
			survey->relations = lappend_oid(survey->relations, ((RangeTblEntry *) node)->relid);
		return false;
	}
	if (IsA(node, Aggref) && ((Aggref *) node)->aggfnoid >= FirstNormalObjectId)
		survey->has_aggregates = true;
	return expression_tree_walker(node, survey_query, survey);
}

/* The first column of Citus's catalog is the table. */
static bool
any_distributed(Oid catalog_id, List *relations)
{
	Oid index = get_relname_relid("pg_dist_partition_logical_relid_index", PG_CATALOG_NAMESPACE);
	Relation catalog = table_open(catalog_id, AccessShareLock);
	bool found = false;

	for (int i = 0; i < list_length(relations) && !found; i++)
	{
		ScanKeyData key;
		SysScanDesc scan;

		ScanKeyInit(&key, 1, BTEqualStrategyNumber, F_OIDEQ,
					ObjectIdGetDatum(list_nth_oid(relations, i)));
		scan = systable_beginscan(catalog, index, OidIsValid(index), NULL, 1, &key);
		found = HeapTupleIsValid(systable_getnext(scan));
		systable_endscan(scan);
	}
	table_close(catalog, AccessShareLock);
	return found;
}

/* The function named like this one but for its ending, in the same schema; or InvalidOid */
static Oid
find_sibling(Oid function, const char *ending, const char *new_ending, const List *signature)
{
	const char *name = get_func_name(function);
	const char *last = name != NULL ? strrchr(name, '_') : NULL;

	if (last == NULL || strcmp(last, ending) != 0)
		return InvalidOid;
	return find_function(get_func_namespace(function),
						 psprintf("%.*s%s", (int) (last - name), name, new_ending), signature);
}

/* A lookalike that someone else put into the schema is not a member. */
static bool
same_extension(Oid function, Oid other)
{
	Oid extension = getExtensionOfObject(ProcedureRelationId, function);

	return OidIsValid(extension) && extension == getExtensionOfObject(ProcedureRelationId, other);
}

static Node *
to_carrier(Aggref *call, PlannerGlobal *dependencies)
{
	Oid transition = exact_transition_function(call->aggfnoid);
	Oid result_type = call->aggtype;
	Oid carrier;
	Oid finish;
	Const *aggregate;

	if (!OidIsValid(transition) || call->aggdistinct != NIL || call->aggorder != NIL)
		return (Node *) call;
	carrier = find_sibling(transition, "_add", "_carrier", call->aggargtypes);
	finish = find_function(get_func_namespace(transition), "treduce_finish",
						   list_make3_oid(BYTEAOID, REGPROCEDUREOID, ANYELEMENTOID));
	if (!OidIsValid(carrier) || !OidIsValid(finish) || !same_extension(transition, carrier) ||
		!may_execute(call->aggfnoid, dependencies) || !may_execute(carrier, dependencies) ||
		!may_execute(finish, dependencies))
		return (Node *) call;

	aggregate = makeConst(REGPROCEDUREOID, -1, InvalidOid, sizeof(Oid),
						  ObjectIdGetDatum(call->aggfnoid), false, true);
	call->aggfnoid = carrier;
	call->aggtype = BYTEAOID;
	return (Node *) makeFuncExpr(
		finish, result_type,
		list_make3(call, aggregate, makeNullConst(result_type, -1, InvalidOid)), InvalidOid,
		InvalidOid, COERCE_EXPLICIT_CALL);
}

/* Makes call the native form of a carrier over these arguments, if that is what it is. */
static bool
become_native(Aggref *call, Oid carrier, List *arguments, PlannerGlobal *dependencies)
{
	List *signature = NIL;
	Oid native;
	ListCell *cell;

	foreach (cell, arguments)
		signature = lappend_oid(signature, exprType(lfirst(cell)));
	native = find_sibling(carrier, "_carrier", "_partial", signature);
	if (!OidIsValid(native) || !OidIsValid(exact_transition_function(native)) ||
		!same_extension(carrier, native) || !may_execute(call->aggfnoid, dependencies) ||
		!may_execute(carrier, dependencies) || !may_execute(native, dependencies))
		return false;

	call->aggfnoid = native;
	call->aggtype = BYTEAOID;
	call->aggargtypes = signature;
	call->args = NIL;
	foreach (cell, arguments)
		call->args =
			lappend(call->args,
					makeTargetEntry(lfirst(cell), (AttrNumber) (foreach_current_index(cell) + 1),
									NULL, false));
	return true;
}

/* A wrapper takes the aggregate, and then its argument or a ROW() of several. */
static Node *
unwrap(Aggref *call, bool as_text, PlannerGlobal *dependencies)
{
	Const *carrier = (Const *) eval_const_expressions(
		NULL, (Node *) linitial_node(TargetEntry, call->args)->expr);
	Expr *argument = lsecond_node(TargetEntry, call->args)->expr;

	if (!IsA(carrier, Const) || carrier->constisnull ||
		!become_native(call, DatumGetObjectId(carrier->constvalue),
					   IsA(argument, RowExpr) ? ((RowExpr *) argument)->args : list_make1(argument),
					   dependencies) ||
		!as_text)
		return (Node *) call;
	return (Node *) makeFuncExpr(F_BYTEAOUT, CSTRINGOID, list_make1(call), InvalidOid, InvalidOid,
								 COERCE_EXPLICIT_CALL);
}

static Node *
to_native(Aggref *call, PlannerGlobal *dependencies)
{
	const char *name = get_func_name(call->aggfnoid);

	if (call->aggdistinct != NIL || call->aggorder != NIL)
		return (Node *) call;
	if (get_func_namespace(call->aggfnoid) == PG_CATALOG_NAMESPACE && list_length(call->args) == 2)
	{
		if (strcmp(name, "worker_partial_agg") == 0)
			return unwrap(call, true, dependencies);
		if (strcmp(name, "worker_binary_partial_agg") == 0)
			return unwrap(call, false, dependencies);
	}
	become_native(call, call->aggfnoid, get_tlist_exprs(call->args, false), dependencies);
	return (Node *) call;
}

typedef struct Conversion
{
	Node *(*convert)(Aggref *call, PlannerGlobal *dependencies);
	PlannerGlobal *dependencies;
} Conversion;

static Node *
convert_aggregates(Node *node, Conversion *conversion)
{
	if (node == NULL)
		return NULL;
	if (IsA(node, Query))
		return (Node *) query_tree_mutator((Query *) node, convert_aggregates, conversion, 0);
	node = expression_tree_mutator(node, convert_aggregates, conversion);
	return IsA(node, Aggref) ? conversion->convert((Aggref *) node, conversion->dependencies)
							 : node;
}

Query *
rewrite_for_citus(Query *query, PlannerGlobal *dependencies)
{
	Oid catalog = get_relname_relid("pg_dist_partition", PG_CATALOG_NAMESPACE);
	Survey survey = {0};
	Conversion conversion = {.dependencies = dependencies};

	if (!OidIsValid(catalog))
		return query;
	survey_query((Node *) query, &survey);
	if (!survey.has_aggregates)
		return query;
	conversion.convert = any_distributed(catalog, survey.relations) ? to_carrier : to_native;
	return (Query *) convert_aggregates((Node *) query, &conversion);
}
