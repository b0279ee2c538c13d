/* A library that does what other extensions do to a backend. */
#include "postgres.h"

#include "access/tableam.h"
#include "catalog/objectaccess.h"
#include "executor/executor.h"
#include "fmgr.h"

#include "common/float_modes.h"
#include "neighbour.h"

PG_MODULE_MAGIC;

void
_PG_init(void)
{
	kept_rows_install();
	grouping_install();
}

/* Takes a FloatMode, and returns whether this processor has it. */
PG_FUNCTION_INFO_V1(neighbour_set_float_mode);
Datum
neighbour_set_float_mode(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(set_float_mode((FloatMode) PG_GETARG_INT32(0)));
}

/* Whether any library has asked to see the calls of functions or the runs of statements */
PG_FUNCTION_INFO_V1(neighbour_sees_hooks);
Datum
neighbour_sees_hooks(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(needs_fmgr_hook != NULL || fmgr_hook != NULL || object_access_hook != NULL ||
				   ExecutorStart_hook != NULL || ExecutorRun_hook != NULL);
}

/* A table access method that is not the heap's, though it is a copy */
PG_FUNCTION_INFO_V1(neighbour_table_handler);
Datum
neighbour_table_handler(PG_FUNCTION_ARGS)
{
	static TableAmRoutine copy;

	copy = *GetHeapamTableAmRoutine();
	PG_RETURN_POINTER(&copy);
}
