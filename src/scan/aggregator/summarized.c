/*
 * summarized.c
 *		Adds the summary of many rows to the states of their group.
 */
#include "postgres.h"

#include "aggregate/boxed.h"
#include "scan/aggregator/summarized.h"

static const State *
decode_totals(const RowSummary *summary, const CallSummary *call)
{
	const BoxedState *boxed =
		boxed_deserialize((const char *) summary + call->totals_offset, call->totals_length,
						  (Origin){any_kind, ERRCODE_INDEX_CORRUPTED, NULL});

	require_kind(boxed->kind, call->kind);
	return &boxed->state;
}

/* Neighbouring calls often read one column, whose totals are then decoded once. */
void
add_summary(const List *aggregators, char *states, const RowSummary *summary,
			const Allocator *allocator)
{
	const State *totals = NULL;
	uint32 decoded = 0;
	ListCell *cell;

	foreach (cell, aggregators)
	{
		const Aggregator *aggregator = lfirst(cell);
		const CallSummary *call = &summary->calls[foreach_current_index(cell)];

		if (call->count == 0)
			continue;
		if (call->kind != NULL && call->totals_offset != decoded)
		{
			totals = decode_totals(summary, call);
			decoded = call->totals_offset;
		}
		aggregator->methods->add_summarized(
			aggregator, states + aggregator->offset,
			&(SummarizedRows){call->count, call->least, call->greatest, totals}, allocator);
	}
}
