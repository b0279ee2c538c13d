/*
 * range_query.c
 *		What an aggregation can do with the summaries of a range, in place of reading it.
 *
 * The planner asks this of a sample of the ranges, and the node of each.  A range is first tried
 * as a whole, and then group by group.  It is merged or skipped only if all its groups are.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "utils/memutils.h"

#include "compat.h"
#include "core/kind/registry.h"
#include "scan/aggregator/calls.h"
#include "scan/summary/range_query.h"
#include "summary/decimals.h"

typedef struct RangeCall
{
	SummaryPart needs;
	DecimalPart last_decimal; /* that it needs, of a numeric column */
	int column;				  /* in the index; -1 if the call counts rows */
	bool needs_bytes;		  /* of its cell */
	RangeTest *filter;		  /* or NULL */
} RangeCall;

/* A column may be in the index twice, as a group and with its squares, say. */
static int
find_column_for(const IndexedTable *table, const Aggregator *aggregator, Expr *argument)
{
	int first = indexed_column(table, with_indexed_expressions(table, argument, false));

	if (first < 0 || aggregator->methods->needs == SUMMARY_COUNT)
		return first;
	for (int i = first; i < table->index->layout.ncolumns; i++)
	{
		const IndexedColumn *column = column_at(table, i);

		if (column->attribute == column_at(table, first)->attribute &&
			column->content != HOLDS_LABELS &&
			(aggregator->methods->needs != SUMMARY_TOTALS ||
			 has_totals_for(column, aggregator->kind)))
			return i;
	}
	return -1;
}

/* NULL if no summary could serve the call */
static RangeCall *
describe_range_call(const IndexedTable *table, const Aggref *aggref)
{
	Expr *argument = aggref->args != NIL ? linitial_node(TargetEntry, aggref->args)->expr : NULL;
	Aggregator aggregator;
	RangeCall *call;
	bool counts_rows;

	if (!describe_call(aggref, &aggregator) || aggregator.methods->needs == SUMMARY_USELESS ||
		aggregator.nvalues > 1)
		return NULL;
	call = palloc0(sizeof(RangeCall));
	call->needs = aggregator.methods->needs;
	call->last_decimal = call->needs != SUMMARY_TOTALS			  ? DECIMAL_GREATEST
						 : aggregator.kind == &decimal_stats_kind ? DECIMAL_SQUARES
																  : DECIMAL_SUM;
	call->column = argument != NULL ? find_column_for(table, &aggregator, argument) : -1;

	counts_rows =
		call->needs == SUMMARY_COUNT &&
		(argument == NULL || (IsA(argument, Const) && !((const Const *) argument)->constisnull));
	if (call->column < 0 && !counts_rows)
		return NULL;
	call->needs_bytes =
		call->needs == SUMMARY_TOTALS ||
		(call->needs != SUMMARY_COUNT && column_at(table, call->column)->content == HOLDS_DECIMALS);
	if (aggref->aggfilter == NULL)
		return call;
	call->filter = range_test_create(table, make_ands_implicit(aggref->aggfilter), false);
	return range_test_can_give(call->filter, TRUE_FOR_ALL) ? call : NULL;
}

static void
list_columns(RangeQuery *query)
{
	const SlotLayout *layout = &query->table.index->layout;
	ListCell *cell;

	query->columns = bms_copy(constancy_columns(query->constancy));
	for (int i = -1; (i = bms_next_member(query->columns, i)) >= 0;)
		query->needs_witnesses |= layout->columns[i].attribute >= FIRST_EXPRESSION;
	if (query->needs_witnesses)
		query->columns = bms_add_range(query->columns, layout->ncolumns, count_columns(layout) - 1);
	foreach (cell, query->calls)
	{
		const RangeCall *call = lfirst(cell);

		if (call->column >= 0)
			query->columns = bms_add_member(query->columns, call->column);
		if (call->filter != NULL)
			query->columns = bms_add_members(query->columns, range_test_columns(call->filter));
	}
}

RangeQuery *
range_query_create(IndexedTable table, List *conditions, List *outputs)
{
	RangeQuery *query = palloc0(sizeof(RangeQuery));
	List *alike = NIL;
	ListCell *cell;

	query->table = table;
	query->memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg range", ALLOCSET_DEFAULT_SIZES);
	if (contain_volatile_functions((Node *) conditions))
		return query;
	query->where = range_test_create(&query->table, conditions, true);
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

	/* The node computes these from the table's own columns, so an expression needs witnesses. */
	query->constancy =
		constancy_create(&query->table, with_indexed_expressions(&query->table, alike, true));
	query->can_merge = query->constancy != NULL && !list_member_ptr(query->calls, NULL);
	if (query->can_merge)
		list_columns(query);
	return query;
}

/* The group has some values in the call's column. */
static inline bool
has_what_is_needed(const RangeCall *call, const RangeGroups *groups, uint32 group)
{
	ColumnContent content = groups->layout->columns[call->column].content;

	if (call->needs == SUMMARY_COUNT)
		return true;
	if (content == HOLDS_DECIMALS)
		return decimals_have(cell_bytes(groups, call->column, group), call->last_decimal);
	if (call->needs == SUMMARY_BOUNDS_WITHOUT_NAN)
		return content != HOLDS_FLOATS ||
			   !isnan(cell_of(groups, call->column, group)->greatest.real);
	return call->needs != SUMMARY_TOTALS || cell_length(groups, call->column, group) > 0;
}

/* Returns whether the group's summary serves the call. */
static inline bool
judge_call(const RangeQuery *query, const RangeCall *call, uint32 group, bool *takes_rows)
{
	const RangeGroups *groups = &query->groups;
	Verdict verdict = call->filter != NULL
						  ? range_test_run(call->filter, groups, group, !query->has_joins)
						  : TRUE_FOR_ALL;

	if (call->column >= 0 && cell_of(groups, call->column, group)->count == 0)
		verdict = TRUE_FOR_NONE;
	*takes_rows = verdict != TRUE_FOR_NONE;
	return verdict != CANNOT_TELL &&
		   (!*takes_rows || call->column < 0 || has_what_is_needed(call, groups, group));
}

/* RANGE_MERGE here only means that the conditions leave nothing but whole groups. */
static RangeUse
find_passing(RangeQuery *query)
{
	const RangeGroups *groups = &query->groups;

	query->passing = palloc(groups->count * sizeof(uint32));
	query->npassing = 0;
	for (uint32 group = 0; group < groups->count; group++)
	{
		Verdict verdict = groups->nrows[group] > 0
							  ? range_test_run(query->where, groups, group, true)
							  : TRUE_FOR_NONE;

		CHECK_FOR_INTERRUPTS();
		if (verdict == TRUE_FOR_NONE)
			continue;
		if (verdict == CANNOT_TELL || !query->can_merge)
			return RANGE_READ;
		query->passing[query->npassing++] = group;
	}
	return query->npassing > 0 ? RANGE_MERGE : RANGE_SKIP;
}

static bool
can_merge_passing(RangeQuery *query)
{
	bool *takes_rows = query->takes_rows =
		palloc((Size) query->npassing * list_length(query->calls) * sizeof(bool));

	for (uint32 i = 0; i < query->npassing; i++)
	{
		ListCell *cell;

		CHECK_FOR_INTERRUPTS();
		if (!rows_are_alike(query->constancy, &query->groups, query->passing[i]))
			return false;
		foreach (cell, query->calls)
			if (!judge_call(query, lfirst(cell), query->passing[i], takes_rows++))
				return false;
	}
	return true;
}

RangeUse
judge_whole_range(RangeQuery *query, const Slot *slot)
{
	MemoryContext caller = MemoryContextSwitchTo(query->memory);
	RangeUse use;

	Assert(range_query_has_use(query));
	MemoryContextReset(query->memory);
	range_as_whole(&query->table.index->layout, slot, &query->groups);
	use = find_passing(query);
	if (use == RANGE_MERGE && (query->needs_witnesses || !can_merge_passing(query)))
		use = RANGE_READ;
	MemoryContextSwitchTo(caller);
	return use;
}

/* No group is handed on before all the strips are read; see rule 13 in summary/README.md. */
RangeUse
judge_groups(RangeQuery *query, uint32 range, const Slot *slot)
{
	MemoryContext caller = MemoryContextSwitchTo(query->memory);
	SummaryIndex *index = query->table.index;
	RangeUse use = RANGE_READ;

	range_as_groups(&index->layout, slot, &query->groups);
	if (read_strips(index, range, slot, range_test_columns(query->where), &query->groups))
		use = find_passing(query);
	if (use == RANGE_MERGE && !(read_strips(index, range, slot, query->columns, &query->groups) &&
								can_merge_passing(query)))
		use = RANGE_READ;
	MemoryContextSwitchTo(caller);
	return use;
}

/* The witnesses come first, as an expression must get all its columns from one row. */
int
range_query_source(const RangeQuery *query, AttrNumber attribute)
{
	for (int i = -1; (i = bms_prev_member(query->columns, i)) >= 0;)
		if (column_at(&query->table, i)->attribute == attribute &&
			(column_at(&query->table, i)->role == ROLE_WITNESS ||
			 bms_is_member(i, constancy_columns(query->constancy))))
			return i;
	return -1;
}

RowSummary *
range_query_summarize(const RangeQuery *query, uint32 passing)
{
	const RangeGroups *groups = &query->groups;
	uint32 group = query->passing[passing];
	const bool *takes_rows = query->takes_rows + (Size) passing * list_length(query->calls);
	Size offset = offsetof(RowSummary, calls) + list_length(query->calls) * sizeof(CallSummary);
	Size size = offset;
	RowSummary *summary;
	ListCell *cell;

	foreach (cell, query->calls)
		if (((const RangeCall *) lfirst(cell))->needs_bytes)
			size += cell_length(groups, ((const RangeCall *) lfirst(cell))->column, group);
	summary = palloc(size);
	memset(summary, 0, offsetof(RowSummary, calls));
	SET_VARSIZE(summary, size);

	foreach (cell, query->calls)
	{
		const RangeCall *call = lfirst(cell);
		CallSummary taken = {.count = groups->nrows[group]};

		if (call->column >= 0)
		{
			const Cell *values = cell_of(groups, call->column, group);

			taken = (CallSummary){values->count,
								  Int64GetDatum(values->least.integer),
								  Int64GetDatum(values->greatest.integer),
								  groups->layout->columns[call->column].kind,
								  offset,
								  0};
		}
		if (call->needs_bytes)
		{
			taken.length = cell_length(groups, call->column, group);
			memcpy((char *) summary + offset, cell_bytes(groups, call->column, group).next,
				   taken.length);
			offset += taken.length;
		}
		if (!takes_rows[foreach_current_index(cell)])
			taken.count = 0;
		summary->calls[foreach_current_index(cell)] = taken;
	}
	return summary;
}
