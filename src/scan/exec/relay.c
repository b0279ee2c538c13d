/*
 * relay.c
 *		Runs a node that only passes rows on.
 */
#include "postgres.h"

#include "executor/executor.h"

#include "scan/exec/relay.h"

static void
begin_relay(CustomScanState *node, EState *estate, int eflags)
{
	outerPlanState(node) = ExecInitNode(outerPlan(node->ss.ps.plan), estate, eflags);
	Assert(list_length(node->ss.ps.plan->targetlist) ==
		   list_length(outerPlan(node->ss.ps.plan)->targetlist));

	/* The rows stay in the child's slots, which may be of several kinds. */
	node->ss.ps.resultopsset = true;
	node->ss.ps.resultopsfixed = false;
}

/*
 * Our own projection goes unused.  It was made by matching expressions, and so takes a key
 * that is NULL in a grouping set for a constant, or for another column with the same expression.
 */
static TupleTableSlot *
exec_relay(CustomScanState *node)
{
	return ExecProcNode(outerPlanState(node));
}

static void
rescan_relay(CustomScanState *node)
{
	if (outerPlanState(node)->chgParam == NULL)
		ExecReScan(outerPlanState(node));
}

static void
end_relay(CustomScanState *node)
{
	ExecEndNode(outerPlanState(node));
}

static const CustomExecMethods exec_methods = {
	.BeginCustomScan = begin_relay,
	.ExecCustomScan = exec_relay,
	.EndCustomScan = end_relay,
	.ReScanCustomScan = rescan_relay,
};

static Node *
create_relay_state(CustomScan *plan)
{
	CustomScanState *node = makeNode(CustomScanState);
	CustomExecMethods *methods = palloc(sizeof(CustomExecMethods));

	*methods = exec_methods;
	methods->CustomName = plan->methods->CustomName;
	node->methods = methods;
	return (Node *) node;
}

const CustomScanMethods grouping_sets_methods = {
	.CustomName = GROUPING_SETS_NAME,
	.CreateCustomScanState = create_relay_state,
};

const CustomScanMethods shards_methods = {
	.CustomName = SHARDS_NAME,
	.CreateCustomScanState = create_relay_state,
};
