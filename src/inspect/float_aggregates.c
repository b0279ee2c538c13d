/*
 * float_aggregates.c
 *		treduce_float_aggregates(): the stored definitions whose results the setting would change.
 */
#include "postgres.h"

#include "catalog/pg_type_d.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "aggregate/description.h"
#include "rewrite/builtins.h"

/*
 * The setting does not reach a function that is IMMUTABLE, or that sets it for itself.  A
 * function's name has its arguments only if it is overloaded.  Our own SET clause fixes the
 * search_path.
 */
static const char definitions_query[] =
	"SELECT format('%I.%I%s', nspname, name, arguments) COLLATE \"C\", kind, tree::text"
	" FROM (SELECT relnamespace, relname, '',"
	"              CASE relkind WHEN 'v' THEN 'view' ELSE 'materialized view' END, ev_action"
	"       FROM pg_class c JOIN pg_rewrite ON ev_class = c.oid AND ev_type = '1'"
	"       UNION ALL"
	"       SELECT pronamespace, proname,"
	"              (SELECT '(' || oidvectortypes(p.proargtypes) || ')' FROM pg_proc o"
	"               WHERE (o.proname, o.pronamespace) = (p.proname, p.pronamespace)"
	"                 AND o.oid <> p.oid LIMIT 1),"
	"              CASE prokind WHEN 'p' THEN 'procedure' ELSE 'function' END, prosqlbody"
	"       FROM pg_proc p"
	"       WHERE prosqlbody IS NOT NULL AND provolatile <> 'i'"
	"         AND NOT EXISTS (SELECT FROM unnest(proconfig) setting"
	"                         WHERE setting ILIKE 'treduce.replace_builtins=%')"
	"      ) d (namespace, name, arguments, kind, tree)"
	" JOIN pg_namespace n ON n.oid = namespace"
	" WHERE NOT pg_is_other_temp_schema(namespace) ORDER BY 1";

static bool
find_replaceable(Node *node, List **names)
{
	Oid function;

	if (node == NULL)
		return false;
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, find_replaceable, names, 0);
	function = aggregate_called_by(node);
	if (OidIsValid(function) && is_replaceable(function))
		*names = list_append_unique(*names, makeString(get_func_name(function)));
	return expression_tree_walker(node, find_replaceable, names);
}

static int
compare_names(const ListCell *a, const ListCell *b)
{
	return strcmp(strVal(lfirst(a)), strVal(lfirst(b)));
}

static Datum
sorted_array(List *names)
{
	ArrayBuildState *array = initArrayResult(TEXTOID, CurrentMemoryContext, false);
	ListCell *cell;

	list_sort(names, compare_names);
	foreach (cell, names)
		accumArrayResult(array, CStringGetTextDatum(strVal(lfirst(cell))), false, TEXTOID,
						 CurrentMemoryContext);
	return makeArrayResult(array, CurrentMemoryContext);
}

static void
report_definition(HeapTuple definition, TupleDesc columns, ReturnSetInfo *result)
{
	Datum values[3];
	bool nulls[lengthof(values)];
	List *names = NIL;

	/* The names take the place of the tree. */
	heap_deform_tuple(definition, columns, values, nulls);
	find_replaceable(stringToNode(TextDatumGetCString(values[2])), &names);
	if (names == NIL)
		return;
	values[2] = sorted_array(names);
	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
}

PG_FUNCTION_INFO_V1(treduce_float_aggregates);
Datum
treduce_float_aggregates(PG_FUNCTION_ARGS)
{
	MemoryContext memory;

	InitMaterializedSRF(fcinfo, 0);
	SPI_connect();
	if (SPI_execute(definitions_query, true, 0) != SPI_OK_SELECT)
		elog(ERROR, "could not list the views and functions");
	memory = AllocSetContextCreate(CurrentMemoryContext, "treduce_float_aggregates",
								   ALLOCSET_DEFAULT_SIZES);
	MemoryContextSwitchTo(memory);
	for (uint64 i = 0; i < SPI_processed; i++)
	{
		CHECK_FOR_INTERRUPTS();
		report_definition(SPI_tuptable->vals[i], SPI_tuptable->tupdesc,
						  (ReturnSetInfo *) fcinfo->resultinfo);
		MemoryContextReset(memory);
	}
	SPI_finish();
	return (Datum) 0;
}
