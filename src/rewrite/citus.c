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
 * partial form, which gives the same bytes.  Subplans come through the
 * planner again, so both directions are idempotent.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/stratnum.h"
#include "access/table.h"
#include "access/transam.h"
#include "catalog/pg_namespace.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "aggregate/catalog.h"
#include "aggregate/description.h"
#include "rewrite/citus.h"
#include "session/rights.h"
#include "shard/forms.h"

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
	carrier = carrier_of(transition, call->aggargtypes);
	finish = find_function(get_func_namespace(transition), "treduce_finish",
						   list_make3_oid(BYTEAOID, REGPROCEDUREOID, ANYELEMENTOID));
	if (!OidIsValid(carrier) || !OidIsValid(finish) || !may_execute(call->aggfnoid, dependencies) ||
		!may_execute(carrier, dependencies) || !may_execute(finish, dependencies))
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

/* Makes call the partial form of a carrier over these arguments; false if it is no carrier. */
static bool
become_partial_form(Aggref *call, Oid carrier, List *arguments, PlannerGlobal *dependencies)
{
	List *signature = NIL;
	Oid form;
	ListCell *cell;

	foreach (cell, arguments)
		signature = lappend_oid(signature, exprType(lfirst(cell)));
	form = partial_form_of_carrier(carrier, signature);
	if (!OidIsValid(form) || !may_execute(call->aggfnoid, dependencies) ||
		!may_execute(carrier, dependencies) || !may_execute(form, dependencies))
		return false;

	call->aggfnoid = form;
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
		!become_partial_form(call, DatumGetObjectId(carrier->constvalue),
							 IsA(argument, RowExpr) ? ((RowExpr *) argument)->args
													: list_make1(argument),
							 dependencies) ||
		!as_text)
		return (Node *) call;
	return (Node *) makeFuncExpr(F_BYTEAOUT, CSTRINGOID, list_make1(call), InvalidOid, InvalidOid,
								 COERCE_EXPLICIT_CALL);
}

static Node *
to_partial_form(Aggref *call, PlannerGlobal *dependencies)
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
	become_partial_form(call, call->aggfnoid, get_tlist_exprs(call->args, false), dependencies);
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
	conversion.convert = any_distributed(catalog, survey.relations) ? to_carrier : to_partial_form;
	return (Query *) convert_aggregates((Node *) query, &conversion);
}
