/*
 * aggregator.c
 *		Picks the rows that count for an aggregate call, and hands them to its methods.
 */
#include "postgres.h"

#include "scan/aggregator/aggregator.h"

/* Whether every row of the batch counts for the call */
static bool
all_rows_count(const Aggregator *aggregator)
{
	for (int i = 0; i < aggregator->nvalues; i++)
		if (aggregator->values[i]->column->has_nulls)
			return false;
	return aggregator->filter == NULL;
}

/* Copies the rows that count, and with them their groups unless that is NULL; returns how many. */
static pg_attribute_always_inline int
copy_counted(const Aggregator *aggregator, const uint16 *rows, char *const *groups, int count,
			 uint16 *counted_rows, char **counted_groups)
{
	static const bool no_nulls[BATCH_ROWS];
	const bool *nulls[MAX_INPUTS] = {no_nulls, no_nulls};
	const Column *filter = aggregator->filter != NULL ? aggregator->filter->column : NULL;
	int kept = 0;

	for (int i = 0; i < aggregator->nvalues; i++)
		nulls[i] = aggregator->values[i]->column->isnull;
	for (int i = 0; i < count; i++)
	{
		int row = counted_rows[kept] = rows[i];

		if (groups != NULL)
			counted_groups[kept] = groups[i];
		kept += (filter == NULL || column_is_true(filter, row)) & !(nulls[0][row] | nulls[1][row]);
	}
	return kept;
}

void
aggregator_add_run(const Aggregator *aggregator, char *states, const uint16 *rows, int count,
				   const Allocator *allocator)
{
	uint16 counted[BATCH_ROWS];

	if (!all_rows_count(aggregator))
	{
		count = copy_counted(aggregator, rows, NULL, count, counted, NULL);
		rows = counted;
	}
	if (count > 0)
		aggregator->methods->add_run(aggregator, states + aggregator->offset, rows, count,
									 allocator);
}

void
aggregator_add_scattered(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
						 int count, const Allocator *allocator)
{
	uint16 counted[BATCH_ROWS];
	char *counted_groups[BATCH_ROWS];

	if (!all_rows_count(aggregator))
	{
		count = copy_counted(aggregator, rows, groups, count, counted, counted_groups);
		rows = counted;
		groups = counted_groups;
	}
	if (count > 0)
		aggregator->methods->add_scattered(aggregator, groups, rows, count, allocator);
}
