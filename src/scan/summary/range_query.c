/*
 * range_query.c
 *		What an aggregation can do with the summary of a range, in place of reading it.
 *
 * The planner asks this of a sample of the ranges, and the node of each.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"

#include "scan/aggregator/calls.h"
#include "scan/summary/range_query.h"
#include "scan/summary/keys.h"

static bool
has_totals_for(const IndexedColumn *column, const StateKind *wanted)
{
	const StateKind *kind = column->kind;

	while (kind != NULL && kind != wanted)
		kind = kind->extends;
	return kind != NULL;
}

/* NULL if no summary could serve the call */
static RangeCall *
describe_range_call(const SlotLayout *layout, const Aggref *aggref, ExprContext *context)
{
	const Expr *argument =
		aggref->args != NIL ? linitial_node(TargetEntry, aggref->args)->expr : NULL;
	Aggregator aggregator;
	RangeCall *call;
	bool counts_rows;

	if (!describe_call(aggref, &aggregator) || aggregator.methods->needs == SUMMARY_USELESS ||
		aggregator.nvalues > 1)
		return NULL;
	call = palloc(sizeof(RangeCall));
	call->needs = aggregator.methods->needs;
	call->column = argument != NULL ? indexed_column(layout, argument) : -1;
	call->filter = range_test_create(layout, make_ands_implicit(aggref->aggfilter), NIL, context);

	counts_rows =
		call->needs == SUMMARY_COUNT &&
		(argument == NULL || (IsA(argument, Const) && !((const Const *) argument)->constisnull));
	if (call->column < 0 && !counts_rows)
		return NULL;
	if (call->needs == SUMMARY_TOTALS &&
		!has_totals_for(&layout->columns[call->column], aggregator.kind))
		return NULL;
	return range_test_can_give(call->filter, TRUE_FOR_ALL) ? call : NULL;
}

RangeQuery *
range_query_create(const SlotLayout *layout, List *conditions, List *steps, List *outputs,
				   ExprContext *context)
{
	RangeQuery *query = palloc0(sizeof(RangeQuery));
	ListCell *cell;

	query->layout = layout;
	query->where = range_test_create(layout, conditions, steps, context);
	if (contain_volatile_functions((Node *) conditions))
		return query;
	query->can_skip = range_test_can_give(query->where, TRUE_FOR_NONE);
	query->can_merge = outputs != NIL && range_test_can_give(query->where, TRUE_FOR_ALL);

	foreach (cell, outputs)
	{
		void *output;

		if (IsA(lfirst(cell), Aggref))
		{
			output = describe_range_call(layout, lfirst(cell), context);
			query->calls = lappend(query->calls, output);
		}
		else
		{
			output = range_key_create(layout, lfirst(cell), context);
			query->keys = lappend(query->keys, output);
		}
		query->can_merge &= output != NULL;
	}
	query->key_values = palloc(list_length(query->keys) * sizeof(NullableDatum));
	return query;
}

/* Returns whether the summary has all that the call needs of this range. */
static bool
judge_call(const SlotLayout *layout, RangeCall *call, const Slot *slot)
{
	Verdict verdict = range_test_run(call->filter, slot);
	const SlotColumn *column = call->column >= 0 ? &slot->columns[call->column] : NULL;

	if (column != NULL && column->count == 0)
		verdict = TRUE_FOR_NONE;
	call->takes_rows = verdict == TRUE_FOR_ALL;
	if (!call->takes_rows || column == NULL)
		return verdict != CANNOT_TELL;
	if (call->needs == SUMMARY_BOUNDS_WITHOUT_NAN)
		return representation_of(layout->columns[call->column].type) != AS_FLOAT ||
			   !isnan(column->greatest.real);
	return call->needs != SUMMARY_TOTALS || column->totals_length > 0;
}

RangeUse
range_query_judge(RangeQuery *query, const Slot *slot)
{
	Verdict verdict;
	ListCell *cell;

	if (!query->can_skip && !query->can_merge)
		return RANGE_READ;
	verdict = slot->nrows > 0 ? range_test_run(query->where, slot) : TRUE_FOR_NONE;
	if (verdict == TRUE_FOR_NONE)
		return RANGE_SKIP;
	if (verdict == CANNOT_TELL || !query->can_merge)
		return RANGE_READ;

	foreach (cell, query->calls)
		if (!judge_call(query->layout, lfirst(cell), slot))
			return RANGE_READ;
	foreach (cell, query->keys)
		if (!range_key_value(lfirst(cell), slot, &query->key_values[foreach_current_index(cell)]))
			return RANGE_READ;
	return RANGE_MERGE;
}
