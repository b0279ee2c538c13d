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
	Assert(list_length(node->ss.ps.plan->targetlist) ==
		   list_length(outerPlan(node->ss.ps.plan)->targetlist));
}

/*
 * Our own projection goes unused.  It was made by matching expressions, and so takes a key
 * that is NULL in this set for a constant, or for another column with the same expression.
 */
static TupleTableSlot *
exec_sets(CustomScanState *node)
{
	return ExecProcNode(outerPlanState(node));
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
