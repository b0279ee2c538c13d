/*
 * range_query.c
 *		What an aggregation can do with the summary of a range, in place of reading it.
 *
 * The planner asks this of a sample of the ranges, and the node of each.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"

#include "compat.h"
#include "scan/aggregator/calls.h"
#include "scan/summary/range_query.h"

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
describe_range_call(const IndexedTable *table, const Aggref *aggref)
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
	call->column = argument != NULL ? indexed_column(table, argument) : -1;
	call->filter = range_test_create(table, make_ands_implicit(aggref->aggfilter), false);

	counts_rows =
		call->needs == SUMMARY_COUNT &&
		(argument == NULL || (IsA(argument, Const) && !((const Const *) argument)->constisnull));
	if (call->column < 0 && !counts_rows)
		return NULL;
	if (call->needs == SUMMARY_TOTALS &&
		!has_totals_for(&table->layout->columns[call->column], aggregator.kind))
		return NULL;
	return range_test_can_give(call->filter, TRUE_FOR_ALL) ? call : NULL;
}

RangeQuery *
range_query_create(IndexedTable table, List *conditions, List *outputs)
{
	RangeQuery *query = palloc0(sizeof(RangeQuery));
	List *alike = NIL;
	ListCell *cell;

	query->table = table;
	query->where = range_test_create(&query->table, conditions, true);
	if (contain_volatile_functions((Node *) conditions))
		return query;
	query->can_skip = range_test_can_give(query->where, TRUE_FOR_NONE);
	if (outputs == NIL || !range_test_can_give(query->where, TRUE_FOR_ALL))
		return query;

	foreach (cell, outputs)
		if (!IsA(lfirst(cell), Aggref))
			alike = lappend(alike, lfirst(cell));
		else
			query->calls = lappend(query->calls, describe_range_call(&query->table, lfirst(cell)));
	foreach (cell, pull_var_clause((Node *) alike, 0))
		query->has_joins |= lfirst_node(Var, cell)->varno != table.varno;
	query->constancy = constancy_create(&query->table, alike);
	query->can_merge = query->constancy != NULL && !list_member_ptr(query->calls, NULL);
	return query;
}

/* Returns whether the summary has all that the call needs of this range. */
static bool
judge_call(const SlotLayout *layout, RangeCall *call, const Slot *slot, bool is_reached)
{
	Verdict verdict = range_test_run(call->filter, slot, is_reached);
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
	bool is_running = query->table.context->ecxt_estate != NULL;
	Verdict verdict;
	ListCell *cell;

	if (!query->can_skip && !query->can_merge)
		return RANGE_READ;
	verdict = slot->nrows > 0 ? range_test_run(query->where, slot, true) : TRUE_FOR_NONE;
	if (verdict == TRUE_FOR_NONE)
		return RANGE_SKIP;
	if (verdict == CANNOT_TELL || !query->can_merge)
		return RANGE_READ;

	foreach (cell, query->calls)
		if (!judge_call(query->table.layout, lfirst(cell), slot, is_running && !query->has_joins))
			return RANGE_READ;
	return rows_are_alike(query->constancy, slot) ? RANGE_MERGE : RANGE_READ;
}

RowSummary *
range_query_summarize(const RangeQuery *query, const Slot *slot)
{
	const SlotLayout *layout = query->table.layout;
	Size slot_offset =
		offsetof(RowSummary, calls) + list_length(query->calls) * sizeof(CallSummary);
	RowSummary *summary = palloc0(slot_offset + layout->size);
	ListCell *cell;

	SET_VARSIZE(summary, slot_offset + layout->size);
	memcpy((char *) summary + slot_offset, slot, layout->size);
	foreach (cell, query->calls)
	{
		const RangeCall *call = lfirst(cell);
		CallSummary *taken = &summary->calls[foreach_current_index(cell)];
		const SlotColumn *column = call->column >= 0 ? &slot->columns[call->column] : NULL;

		if (call->takes_rows && column == NULL)
			taken->count = slot->nrows;
		else if (call->takes_rows)
			*taken = (CallSummary){
				column->count,
				Int64GetDatum(column->least.integer),
				Int64GetDatum(column->greatest.integer),
				call->needs == SUMMARY_TOTALS ? layout->columns[call->column].kind : NULL,
				slot_offset + column->totals_offset,
				column->totals_length};
	}
	return summary;
}
