/*
 * treduce.c
 *		Module set-up: settings and hooks.
 */
#include "postgres.h"

#include "fmgr.h"
#include "utils/guc.h"

#include "compat.h"
#include "core/kernel.h"
#include "scan/scan.h"

PG_MODULE_MAGIC;

static bool enable_simd = true;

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
	DefineCustomBoolVariable(
		"treduce.enable_simd", "Enables the kernels that are specific to this kind of CPU.", NULL,
		&enable_simd, true, PGC_USERSET, GUC_EXPLAIN, NULL, assign_enable_simd, NULL);
	MarkGUCPrefixReserved("treduce");

	block_scan_install();
}

/*
 * The planner support function of our transition functions.  It answers no
 * request: the planner's asking loads this library, in time for the hooks to
 * see a connection's first query.
 */
PG_FUNCTION_INFO_V1(treduce_load_support);
Datum
treduce_load_support(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(NULL);
}
