/*
 * treduce.c
 *		Module set-up: settings and hooks.
 */
#include "postgres.h"

#include "fmgr.h"
#include "nodes/supportnodes.h"
#include "utils/guc.h"

#include "compat.h"
#include "internals.h"
#include "aggregate/setting.h"
#include "core/kernel/kernel.h"
#include "core/kind/registry.h"
#include "rewrite/hook.h"
#include "rewrite/vectors.h"
#include "scan/plan/growth.h"
#include "scan/plan/plan.h"
#include "shard/pushdown.h"
#include "summary/handler.h"
#include "summary/trust.h"
#include "tree/forest.h"

PG_MODULE_MAGIC;

static bool enable_simd = true;
static char *replacement_status;

static void
assign_enable_simd(bool enable, void *extra)
{
	kernel_use_simd(enable);
}

void
_PG_init(void)
{
	DefineCustomBoolVariable("treduce.enable_block_scan",
							 "Enables the planner's use of ExactBlockAgg plans.", NULL,
							 &enable_block_scan, true, PGC_USERSET, GUC_EXPLAIN, NULL, NULL, NULL);
	DefineCustomBoolVariable("treduce.enable_summaries", "Enables the use of summary indexes.",
							 NULL, &enable_summaries, true, PGC_USERSET, GUC_EXPLAIN, NULL, NULL,
							 NULL);
	DefineCustomBoolVariable(
		"treduce.enable_simd", "Enables the kernels that are specific to this kind of CPU.", NULL,
		&enable_simd, true, PGC_USERSET, GUC_EXPLAIN, NULL, assign_enable_simd, NULL);
	DefineCustomBoolVariable(
		"treduce.replace_builtins", "Plans each built-in float aggregate as its exact twin.", NULL,
		&replace_builtins, false, PGC_USERSET, GUC_EXPLAIN, NULL, assign_replace_builtins, NULL);
	DefineCustomStringVariable(
		"treduce.replacement_status",
		"Shows whether built-in aggregates are being replaced and, if not, why.", NULL,
		&replacement_status, "", PGC_INTERNAL, GUC_NOT_IN_SAMPLE | GUC_DISALLOW_IN_FILE, NULL, NULL,
		show_replacement_status);
	DefineCustomIntVariable("treduce.tree_state_limit",
							"Sets the most memory that one state of tree_reduce may hold.", NULL,
							&tree_state_limit, DEFAULT_TREE_STATE_LIMIT, 1, MAX_KILOBYTES,
							PGC_USERSET, GUC_UNIT_KB, NULL, NULL, NULL);
	MarkGUCPrefixReserved("treduce");

#define REGISTER_KIND(number, tag, kind) kind_register(&(kind));
	SERVER_KINDS(REGISTER_KIND)
	summary_install();
	block_scan_install();
	rewrite_install();
}

/*
 * The planner support function of our transition functions.  It answers no
 * request.  Its purpose is to make the planner load this library, early enough
 * for the hooks to see a connection's first query.
 *
 * The planner asks what a transition costs just before it adds up the sizes of
 * the states and looks for paths.  No hook comes as early, so this is also the
 * place to prepare a query that has one of our aggregates.
 */
PG_FUNCTION_INFO_V1(treduce_load_support);
Datum
treduce_load_support(PG_FUNCTION_ARGS)
{
	Node *request = (Node *) PG_GETARG_POINTER(0);
	PlannerInfo *root =
		IsA(request, SupportRequestCost) ? ((SupportRequestCost *) request)->root : NULL;

	if (root != NULL)
	{
		estimate_vector_states(root);
		estimate_growing_states(root, ((SupportRequestCost *) request)->funcid);
		supervise_pushdown(root);
	}
	PG_RETURN_POINTER(NULL);
}
