/*
 * summarized.c
 *		Adds the summary of many rows to the states of their group.
 */
#include "postgres.h"

#include "aggregate/boxed.h"
#include "core/kind/integers.h"
#include "scan/aggregator/summarized.h"

void
add_summary(const List *aggregators, char *states, const RowSummary *summary,
			const Allocator *allocator)
{
	ListCell *cell;

	foreach (cell, aggregators)
	{
		const Aggregator *aggregator = lfirst(cell);
		const CallSummary *call = &summary->calls[foreach_current_index(cell)];
		SummarizedRows rows = {call->count, call->least, call->greatest, call->kind,
							   reader_over((const char *) summary + call->offset, call->length)};

		if (rows.count > 0)
			aggregator->methods->add_summarized(aggregator, states + aggregator->offset, &rows,
												allocator);
	}
}

/* The encoding of a stats state begins with that of its sum state. */
void
merge_summarized(const StateKind *kind, State *state, const SummarizedRows *rows,
				 const Allocator *allocator)
{
	Reader reader = rows->bytes;

	Assert(rows->kind == kind || rows->kind->extends == kind);
	if (kind == &integer_sum_kind)
	{
		IntegerFold sum = {0};

		state_decode(kind, &sum.state, &reader, allocator);
		check_status(state_merge(kind, state, &sum.state, allocator));
	}
	else
		check_status(kind->stored->merge_encoded(kind, state, &reader, allocator));
	if (unlikely(reader.problem != NULL))
		ereport(ERROR, errcode(ERRCODE_INDEX_CORRUPTED), errmsg("a summary index is damaged"),
				errdetail_internal("%s", reader.problem));
}

void
read_summarized_decimals(const SummarizedRows *rows, DecimalPart last, Scaled *parts)
{
	IntegerFold sum = {0};

	if (rows->kind != &integer_sum_kind)
	{
		decimals_read(rows->bytes, last, parts);
		return;
	}
	Assert(last == DECIMAL_SUM);
	merge_summarized(rows->kind, &sum.state, rows, NULL);
	parts[DECIMAL_SUM] = (Scaled){.coefficient = sum.value};
}
