/*
 * aggregator.c
 *		Picks the rows that count for an aggregate call, and hands them to its methods.
 */
#include "postgres.h"

#include "scan/exec/aggregator.h"

/* Lists the positions of the rows that count; false, having listed nothing, if all do. */
static bool
find_counted_rows(const CallInputs *inputs, const uint16 *rows, int count, Selection *positions)
{
	static const bool no_nulls[BATCH_ROWS];
	const bool *nulls[MAX_INPUTS] = {no_nulls, no_nulls};
	bool filtered = inputs->conditions != NIL;
	bool any_nulls = false;
	int kept = 0;

	for (int i = 0; i < inputs->nvalues; i++)
	{
		nulls[i] = inputs->values[i]->column->isnull;
		any_nulls |= inputs->values[i]->column->has_nulls;
	}
	if (!filtered && !any_nulls)
		return false;

	for (int i = 0; i < count; i++)
	{
		positions->rows[kept] = (uint16) i;
		kept += (!filtered || inputs->accepted[rows[i]]) & !(nulls[0][rows[i]] | nulls[1][rows[i]]);
	}
	positions->count = kept;
	return true;
}

void
aggregator_add_run(const Aggregator *aggregator, char *states, const uint16 *rows, int count,
				   const Allocator *allocator)
{
	Selection counted;

	if (find_counted_rows(aggregator->inputs, rows, count, &counted))
	{
		for (int i = 0; i < counted.count; i++)
			counted.rows[i] = rows[counted.rows[i]];
		rows = counted.rows;
		count = counted.count;
	}
	if (count > 0)
		aggregator->methods->add_run(aggregator, states + aggregator->offset, rows, count,
									 allocator);
}

void
aggregator_add_scattered(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
						 int count, const Allocator *allocator)
{
	Selection counted;
	char *counted_groups[BATCH_ROWS];

	if (find_counted_rows(aggregator->inputs, rows, count, &counted))
	{
		for (int i = 0; i < counted.count; i++)
		{
			counted_groups[i] = groups[counted.rows[i]];
			counted.rows[i] = rows[counted.rows[i]];
		}
		groups = counted_groups;
		rows = counted.rows;
		count = counted.count;
	}
	if (count > 0)
		aggregator->methods->add_scattered(aggregator, groups, rows, count, allocator);
}
