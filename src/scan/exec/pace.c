/*
 * pace.c
 *		Decides at run time what to do with more groups than were expected.
 *
 * If every key is new, no work on groups pays, and we do the least.  But keys that
 * come round in a long cycle start out just the same.  So we keep a sample of the
 * keys that have gone, and change our mind when those come back.
 */
#include "postgres.h"

#include "scan/exec/pace.h"

/* So many groups are enough to judge by, and so many fit the cache. */
#define WATCHED_GROUPS 32768
#define PASSED_GROUPS 2048

/* Keys seem unique if there is less than one repeat for so many groups. */
#define GROUPS_PER_REPEAT 256

/* One hash in 2^10 is sampled.  The set takes 64 kB, and fills up only past 100 million keys. */
#define SAMPLE_BITS 10
#define SEEN_BITS 19

/* Keys have come back if a quarter of so many samples were seen before. */
#define SAMPLES_TO_JUDGE 32

/* Measured: a flush beats setting rows aside if it has this many rows for each group. */
#define ROWS_WORTH_A_FLUSH 12

static void
judge(Pacer *pacer, int64 ngroups)
{
	Assert(pacer->pace == PACE_WATCH && pacer->nrows >= ngroups);
	pacer->pace = (pacer->nrows - ngroups) * GROUPS_PER_REPEAT < ngroups ? PACE_PASS : PACE_HOLD;
}

bool
pacer_wants_flush(Pacer *pacer, const GroupTable *table)
{
	if (pacer->pace == PACE_WATCH && groups_count(table) >= WATCHED_GROUPS)
		judge(pacer, groups_count(table));
	return pacer->pace == PACE_PASS && groups_count(table) >= PASSED_GROUPS;
}

static void
sample_hash(uint32 hash, void *context)
{
	Pacer *pacer = context;
	int place = (int) (hash % (1 << SEEN_BITS));

	pacer->nrepeated += bms_is_member(place, pacer->seen);
	pacer->seen = bms_add_member(pacer->seen, place);
	if (++pacer->nsampled < SAMPLES_TO_JUDGE)
		return;
	if (pacer->nrepeated >= SAMPLES_TO_JUDGE / 4)
		pacer->pace = PACE_HOLD;
	pacer->nsampled = pacer->nrepeated = 0;
}

bool
pacer_note_flush(Pacer *pacer, const GroupTable *table)
{
	if (pacer->pace == PACE_WATCH)
		judge(pacer, groups_count(table));
	if (pacer->pace == PACE_HOLD)
		return pacer->nrows < ROWS_WORTH_A_FLUSH * (int64) groups_count(table);
	groups_visit_hashes(table, PG_UINT32_MAX >> SAMPLE_BITS, sample_hash, pacer);
	return false;
}

void
pacer_restart(Pacer *pacer)
{
	bms_free(pacer->seen);
	*pacer = (Pacer){0};
}
