/*
 * constancy.c
 *		Tells from a summary whether its rows are all alike to some expressions.
 *
 * An expression reads the table through parts, each of one column, and it is enough that every
 * part has one value.  That a part agrees at a column's least and greatest value proves nothing:
 * even date_trunc() can go back, where the clocks do.  So we try every value between them that
 * could differ, which for the calendar is one a day.  No row need have such a value, so a part is
 * either the bare column or one that cannot fail.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "scan/expr/calendar.h"
#include "scan/expr/clocks.h"
#include "scan/expr/evaluator.h"
#include "scan/expr/translate.h"
#include "scan/summary/constancy.h"

/* Enough for the days of a year.  Many more would take longer than reading the range. */
#define MAX_STEPS 400

/* Groups may jump about in time.  So beyond a first allowance, each step must be earned by rows. */
#define FREE_STEPS 1000
#define ROWS_PER_STEP 32

typedef struct Part
{
	int column; /* in the index */

	/* If it can be followed from one value of the column to another */
	Evaluator *evaluator;
	Calendar *calendar; /* NULL for a date */

	/* It is known to have this value from first to last.  Ranges mostly come in order of time. */
	NullableDatum value;
	int64 first;
	int64 last;
	int64 credit; /* in rows */
} Part;

struct Constancy
{
	const IndexedTable *table;
	List *parts;
	Bitmapset *columns;
};

/* NULL unless the expression is a function of one time, which we may try on any ordinary one */
static Part *
followable_part(const IndexedTable *table, Expr *expr)
{
	List *columns = !IsA(expr, Var) && !has_too_many_parts(expr) ? distinct_columns(expr) : NIL;
	Part part = {.column =
					 list_length(columns) == 1 ? indexed_column(table, linitial(columns)) : -1};
	Oid type = part.column >= 0 ? column_at(table, part.column)->type : InvalidOid;

	if (type != DATEOID && type != TIMESTAMPOID && type != TIMESTAMPTZOID)
		return NULL;
	expr = fold_scalars(expr, table->context);
	if (!is_safe_to_evaluate(expr, FOR_ORDINARY_TIMES, table->context) ||
		(type != DATEOID && (part.calendar = calendar_for(expr)) == NULL))
		return NULL;
	part.evaluator = evaluator_create(expr, table->context, table->user);
	part.value.isnull = true;
	part.first = PG_INT64_MAX;
	part.credit = FREE_STEPS * ROWS_PER_STEP;
	return memcpy(palloc(sizeof(Part)), &part, sizeof(Part));
}

/*
 * Lists the parts, and returns true at a column of the table that the index lacks.  Numerics count
 * as lacking, as those between equal bounds may still differ in scale.
 */
static bool
find_parts(Node *node, Constancy *constancy)
{
	Part *part;

	if (node == NULL || (IsA(node, Var) && ((Var *) node)->varno != constancy->table->varno))
		return false;
	if (IsA(node, Var))
	{
		part = palloc0(sizeof(Part));
		part->column = indexed_column(constancy->table, (Expr *) node);
	}
	else if (IsA(node, List) || (part = followable_part(constancy->table, (Expr *) node)) == NULL)
		return expression_tree_walker(node, find_parts, constancy);
	constancy->parts = lappend(constancy->parts, part);
	if (part->column < 0 || column_at(constancy->table, part->column)->content == HOLDS_DECIMALS)
		return true;
	constancy->columns = bms_add_member(constancy->columns, part->column);
	return false;
}

Constancy *
constancy_create(const IndexedTable *table, List *exprs)
{
	Constancy *constancy = palloc(sizeof(Constancy));

	*constancy = (Constancy){.table = table};
	return find_parts((Node *) exprs, constancy) ? NULL : constancy;
}

const Bitmapset *
constancy_columns(const Constancy *constancy)
{
	return constancy->columns;
}

static NullableDatum
value_at(Part *part, int64 time)
{
	part->credit -= ROWS_PER_STEP;
	evaluator_set(part->evaluator, 0, (NullableDatum){Int64GetDatum(time), false});
	return evaluator_run(part->evaluator);
}

/* The last time that is sure to give the same value as this one */
static int64
end_of_stretch(const Part *part, int64 time)
{
	return part->calendar != NULL ? calendar_stretch_end(part->calendar, time) : time;
}

static void
start_stretch(Part *part, int64 time)
{
	ColumnType type = part->evaluator->type;
	NullableDatum value = value_at(part, time);
	MemoryContext caller = MemoryContextSwitchTo(GetMemoryChunkContext(part));

	if (!part->value.isnull && !type.by_value)
		pfree(DatumGetPointer(part->value.value));
	if (!value.isnull)
		value.value = datumCopy(value.value, type.by_value, type.length);
	MemoryContextSwitchTo(caller);
	part->value = value;
	part->first = part->calendar != NULL ? calendar_stretch_start(part->calendar, time) : time;
	part->last = end_of_stretch(part, time);
}

static bool
has_same_value_at(Part *part, int64 time)
{
	ColumnType type = part->evaluator->type;
	NullableDatum value = value_at(part, time);

	return value.isnull == part->value.isnull &&
		   (value.isnull ||
			datumIsEqual(value.value, part->value.value, type.by_value, type.length));
}

static bool
is_ordinary(const Part *part, int64 time)
{
	return part->calendar != NULL ? is_ordinary_time(time)
								  : llabs(time) < ORDINARY_TIMES / USECS_PER_DAY;
}

static bool
is_one_between(Part *part, int64 least, int64 greatest)
{
	if (part->evaluator == NULL || !is_ordinary(part, least) || !is_ordinary(part, greatest))
		return false;
	if (part->credit <= 0)
		return least >= part->first && greatest <= part->last;
	if (least < part->first || least > part->last)
		start_stretch(part, least);
	if (greatest > part->last && !has_same_value_at(part, greatest))
		return false;

	for (int step = 0; step < MAX_STEPS && part->last < greatest; step++)
	{
		if (!has_same_value_at(part, part->last + 1))
			return false;
		part->last = end_of_stretch(part, part->last + 1);
	}
	return part->last >= greatest;
}

static inline bool
has_one_value(Part *part, const RangeGroups *groups, uint32 group)
{
	ColumnContent content = groups->layout->columns[part->column].content;
	const Cell *cell = cell_of(groups, part->column, group);

	part->credit += groups->nrows[group];
	if (cell->count < groups->nrows[group])
		return cell->count == 0;
	if (content == HOLDS_LABELS)
		return !groups->is_whole;

	/* The first row decides whether a key is -0 or 0, and a summary's row may come out of turn. */
	if (content == HOLDS_FLOATS && cell->least.real == 0)
		return false;
	return cell->least.integer == cell->greatest.integer ||
		   is_one_between(part, cell->least.integer, cell->greatest.integer);
}

bool
rows_are_alike(Constancy *constancy, const RangeGroups *groups, uint32 group)
{
	ListCell *cell;

	foreach (cell, constancy->parts)
		if (!has_one_value(lfirst(cell), groups, group))
			return false;
	return true;
}
