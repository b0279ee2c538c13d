/*
 * explain.c
 *		treduce_explain(): plans a query, and tells what the planner decided for each aggregation.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "tcop/tcopprot.h"
#include "tcop/utility.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "compat.h"
#include "inspect/index_advice.h"
#include "inspect/query.h"
#include "rewrite/citus.h"
#include "scan/plan/outbid.h"

/* What has been heard of one aggregation */
typedef struct Decision
{
	PlannerInfo *root;
	bool is_fast;
	const Refusal *refusal;
	IndexAdvice index_advice;
} Decision;

typedef struct Hearing
{
	PlanObserver observer;
	List *decisions;
} Hearing;

static Decision *
decision_for(PlannerInfo *root)
{
	Hearing *hearing = (Hearing *) plan_observer;
	Decision *decision;
	ListCell *cell;

	foreach (cell, hearing->decisions)
		if (((Decision *) lfirst(cell))->root == root)
			return lfirst(cell);
	decision = palloc0(sizeof(Decision));
	decision->root = root;
	hearing->decisions = lappend(hearing->decisions, decision);
	return decision;
}

static void
hear_considered(const Aggregation *aggregation)
{
	decision_for(aggregation->root)->index_advice = advise_on_indexes(aggregation);
}

static void
hear_refused(PlannerInfo *root, const Refusal *refusal)
{
	decision_for(root)->refusal = refusal;
}

static void
hear_planned(PlannerInfo *root)
{
	decision_for(root)->is_fast = true;
}

/* Its own memory tells our statement from those that planning it may run. */
static List *
hear_planning(Query *query, const char *text)
{
	MemoryContext memory =
		AllocSetContextCreate(CurrentMemoryContext, "treduce_explain", ALLOCSET_DEFAULT_SIZES);
	const PlanObserver *outer = plan_observer;
	Hearing *hearing = palloc(sizeof(Hearing));

	*hearing = (Hearing){{memory, hear_considered, hear_refused, hear_planned}, NIL};
	MemoryContextSwitchTo(memory);
	PG_TRY();
	{
		PlannedStmt *plan;

		plan_observer = &hearing->observer;
		plan = pg_plan_query(query, text, CURSOR_OPT_PARALLEL_OK, NULL);

		/* As for EXPLAIN, since the decisions tell something of the tables' statistics. */
		CHECK_RIGHTS_TO_TABLES(plan);
	}
	PG_FINALLY();
	{
		plan_observer = outer;
	}
	PG_END_TRY();
	return hearing->decisions;
}

static void
put_row(ReturnSetInfo *result, const char *reason, const char *advice)
{
	Datum values[] = {BoolGetDatum(reason == NULL),
					  reason != NULL ? CStringGetTextDatum(reason) : 0,
					  advice != NULL ? CStringGetTextDatum(advice) : 0};
	bool nulls[] = {false, reason == NULL, advice == NULL};

	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
}

static const char *
advise_on_executor_parts(PlannerInfo *root)
{
	List *parts = executor_parts_of_query(root);

	if (parts == NIL)
		return NULL;
	return psprintf("The block scan still evaluates %s row by row. %s", name_part(root, parts),
					ADVICE_ON_EXECUTOR_PARTS);
}

static void
put_decision(ReturnSetInfo *result, const Decision *decision)
{
	const char *advice = decision->index_advice.text;
	const Refusal *refusal = decision->refusal;

	if (decision->is_fast)
	{
		if (advice == NULL && !decision->index_advice.is_answered)
			advice = advise_on_executor_parts(decision->root);
		put_row(result, NULL, advice);
		return;
	}
	if (refusal == NULL)
		refusal =
			refuse(NULL, "the outer query is better served by another plan for this subquery",
				   "To have it computed first, put the subquery in WITH ... AS MATERIALIZED.");
	put_row(result, reason_of(decision->root, refusal), advice != NULL ? advice : refusal->advice);
}

/* A parameter stays unknown, as in a generic plan. */
static void
explain_statement(RawStmt *statement, const char *text, ReturnSetInfo *result)
{
	Oid *types = NULL;
	int ntypes = 0;
	ListCell *cell;

	foreach (cell, pg_analyze_and_rewrite_varparams(statement, text, &types, &ntypes, NULL))
	{
		Query *query = lfirst(cell);
		ListCell *decision;

		if (query->commandType == CMD_UTILITY)
			ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
					errmsg("cannot explain %s", CreateCommandName(query->utilityStmt)),
					errhint("Give a SELECT, INSERT, UPDATE, DELETE or MERGE."));
		if (reads_distributed_table(query))
		{
			const Refusal *refusal = refuse_for_shards(makeString("a distributed table"));

			put_row(result, reason_of(NULL, refusal), refusal->advice);
			continue;
		}
		foreach (decision, hear_planning(query, text))
			put_decision(result, lfirst(decision));
	}
}

/* Its SET clause turns treduce.replace_builtins on. */
PG_FUNCTION_INFO_V1(treduce_explain);
Datum
treduce_explain(PG_FUNCTION_ARGS)
{
	return inspect_query(fcinfo, explain_statement);
}
