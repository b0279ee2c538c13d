/*
 * keys.c
 *		Tells from a range's summary whether a key has one value for all its rows.
 *
 * That a key agrees at a column's least and greatest value proves nothing: even
 * date_trunc() can go back, where the clocks do.  So we try every value between
 * them that could differ, which for a key of the calendar is one a day.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/datum.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "scan/expr/calendar.h"
#include "scan/expr/purity.h"
#include "scan/summary/keys.h"

/* Enough for the days of a year.  Many more would take longer than reading the range. */
#define MAX_STEPS 400

struct RangeKey
{
	Probe *probe;
	int column; /* in the index; -1 for a constant */
	int16 length;
	bool by_value;
	bool is_float;

	/* What lets it be followed from one value of the column to another, if anything does */
	Calendar *calendar;
	bool is_of_date;
	bool never_falls;

	/* It is known to have this value from first to last.  Ranges mostly come in order of time. */
	NullableDatum value;
	int64 first;
	int64 last;
};

static bool
is_date_bin(const Expr *expr)
{
	const FuncExpr *call = (const FuncExpr *) expr;

	return IsA(expr, FuncExpr) &&
		   (call->funcid == F_DATE_BIN_INTERVAL_TIMESTAMP_TIMESTAMP ||
			call->funcid == F_DATE_BIN_INTERVAL_TIMESTAMPTZ_TIMESTAMPTZ) &&
		   IsA(lsecond(call->args), Var) &&
		   list_length(pull_var_clause((Node *) call->args, 0)) == 1;
}

static void
forget_stretch(RangeKey *key)
{
	key->first = PG_INT64_MAX;
	key->last = PG_INT64_MIN;
}

RangeKey *
range_key_create(const SlotLayout *layout, Expr *expr, ExprContext *context)
{
	List *columns = list_union(NIL, pull_var_clause((Node *) expr, 0));
	int column = columns != NIL ? indexed_column(layout, linitial(columns)) : -1;
	Oid type = column >= 0 ? layout->columns[column].type : InvalidOid;
	RangeKey *key;

	if (list_length(columns) > 1 || (columns != NIL && column < 0) || !only_computes(expr))
		return NULL;
	key = palloc0(sizeof(RangeKey));
	key->probe = probe_create(expr, NULL, context);
	key->column = column;
	get_typlenbyval(exprType((Node *) expr), &key->length, &key->by_value);
	if (type == TIMESTAMPOID || type == TIMESTAMPTZOID)
		key->calendar = calendar_for(expr);
	key->is_float = representation_of(getBaseType(exprType((Node *) expr))) == AS_FLOAT;
	key->is_of_date = type == DATEOID;
	key->never_falls = is_date_bin(expr);
	key->value.isnull = true;
	forget_stretch(key);
	return key;
}

/* The last value of the column that is sure to give the same key as this one */
static int64
end_of_stretch(RangeKey *key, int64 value)
{
	return key->calendar != NULL ? calendar_stretch_end(key->calendar, value) : value;
}

static bool
take_value_at(RangeKey *key, NullableDatum column)
{
	NullableDatum value;
	MemoryContext caller;

	forget_stretch(key);
	if (!probe_evaluate(key->probe, column, &value))
		return false;
	caller = MemoryContextSwitchTo(GetMemoryChunkContext(key));
	if (!key->value.isnull && !key->by_value)
		pfree(DatumGetPointer(key->value.value));
	if (!value.isnull)
		value.value = datumCopy(value.value, key->by_value, key->length);
	key->value = value;
	MemoryContextSwitchTo(caller);
	return true;
}

static bool
has_same_value_at(RangeKey *key, int64 column)
{
	NullableDatum value;

	return probe_evaluate(key->probe, (NullableDatum){Int64GetDatum(column), false}, &value) &&
		   value.isnull == key->value.isnull &&
		   (value.isnull ||
			datumIsEqual(value.value, key->value.value, key->by_value, key->length));
}

static bool
is_one_between(RangeKey *key, int64 least, int64 greatest)
{
	if (least < key->first || least > key->last)
	{
		if (!take_value_at(key, (NullableDatum){Int64GetDatum(least), false}))
			return false;
		key->first = least;
		key->last = end_of_stretch(key, least);
	}
	if (greatest > key->last && !has_same_value_at(key, greatest))
		return false;
	if (key->never_falls)
		key->last = Max(key->last, greatest);

	for (int step = 0; step < MAX_STEPS && key->last < greatest; step++)
	{
		if (!has_same_value_at(key, key->last + 1))
			return false;
		key->last = end_of_stretch(key, key->last + 1);
	}
	return key->last >= greatest;
}

static bool
is_one_in(RangeKey *key, const Slot *slot)
{
	const SlotColumn *column = key->column >= 0 ? &slot->columns[key->column] : NULL;

	if (column == NULL || column->count == 0)
		return take_value_at(key, (NullableDatum){0, true});
	if (column->count < slot->nrows)
		return false;
	if (column->least.integer != column->greatest.integer && key->calendar == NULL &&
		!key->is_of_date && !key->never_falls)
		return false;
	return is_one_between(key, column->least.integer, column->greatest.integer);
}

bool
range_key_value(RangeKey *key, const Slot *slot, NullableDatum *value)
{
	bool is_one = is_one_in(key, slot);

	*value = key->value;

	/* The first row decides whether a group is -0 or 0, and it may still wait in a batch. */
	return is_one && !(key->is_float && !value->isnull && DatumGetFloat8(value->value) == 0);
}
