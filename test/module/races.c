/* Holds a backend at a chosen moment, for as long as another session has advisory lock 1. */
#include "postgres.h"

#include "access/table.h"
#include "access/visibilitymap.h"
#include "storage/bufmgr.h"
#include "utils/builtins.h"

typedef void (*RaceHook)(const char *place, uint32 range);

static NameData chosen_place;
static uint32 chosen_range;

static void
wait_for_lock(void)
{
	DirectFunctionCall1(pg_advisory_lock_shared_int8, Int64GetDatum(1));
	DirectFunctionCall1(pg_advisory_unlock_shared_int8, Int64GetDatum(1));
}

static void
pause_if_chosen(const char *place, uint32 range)
{
	if (range == chosen_range && strcmp(place, NameStr(chosen_place)) == 0)
		wait_for_lock();
}

/* Takes the name of one of treduce's race points, and the number of a range. */
PG_FUNCTION_INFO_V1(neighbour_pause_at);
Datum
neighbour_pause_at(PG_FUNCTION_ARGS)
{
	RaceHook *hook = load_external_function("$libdir/treduce", "treduce_race_hook", true, NULL);

	chosen_place = *PG_GETARG_NAME(0);
	chosen_range = PG_GETARG_UINT32(1);
	*hook = pause_if_chosen;
	PG_RETURN_VOID();
}

/* A writer then stops just before it clears a bit of the table's visibility map. */
PG_FUNCTION_INFO_V1(neighbour_hold_map);
Datum
neighbour_hold_map(PG_FUNCTION_ARGS)
{
	Relation table = table_open(PG_GETARG_OID(0), AccessShareLock);
	Buffer map = InvalidBuffer;

	visibilitymap_pin(table, 0, &map);
	LockBuffer(map, BUFFER_LOCK_SHARE);
	wait_for_lock();
	UnlockReleaseBuffer(map);
	table_close(table, AccessShareLock);
	PG_RETURN_VOID();
}
