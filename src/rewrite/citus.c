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
 *
 * Citus itself splits a built-in sum or average of numeric, so a twin of one becomes that.  A
 * variance of integers or numerics is made of two carriers; see shard/totals.c.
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
#include "rewrite/rewriteManip.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "aggregate/catalog.h"
#include "aggregate/description.h"
#include "aggregate/setting.h"
#include "rewrite/citus.h"
#include "session/rights.h"
#include "shard/forms.h"
#include "shard/remote.h"
#include "shard/totals.h"

typedef struct Survey
{
	bool has_aggregates; /* that may have to be converted */
	List *relations;
} Survey;

/* The built-ins keep their plans unless the user has asked for ours. */
static bool
is_spread_to_split(const Aggref *call)
{
	AggregateDescription aggregate = describe_aggregate(call->aggfnoid);

	return aggregate.accumulation == ACCUMULATION_SPREAD &&
		   (aggregate.is_ours || (replace_builtins && call->aggfnoid < FirstGenbkiObjectId));
}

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
	if (IsA(node, Aggref) &&
		(((Aggref *) node)->aggfnoid >= FirstNormalObjectId || is_spread_to_split((Aggref *) node)))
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

/* Each carrier evaluates the argument and the FILTER anew, which must make no difference. */
static Node *
split_spread(Aggref *call, PlannerGlobal *dependencies)
{
	List *dots = dots_for_spread(call, true);
	Oid finish =
		find_our_function("treduce_spread_finish", list_make3_oid(BYTEAOID, BYTEAOID, REGPROCOID));
	Oid final = numeric_spread_like(describe_aggregate(call->aggfnoid).final);

	if (dots == NIL || !OidIsValid(finish) || contain_volatile_functions((Node *) call) ||
		checkExprHasSubLink((Node *) call) || !may_execute(call->aggfnoid, dependencies) ||
		!may_execute(linitial_node(Aggref, dots)->aggfnoid, dependencies) ||
		!may_execute(finish, dependencies))
		return (Node *) call;
	return (Node *) makeFuncExpr(finish, NUMERICOID,
								 lappend(dots, makeConst(REGPROCOID, -1, InvalidOid, sizeof(Oid),
														 ObjectIdGetDatum(final), false, true)),
								 InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL);
}

/* InvalidOid unless this is the final function of a sum or an average of bigint or numeric */
static Oid
built_in_with(Oid final)
{
	switch (final)
	{
		case F_NUMERIC_SUM:
			return F_SUM_NUMERIC;
		case F_NUMERIC_AVG:
			return F_AVG_NUMERIC;
		case F_NUMERIC_POLY_SUM:
			return F_SUM_INT8;
		case F_NUMERIC_POLY_AVG:
			return F_AVG_INT8;
		default:
			return InvalidOid;
	}
}

static Node *
for_coordinator(Aggref *call, PlannerGlobal *dependencies)
{
	AggregateDescription aggregate = describe_aggregate(call->aggfnoid);
	Oid built_in = aggregate.is_ours ? built_in_with(aggregate.final) : InvalidOid;

	if (call->aggdistinct != NIL || call->aggorder != NIL)
		return (Node *) call;
	if (aggregate.is_boxed)
		return to_carrier(call, dependencies);
	if (is_spread_to_split(call))
		return split_spread(call, dependencies);
	if (OidIsValid(built_in) && may_execute(call->aggfnoid, dependencies) &&
		may_execute(built_in, dependencies))
		call->aggfnoid = built_in;
	return (Node *) call;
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

/* InvalidOid without Citus */
static Oid
catalog_of_tables(void)
{
	return get_relname_relid("pg_dist_partition", PG_CATALOG_NAMESPACE);
}

bool
reads_distributed_table(Query *query)
{
	Oid catalog = catalog_of_tables();
	Survey survey = {0};

	if (!OidIsValid(catalog))
		return false;
	survey_query((Node *) query, &survey);
	return any_distributed(catalog, survey.relations);
}

Query *
rewrite_for_citus(Query *query, PlannerGlobal *dependencies)
{
	Oid catalog = catalog_of_tables();
	Survey survey = {0};
	Conversion conversion = {.dependencies = dependencies};

	if (!OidIsValid(catalog))
		return query;
	survey_query((Node *) query, &survey);
	if (!survey.has_aggregates)
		return query;
	conversion.convert =
		any_distributed(catalog, survey.relations) ? for_coordinator : to_partial_form;
	return (Query *) convert_aggregates((Node *) query, &conversion);
}
