/*
 * compare.c
 *		treduce_compare(): runs a query with the built-in aggregates and with their twins.
 */
#include "postgres.h"

#include "access/xact.h"
#include "executor/executor.h"
#include "executor/tstoreReceiver.h"
#include "miscadmin.h"
#include "tcop/tcopprot.h"
#include "tcop/utility.h"
#include "utils/builtins.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "inspect/differences.h"
#include "inspect/query.h"

static void
refuse_write(const char *command)
{
	ereport(ERROR, errcode(ERRCODE_READ_ONLY_SQL_TRANSACTION),
			errmsg("cannot execute %s in a read-only transaction", command),
			errdetail("treduce_compare() runs its query twice, so the query may not write."));
}

static Query *
analyze_select(RawStmt *statement, const char *text)
{
	if (GetCommandLogLevel(statement->stmt) < LOGSTMT_ALL)
		refuse_write(CreateCommandName(statement->stmt));
	if (!IsA(statement->stmt, SelectStmt))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot compare the results of %s", CreateCommandName(statement->stmt)),
				errhint("Give a SELECT."));
	return linitial(pg_analyze_and_rewrite_fixedparams(statement, text, NULL, 0, NULL));
}

/* The plan may be parallel, as it would be for the user: the built-ins' errors depend on that. */
static ResultRows
run_query(const Query *query, const char *text, const char *replace_builtins)
{
	ResultRows result = {.rows = tuplestore_begin_heap(false, false, work_mem)};
	DestReceiver *receiver = CreateDestReceiver(DestTuplestore);
	PlannedStmt *plan;
	QueryDesc *run;

	set_for_inspection("treduce.replace_builtins", replace_builtins);
	plan = pg_plan_query(copyObject((Query *) query), text, CURSOR_OPT_PARALLEL_OK, NULL);

	/* A read-only transaction would still let it write to a temporary table. */
	if (!CommandIsReadOnly(plan))
		refuse_write(CreateCommandName((Node *) plan));

	SetTuplestoreDestReceiverParams(receiver, result.rows, CurrentMemoryContext, true, NULL, NULL);
	run =
		CreateQueryDesc(plan, text, GetActiveSnapshot(), InvalidSnapshot, receiver, NULL, NULL, 0);
	ExecutorStart(run, 0);
	result.columns = CreateTupleDescCopy(run->tupDesc);
	RUN_TO_END(run);
	ExecutorFinish(run);
	ExecutorEnd(run);
	FreeQueryDesc(run);

	/* So could a function that it calls.  Only a write gives our subtransaction an ID. */
	if (TransactionIdIsValid(GetCurrentTransactionIdIfAny()))
		refuse_write("a function that writes");
	return result;
}

static void
compare_runs(RawStmt *statement, const char *text, ReturnSetInfo *result)
{
	const Query *query = analyze_select(statement, text);
	ResultRows rounded = run_query(query, text, "off");
	ResultRows exact = run_query(query, text, "on");
	Differences differences = find_differences(rounded, exact);
	ListCell *cell;

	if (differences.columns == NIL)
		ereport(NOTICE, errmsg("the query has no column of type double precision or real"),
				errhint("Select the aggregates themselves, without a cast."));
	else if (differences.unmatched_rows > 0)
		ereport(NOTICE,
				errmsg("rows that only one of the two runs returned: %lld",
					   (long long) differences.unmatched_rows),
				errdetail("Rows are matched by the columns that are not floats.  A row without a "
						  "match counts as differing."));

	foreach (cell, differences.columns)
	{
		const ColumnDifference *column = lfirst(cell);
		Datum values[] = {CStringGetTextDatum(column->name), Int64GetDatum(differences.total_rows),
						  Int64GetDatum(differences.total_rows - column->equal_rows),
						  Float8GetDatum(column->largest_error)};
		bool nulls[lengthof(values)] = {[3] = column->equal_rows < differences.total_rows &&
											  column->largest_error == 0};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
	tuplestore_end(rounded.rows);
	tuplestore_end(exact.rows);
}

PG_FUNCTION_INFO_V1(treduce_compare);
Datum
treduce_compare(PG_FUNCTION_ARGS)
{
	return inspect_query(fcinfo, compare_runs);
}
