/*
 * states.c
 *		The states of a group, one for each call: where they lie, and how rows get into them.
 */
#include "postgres.h"

#include "aggregate/boxed.h"
#include "scan/aggregator/by_function.h"
#include "scan/exec/states.h"

/* With this few groups, it pays to sort a batch by group and use the kernel. */
#define FEW_GROUPS 24

/* The states of so many groups of the longest numerics take a few megabytes. */
#define DECIMAL_GROUPS_AT_ONCE 32

/* What a FILTER guards runs on rows of its own, and so shares nothing. */
Size
compile_calls(const List *aggregators, const List *calls, List **shared)
{
	Size state_size = 0;
	ListCell *cell;

	foreach (cell, aggregators)
	{
		Aggregator *aggregator = lfirst(cell);
		const Aggref *call = list_nth(calls, foreach_current_index(cell));

		if (call->aggfilter != NULL)
			aggregator->filter = expression_create(call->aggfilter, shared);
		for (int i = 0; i < aggregator->nvalues; i++)
			aggregator->values[i] = expression_create_as(
				list_nth_node(TargetEntry, call->args, i)->expr, aggregator->methods->takes_scaled,
				call->aggfilter == NULL ? shared : NULL);
		aggregator->offset = state_size;
		state_size += MAXALIGN(aggregator->state_size);
	}
	return state_size;
}

/* The state of arrays, or of long numerics, may be large from its first row on. */
uint32
most_groups_at_once(const List *aggregators)
{
	uint32 most = BATCH_ROWS;
	ListCell *cell;

	foreach (cell, aggregators)
	{
		const AggregatorMethods *methods = ((const Aggregator *) lfirst(cell))->methods;

		if (methods == &internal_methods)
			return 1;
		if (methods->takes_scaled)
			most = DECIMAL_GROUPS_AT_ONCE;
	}
	return most;
}

void
evaluate_arguments(const List *aggregators, const Selection *rows, Evaluation *evaluation)
{
	ListCell *cell;

	foreach (cell, aggregators)
	{
		const Aggregator *aggregator = lfirst(cell);
		Selection accepted;

		if (aggregator->filter != NULL)
		{
			select_same(&accepted, rows);
			select_true(&accepted, expression_run(aggregator->filter, rows, evaluation));
		}
		for (int i = 0; i < aggregator->nvalues; i++)
			expression_run(aggregator->values[i], aggregator->filter != NULL ? &accepted : rows,
						   evaluation);
	}
}

static void
add_run(const List *aggregators, const GroupTable *table, uint32 group, const uint16 *rows,
		int count)
{
	Allocator allocator = context_allocator(groups_memory(table));
	ListCell *cell;

	foreach (cell, aggregators)
		aggregator_add_run(lfirst(cell), group_states(table, group), rows, count, &allocator);
}

static void
add_by_group(const List *aggregators, const GroupTable *table, const Assignment *assignment,
			 const uint16 *rows, int count)
{
	uint16 runs[FEW_GROUPS][BATCH_ROWS];
	int lengths[FEW_GROUPS] = {0};

	for (int i = 0; i < count; i++)
	{
		uint8 number = assignment->numbers[rows[i]];

		Assert(number < FEW_GROUPS);
		runs[number][lengths[number]++] = rows[i];
	}
	for (uint32 group = 0; group < FEW_GROUPS; group++)
		if (lengths[group] > 0)
			add_run(aggregators, table, group, runs[group], lengths[group]);
}

static void
add_scattered(const List *aggregators, const GroupTable *table, const Assignment *assignment,
			  const uint16 *rows, int count)
{
	Allocator allocator = context_allocator(groups_memory(table));
	char *gathered[BATCH_ROWS];
	char *const *states = assignment->states + rows[0];
	ListCell *cell;

	if (rows[count - 1] - rows[0] != count - 1)
	{
		for (int i = 0; i < count; i++)
			gathered[i] = assignment->states[rows[i]];
		states = gathered;
	}
	foreach (cell, aggregators)
		aggregator_add_scattered(lfirst(cell), states, rows, count, &allocator);
}

void
add_to_groups(const List *aggregators, const GroupTable *table, const Assignment *assignment,
			  const Selection *rows)
{
	if (rows->count == 0)
		return;
	if (groups_count(table) == 1)
		add_run(aggregators, table, 0, rows->rows, rows->count);
	else if (groups_count(table) <= FEW_GROUPS)
		add_by_group(aggregators, table, assignment, rows->rows, rows->count);
	else
		add_scattered(aggregators, table, assignment, rows->rows, rows->count);
}
