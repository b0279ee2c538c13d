/*
 * sets.c
 *		Runs an ExactGroupingSets node.
 */
#include "postgres.h"

#include "executor/executor.h"

#include "scan/exec/sets.h"

static void
begin_sets(CustomScanState *node, EState *estate, int eflags)
{
	outerPlanState(node) = ExecInitNode(outerPlan(node->ss.ps.plan), estate, eflags);
}

static TupleTableSlot *
exec_sets(CustomScanState *node)
{
	PlanState *plan = &node->ss.ps;
	TupleTableSlot *row = ExecProcNode(outerPlanState(node));

	if (TupIsNull(row))
		return NULL;
	row = ExecCopySlot(node->ss.ss_ScanTupleSlot, row);
	if (plan->ps_ProjInfo == NULL)
		return row;
	ResetExprContext(plan->ps_ExprContext);
	plan->ps_ExprContext->ecxt_scantuple = row;
	return ExecProject(plan->ps_ProjInfo);
}

static void
rescan_sets(CustomScanState *node)
{
	if (outerPlanState(node)->chgParam == NULL)
		ExecReScan(outerPlanState(node));
}

static void
end_sets(CustomScanState *node)
{
	ExecEndNode(outerPlanState(node));
}

static const CustomExecMethods exec_methods = {
	.CustomName = GROUPING_SETS_NAME,
	.BeginCustomScan = begin_sets,
	.ExecCustomScan = exec_sets,
	.EndCustomScan = end_sets,
	.ReScanCustomScan = rescan_sets,
};

static Node *
create_sets_state(CustomScan *plan)
{
	CustomScanState *node = makeNode(CustomScanState);

	node->methods = &exec_methods;
	return (Node *) node;
}

const CustomScanMethods grouping_sets_methods = {
	.CustomName = GROUPING_SETS_NAME,
	.CreateCustomScanState = create_sets_state,
};
