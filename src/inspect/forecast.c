/*
 * forecast.c
 *		What a summary index that does not exist would spare a query, by the table's statistics.
 *
 * The columns are taken to be independent.  That errs towards too many groups, and so towards no
 * advice.
 */
#include "postgres.h"

#include <math.h>

#include "nodes/makefuncs.h"
#include "parser/parsetree.h"

#include "core/kind/registry.h"
#include "inspect/forecast.h"
#include "inspect/statistics.h"

/* Measured: in bytes, an ordinary total with its share of the bounds of a numeric */
#define TOTAL_SIZE 20

/* Ranges differ, so the groups of an average one must leave some of their room free. */
#define USABLE_ROOM 0.75

/* A range has its share of the values if the rows are in order, and one more for each stray row. */
static double
values_in_range(ValueStatistics values, double share, double rows)
{
	return Min(values.count, values.count * share + 1 + values.disorder * rows);
}

static double
label_size(const Design *design, const SlotLayout *layout, int position)
{
	const IndexedColumn *column = &layout->columns[position];
	Expr *expr = position < layout->ncolumns
					 ? in_query(design, list_nth(design->columns, position))
					 : (Expr *) makeVar((int) design->rel->relid, column->attribute, column->type,
										-1, InvalidOid, 0);

	return column->by_value ? 0 : describe_values(design->root, expr, 0).width;
}

static double
group_size(const Design *design, const SlotLayout *layout)
{
	double size = sizeof(uint32);

	for (int i = 0; i < count_columns(layout); i++)
	{
		const IndexedColumn *column = &layout->columns[i];

		size += sizeof(Cell);
		if (column->content == HOLDS_LABELS)
			size += label_size(design, layout, i);
		else if (column->kind != NULL)
			size += TOTAL_SIZE *
					(column->kind == &stats_kind || column->kind == &decimal_stats_kind ? 2 : 1);
	}
	return size;
}

/* How many groups a range of so many pages would have; 0 if they would be too many to keep */
static double
count_groups(const Design *design, const SlotLayout *layout, double npages)
{
	double share = Min(npages / design->rel->pages, 1);
	double room = npages * CONTENTS_SIZE / GROUPS_SHARE;
	double ngroups = 1;
	ListCell *cell;

	foreach (cell, design->columns)
	{
		const DesignColumn *column = lfirst(cell);

		if (column->class == CLASS_GROUP)
			ngroups *= values_in_range(
				describe_values(design->root, in_query(design, column), column->bucket), share,
				design->rel->tuples * share);
	}
	return !layout->has_groups || ngroups * group_size(design, layout) <= room * USABLE_ROOM
			   ? ngroups
			   : 0;
}

/* The last range may be too short to keep its groups.  Any OID will do for the index's. */
Coverage
forecast_coverage(const Design *design, const SlotLayout *layout, const RelOptInfo *rel)
{
	double ngroups = count_groups(design, layout, layout->pages_per_range);
	double last_pages = rel->pages % layout->pages_per_range;
	double wanted = Min(rel->rows / Max(rel->tuples, 1), 1);
	double within_edges = design->nedges > 0 ? wanted : 1;
	double pages_read = (double) design->nedges * layout->pages_per_range +
						(count_groups(design, layout, last_pages) > 0 ? 0 : last_pages);
	PageShares shares = {.read = ngroups > 0 ? Min(pages_read / rel->pages, 1) : 1,
						 .groups_judged = layout->has_groups ? ngroups * within_edges : 0,
						 .summaries_merged = ngroups * wanted};

	Assert(rel->pages > 0);
	shares.merged = (1 - shares.read) * within_edges;
	return (Coverage){planner_rt_fetch(rel->relid, design->root)->relid, true,
					  ceil((double) rel->pages / layout->pages_per_range), shares, NIL};
}
