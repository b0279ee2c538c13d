/*
 * choice.c
 *		Runs the better of two plans for an aggregation.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/table.h"
#include "executor/executor.h"
#include "jit/jit.h"

#include "scan/exec/choice.h"
#include "scan/exec/exec.h"
#include "scan/exec/node.h"
#include "scan/stage/scans.h"
#include "summary/trust.h"

typedef struct ChoiceState
{
	CustomScanState base;
	PlanState *chosen;

	/* It lasts even if it lost, as the other plan may read a CTE through one of its scans. */
	PlanState *hopeful; /* NULL if it was not even started */
} ChoiceState;

/* A parallel worker has no lock on a table until it starts a scan of it. */
static bool
snapshot_allows_summaries(const List *tables, Snapshot snapshot)
{
	bool allows = true;
	ListCell *cell;

	foreach (cell, tables)
	{
		Relation table = table_open(lfirst_oid(cell), AccessShareLock);

		allows &= summaries_suit(table, snapshot);
		table_close(table, NoLock);
	}
	return allows;
}

static BlockScanState *
find_block_scan(PlanState *plan)
{
	while (!is_block_scan(plan->plan))
		plan = outerPlanState(plan);
	return (BlockScanState *) plan;
}

/* Only a started plan knows which partitions are pruned. */
static bool
is_affordable(const CustomScan *plan, PlanState *hopeful)
{
	BlockScanState *node = find_block_scan(hopeful);

	return ranges_stay_within(&node->request, scans_leaves(node->scans),
							  intVal(list_nth(plan->custom_private, CHOICE_AFFORDABLE_PAGES)),
							  intVal(list_nth(plan->custom_private, CHOICE_SAMPLES)));
}

static inline bool
is_above(Cost cost, double threshold)
{
	return threshold >= 0 && cost > threshold;
}

/* The planner decided on JIT by the hopeful plan's cost, so decide again by the reserve's. */
static PlanState *
start_reserve(Plan *reserve, EState *estate, int eflags)
{
	Cost cost = reserve->total_cost;

	if (jit_enabled && is_above(cost, jit_above_cost))
		estate->es_jit_flags |= PGJIT_PERFORM | (jit_expressions ? PGJIT_EXPR : 0) |
								(jit_tuple_deforming ? PGJIT_DEFORM : 0) |
								(is_above(cost, jit_optimize_above_cost) ? PGJIT_OPT3 : 0) |
								(is_above(cost, jit_inline_above_cost) ? PGJIT_INLINE : 0);
	return ExecInitNode(reserve, estate, eflags);
}

static void
begin_choice(CustomScanState *node, EState *estate, int eflags)
{
	ChoiceState *state = (ChoiceState *) node;
	const CustomScan *plan = (const CustomScan *) node->ss.ps.plan;

	if (snapshot_allows_summaries(list_nth(plan->custom_private, CHOICE_TABLES),
								  estate->es_snapshot))
		state->hopeful = ExecInitNode(linitial(plan->custom_plans), estate, eflags);
	state->chosen = state->hopeful != NULL && is_affordable(plan, state->hopeful)
						? state->hopeful
						: start_reserve(lsecond(plan->custom_plans), estate, eflags);

	/* A worker may choose otherwise than its leader, who would not know the nodes it reports on. */
	if (!IsParallelWorker())
		node->custom_ps = list_make1(state->chosen);

	/* The rows stay in the child's slots, which may be of several kinds. */
	node->ss.ps.resultopsset = true;
	node->ss.ps.resultopsfixed = false;
}

static TupleTableSlot *
exec_choice(CustomScanState *node)
{
	return ExecProcNode(((ChoiceState *) node)->chosen);
}

static void
rescan_choice(CustomScanState *node)
{
	PlanState *chosen = ((ChoiceState *) node)->chosen;

	if (node->ss.ps.chgParam != NULL)
		UpdateChangedParamSet(chosen, node->ss.ps.chgParam);
	if (chosen->chgParam == NULL)
		ExecReScan(chosen);
}

static void
end_choice(CustomScanState *node)
{
	ChoiceState *state = (ChoiceState *) node;

	if (state->chosen != state->hopeful)
		ExecEndNode(state->chosen);
	ExecEndNode(state->hopeful);
}

static const CustomExecMethods exec_methods = {
	.CustomName = CHOICE_NAME,
	.BeginCustomScan = begin_choice,
	.ExecCustomScan = exec_choice,
	.EndCustomScan = end_choice,
	.ReScanCustomScan = rescan_choice,
};

static Node *
create_choice_state(CustomScan *plan)
{
	CustomScanState *node = (CustomScanState *) newNode(sizeof(ChoiceState), T_CustomScanState);

	node->methods = &exec_methods;
	return (Node *) node;
}

const CustomScanMethods choice_methods = {
	.CustomName = CHOICE_NAME,
	.CreateCustomScanState = create_choice_state,
};
