/*
 * grouping.c
 *		The last stage: takes the batches of a source into groups and their states.
 *
 * A row whose group finds no room is spilled as a hash aggregate would spill it: with its keys,
 * and with the columns that the calls read.  Its arguments are evaluated when it comes back.
 * If the rows are sorted, all the groups before it are complete, so the pass just ends there.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"

#include "aggregate/boxed.h"
#include "scan/aggregator/summarized.h"
#include "scan/exec/grouping.h"
#include "scan/exec/states.h"
#include "scan/source/spill.h"

/* So many more parts are made than would just fit, as they come out uneven. */
#define SPARE_PARTS 1.3

/* Sorted rows need no large table, so theirs stays in the cache. */
#define SORTED_TABLE_SIZE (256 * 1024)

struct Grouping
{
	GroupingParts parts;
	List *values; /* of Expression */
	KeySet *keys;
	List *passengers;
	Bitmapset *columns; /* all that are read of the input */
	GroupTable *table;
	Allocator allocator;
	Assignment assignment;
	uint32 most_at_once; /* new groups, before the memory is looked at again */

	/* A spilled row has the input's columns, and after those the values that are computed. */
	Batch to_spill;
	ColumnType *spilled_types;
	Bitmapset *spilled_columns;
	int *value_columns; /* the number of each value there */

	int next_row; /* in the batch of the source; -1 if that has been used up */
	bool has_read_input;
	Spill *spill; /* NULL while no rows are set aside */
};

static void
lay_out_spill(Grouping *grouping, Bitmapset *call_columns)
{
	int ninputs = grouping->parts.input->batch.ncolumns;
	ListCell *cell;

	grouping->to_spill = batch_create(ninputs + list_length(grouping->values));
	grouping->spilled_types = palloc((grouping->to_spill.ncolumns + 1) * sizeof(ColumnType));
	memcpy(grouping->spilled_types, grouping->parts.types, (ninputs + 1) * sizeof(ColumnType));
	grouping->spilled_columns = call_columns;
	grouping->value_columns = palloc(list_length(grouping->values) * sizeof(int));
	foreach (cell, grouping->values)
	{
		const Expression *value = lfirst(cell);
		int number = batch_expr_column(value->form);

		if (number < 0)
		{
			number = ninputs + 1 + foreach_current_index(cell);
			grouping->spilled_types[number] = value->type;
		}
		grouping->value_columns[foreach_current_index(cell)] = number;
		grouping->spilled_columns = bms_add_member(grouping->spilled_columns, number);
	}
}

Grouping *
grouping_create(const GroupingParts *parts)
{
	Grouping *grouping = palloc0(sizeof(Grouping));
	Bitmapset *call_columns = columns_of(parts->calls);
	List *shared = NIL;
	Size state_size;
	ListCell *cell;

	grouping->parts = *parts;
	grouping->next_row = -1;
	grouping->most_at_once = most_groups_at_once(parts->aggregators);
	grouping->keys = key_set_create(list_length(parts->operators));
	foreach (cell, parts->values)
	{
		Expression *value = expression_create(lfirst(cell), &shared);
		int position = foreach_current_index(cell);

		grouping->values = lappend(grouping->values, value);
		if (position < list_length(parts->operators))
			key_set_add(grouping->keys, value->type, list_nth_oid(parts->operators, position),
						exprCollation(lfirst(cell)));
		else
		{
			grouping->passengers = lappend(grouping->passengers, palloc(sizeof(Passenger)));
			((Passenger *) llast(grouping->passengers))->type = value->type;
		}
	}

	if (parts->has_summaries)
		call_columns = bms_add_member(call_columns, SUMMARY_COLUMN);
	grouping->columns = bms_union(call_columns, columns_of(parts->values));
	state_size = compile_calls(parts->aggregators, parts->calls, &shared);
	grouping->table =
		groups_create(grouping->keys, grouping->passengers, state_size, parts->other_memory,
					  parts->is_sorted ? SORTED_TABLE_SIZE : SIZE_MAX);
	groups_expect_growth(grouping->table, parts->growth);
	grouping->allocator = context_allocator(groups_memory(grouping->table));
	lay_out_spill(grouping, call_columns);
	return grouping;
}

static void
find_values(Grouping *grouping, const Batch *batch, const Selection *rows)
{
	ListCell *cell;

	foreach (cell, grouping->values)
	{
		Expression *value = lfirst(cell);
		int position = foreach_current_index(cell);

		/* A row that comes back from the spill brings its values with it. */
		if (grouping->has_read_input)
			value->column = batch->columns[grouping->value_columns[position]];
		else
			expression_run(value, rows, grouping->parts.evaluation);
		if (position < grouping->keys->nkeys)
			grouping->keys->keys[position].column = value->column;
		else
			((Passenger *) list_nth(grouping->passengers, position - grouping->keys->nkeys))
				->column = value->column;
	}
}

/* At worst each row has a group of its own, and each part as many as the table has now. */
static void
ready_spill(Grouping *grouping, const Batch *batch)
{
	ListCell *cell;

	if (grouping->spill == NULL)
		grouping->spill = spill_create(grouping->to_spill.ncolumns, grouping->spilled_types,
									   grouping->spilled_columns);
	if (!spill_is_divided(grouping->spill))
		spill_divide(grouping->spill,
					 SPARE_PARTS *
						 (grouping->has_read_input ? (double) spill_count_rows(grouping->spill)
												   : grouping->parts.expected_rows) /
						 groups_count(grouping->table));

	memcpy(grouping->to_spill.columns, batch->columns, (batch->ncolumns + 1) * sizeof(Column *));
	foreach (cell, grouping->values)
		grouping->to_spill.columns[grouping->value_columns[foreach_current_index(cell)]] =
			((Expression *) lfirst(cell))->column;
}

/* Whether some rows may be other than ordinary ones that have a group */
static bool
may_have_exceptions(const Grouping *grouping, const Batch *batch)
{
	return groups_are_full(grouping->table) || batch->columns[SUMMARY_COLUMN] != null_column();
}

/* Spills the rows that have no group, adds the summaries, and leaves the others selected. */
static void
settle_exceptions(Grouping *grouping, const Batch *batch, Selection *rows)
{
	const Column *summaries = batch->columns[SUMMARY_COLUMN];
	bool is_ready = false;
	int kept = 0;

	for (int i = 0; i < rows->count; i++)
	{
		uint16 row = rows->rows[i];
		char *states = grouping->keys->nkeys > 0 ? grouping->assignment.states[row]
												 : group_states(grouping->table, 0);

		if (states == NULL)
		{
			if (!is_ready)
				ready_spill(grouping, batch);
			is_ready = true;
			spill_write(grouping->spill, &grouping->to_spill, row,
						grouping->assignment.hashes[row]);
		}
		else if (!summaries->isnull[row])
		{
			MemoryContext caller = MemoryContextSwitchTo(grouping->parts.evaluation->memory);

			add_summary(grouping->parts.aggregators, states,
						(const RowSummary *) DatumGetPointer(summaries->values[row]),
						&grouping->allocator);
			MemoryContextSwitchTo(caller);
		}
		else
			rows->rows[kept++] = row;
	}
	rows->count = kept;
}

/* Leaves the ordinary rows that have a group, or may yet get one. */
static void
select_for_arguments(const Grouping *grouping, const Batch *batch, Selection *rows)
{
	bool has_room = !groups_are_full(grouping->table);
	int kept = 0;

	for (int i = 0; i < rows->count; i++)
	{
		uint16 row = rows->rows[kept] = rows->rows[i];

		kept += batch->columns[SUMMARY_COLUMN]->isnull[row] &
				(has_room | (grouping->assignment.states[row] != NULL));
	}
	rows->count = kept;
}

static int
first_without_group(const Grouping *grouping, int first, int end)
{
	while (first < end && grouping->assignment.states[first] != NULL)
		first++;
	return first;
}

/*
 * Moves next_row past the slice.  Returns false if the pass has ended within it.
 *
 * The arguments are evaluated before any group is added, as they may cut the slice short, and no
 * group may be left without its rows.  New groups then come a few at a time, each time followed by
 * their rows, so that the table learns how large their states are before it takes more.
 */
static bool
take_slice(Grouping *grouping, const Batch *batch)
{
	Evaluation *evaluation = grouping->parts.evaluation;
	int first = grouping->next_row;
	int slice_stop;
	Selection rows;

	slice_begin(evaluation, batch, first, &rows);
	find_values(grouping, batch, &rows);
	slice_cut(evaluation,
			  groups_find(grouping->table, first, evaluation->end_row, &grouping->assignment));
	select_before(&rows, evaluation->end_row);
	if (may_have_exceptions(grouping, batch))
		select_for_arguments(grouping, batch, &rows);
	evaluate_arguments(grouping->parts.aggregators, &rows, evaluation);

	for (slice_stop = slice_end(evaluation); first < slice_stop; first = grouping->next_row)
	{
		int end = groups_admit(grouping->table, first, slice_stop, grouping->most_at_once,
							   &grouping->assignment);

		grouping->next_row = grouping->parts.is_sorted && groups_are_full(grouping->table)
								 ? first_without_group(grouping, first, end)
								 : end;
		select_span(&rows, first, grouping->next_row);
		if (may_have_exceptions(grouping, batch))
			settle_exceptions(grouping, batch, &rows);
		add_to_groups(grouping->parts.aggregators, grouping->table, &grouping->assignment, &rows);
		if (grouping->next_row < end)
			return false;
	}
	return true;
}

/* Returns whether the pass has come to the end of the source. */
static bool
take_batches(Grouping *grouping, Source *source, const Bitmapset *columns)
{
	/* A pass over sorted rows starts in the batch where the last one ended. */
	while (grouping->next_row >= 0 || source_next(source))
	{
		grouping->next_row = Max(grouping->next_row, 0);
		source_read(source, columns);
		while (grouping->next_row < source->batch.nrows)
			if (!take_slice(grouping, &source->batch))
				return false;
		grouping->next_row = -1;
	}
	return true;
}

static bool
make_pass(Grouping *grouping, Source *source, const Bitmapset *columns)
{
	NodeCounts *counts = grouping->parts.counts;
	bool has_ended = take_batches(grouping, source, columns);

	counts->memory_bytes = Max(counts->memory_bytes, (int64) groups_size(grouping->table));
	if (grouping->spill != NULL)
		counts->disk_kilobytes = Max(counts->disk_kilobytes, spill_kilobytes(grouping->spill));
	return has_ended;
}

static void
drop_spill(Grouping *grouping)
{
	if (grouping->spill != NULL)
		spill_free(grouping->spill);
	grouping->spill = NULL;
}

const GroupTable *
grouping_next_pass(Grouping *grouping)
{
	groups_clear(grouping->table);
	if (!grouping->has_read_input && make_pass(grouping, grouping->parts.input, grouping->columns))
	{
		source_reset(grouping->parts.input);
		grouping->has_read_input = true;
	}
	while (groups_count(grouping->table) == 0)
	{
		Source *part = grouping->spill != NULL ? spill_next_part(grouping->spill) : NULL;

		if (part == NULL)
		{
			drop_spill(grouping);
			return NULL;
		}
		make_pass(grouping, part, grouping->spilled_columns);
		grouping->parts.counts->spilled_batches += groups_count(grouping->table) > 0;
	}
	return grouping->table;
}

/* PostgreSQL too keeps only the groups that it has hashed. */
bool
grouping_has_all(const Grouping *grouping)
{
	return grouping->keys->nkeys > 0 && !grouping->parts.is_sorted && grouping->spill == NULL;
}

void
grouping_reset(Grouping *grouping)
{
	source_reset(grouping->parts.input);
	groups_clear(grouping->table);
	drop_spill(grouping);
	grouping->has_read_input = false;
	grouping->next_row = -1;
}
