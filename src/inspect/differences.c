/*
 * differences.c
 *		Matches the rows of two results of one query, and measures how their floats differ.
 *
 * Both are sorted and then merged, twice.  The first merge pairs the rows that agree in every
 * column, and the second pairs the rest by the columns that are not floats.  Rows that agree in all
 * of those are paired in the order of their floats.  A float may be a key too, as in a histogram,
 *and then it has the same values in both results.  So such floats are sorted by first.
 */
#include "postgres.h"

#include <math.h>

#include "catalog/pg_collation_d.h"
#include "catalog/pg_operator_d.h"
#include "catalog/pg_type_d.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/float.h"
#include "utils/lsyscache.h"
#include "utils/tuplesort.h"
#include "utils/typcache.h"

#include "inspect/differences.h"

typedef struct Ordering
{
	TupleDesc columns; /* as they are sorted: one whose type has no order has become text */
	int nkeys;		   /* the first so many of the sorted columns match the rows */
	int count;
	AttrNumber numbers[MaxTupleAttributeNumber];
	Oid operators[MaxTupleAttributeNumber];
	Oid collations[MaxTupleAttributeNumber];
	bool nulls_first[MaxTupleAttributeNumber];
} Ordering;

/* The rows of one result in that order */
typedef struct SortedRows
{
	Tuplesortstate *sort;
	TupleTableSlot *row; /* empty after the last */
} SortedRows;

static bool
read_float(TupleTableSlot *row, const ColumnDifference *column, double *value)
{
	bool isnull;
	Datum datum = slot_getattr(row, column->number, &isnull);

	if (!isnull)
		*value = column->is_real ? DatumGetFloat4(datum) : DatumGetFloat8(datum);
	return !isnull;
}

/* For each float column, a hash of its values that does not depend on their order */
static uint64 *
hash_floats(ResultRows result, const List *floats)
{
	TupleTableSlot *row = MakeSingleTupleTableSlot(result.columns, &TTSOpsMinimalTuple);
	uint64 *hashes = palloc0(list_length(floats) * sizeof(uint64));
	ListCell *cell;
	double value;

	while (tuplestore_gettupleslot(result.rows, true, false, row))
	{
		CHECK_FOR_INTERRUPTS();
		foreach (cell, floats)
			if (read_float(row, lfirst(cell), &value))
				hashes[foreach_current_index(cell)] += DatumGetUInt64(DirectFunctionCall2(
					hashfloat8extended, Float8GetDatum(value), Int64GetDatum(0)));
	}
	ExecDropSingleTupleTableSlot(row);
	return hashes;
}

/* Whether a record can be sorted shows only in its values. */
static void
sort_by(Ordering *ordering, AttrNumber number)
{
	Form_pg_attribute column = TupleDescAttr(ordering->columns, number - 1);
	Oid less = lookup_type_cache(column->atttypid, TYPECACHE_LT_OPR)->lt_opr;

	if (!OidIsValid(less) || get_typtype(column->atttypid) == TYPTYPE_PSEUDO)
	{
		TupleDescInitEntry(ordering->columns, number, NULL, TEXTOID, -1, 0);
		TupleDescInitEntryCollation(ordering->columns, number, C_COLLATION_OID);
		less = TextLessOperator;
	}
	ordering->numbers[ordering->count] = number;
	ordering->operators[ordering->count] = less;
	ordering->collations[ordering->count++] =
		OidIsValid(column->attcollation) ? column->attcollation : C_COLLATION_OID;
}

static List *
list_floats(TupleDesc columns)
{
	List *floats = NIL;

	for (int i = 0; i < columns->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(columns, i);
		Oid type = getBaseType(column->atttypid);
		ColumnDifference *difference;

		if (type != FLOAT8OID && type != FLOAT4OID)
			continue;
		difference = palloc(sizeof(ColumnDifference));
		*difference = (ColumnDifference){.name = NameStr(column->attname),
										 .number = column->attnum,
										 .is_real = type == FLOAT4OID};
		floats = lappend(floats, difference);
	}
	return floats;
}

static Ordering *
choose_ordering(ResultRows first, ResultRows second, const List *floats)
{
	const uint64 *hashes[] = {hash_floats(first, floats), hash_floats(second, floats)};
	Ordering *ordering = palloc0(sizeof(Ordering));
	Bitmapset *keys = bms_add_range(NULL, 1, first.columns->natts);
	List *steady = NIL;
	List *changing = NIL;
	ListCell *cell;

	foreach (cell, floats)
	{
		int i = foreach_current_index(cell);
		AttrNumber number = ((const ColumnDifference *) lfirst(cell))->number;
		List **list = hashes[0][i] == hashes[1][i] ? &steady : &changing;

		*list = lappend_int(*list, number);
		keys = bms_del_member(keys, number);
	}

	ordering->columns = CreateTupleDescCopy(first.columns);
	for (int number = -1; (number = bms_next_member(keys, number)) >= 0;)
		sort_by(ordering, (AttrNumber) number);
	ordering->nkeys = ordering->count;
	foreach (cell, list_concat(steady, changing))
		sort_by(ordering, (AttrNumber) lfirst_int(cell));
	return ordering;
}

static void
convert_row(TupleTableSlot *from, TupleTableSlot *to)
{
	slot_getallattrs(from);
	ExecClearTuple(to);
	for (int i = 0; i < from->tts_nvalid; i++)
	{
		Oid type = TupleDescAttr(from->tts_tupleDescriptor, i)->atttypid;
		Oid output;
		bool is_varlena;

		to->tts_isnull[i] = from->tts_isnull[i];
		to->tts_values[i] = from->tts_values[i];
		if (to->tts_isnull[i] || type == TupleDescAttr(to->tts_tupleDescriptor, i)->atttypid)
			continue;
		getTypeOutputInfo(type, &output, &is_varlena);
		to->tts_values[i] = CStringGetTextDatum(OidOutputFunctionCall(output, from->tts_values[i]));
	}
	ExecStoreVirtualTuple(to);
}

static void
advance(SortedRows *rows)
{
	(void) tuplesort_gettupleslot(rows->sort, true, false, rows->row, NULL);
}

static SortedRows
begin_sort(Ordering *ordering)
{
	return (SortedRows){tuplesort_begin_heap(ordering->columns, ordering->count, ordering->numbers,
											 ordering->operators, ordering->collations,
											 ordering->nulls_first, work_mem, NULL, TUPLESORT_NONE),
						MakeSingleTupleTableSlot(ordering->columns, &TTSOpsMinimalTuple)};
}

static SortedRows
sort_result(ResultRows result, Ordering *ordering, MemoryContext row_memory)
{
	TupleTableSlot *original = MakeSingleTupleTableSlot(result.columns, &TTSOpsMinimalTuple);
	TupleTableSlot *converted = MakeSingleTupleTableSlot(ordering->columns, &TTSOpsVirtual);
	SortedRows rows = begin_sort(ordering);

	tuplestore_rescan(result.rows);
	while (tuplestore_gettupleslot(result.rows, true, false, original))
	{
		MemoryContext caller = MemoryContextSwitchTo(row_memory);

		CHECK_FOR_INTERRUPTS();
		convert_row(original, converted);
		MemoryContextSwitchTo(caller);
		tuplesort_puttupleslot(rows.sort, converted);
		MemoryContextReset(row_memory);
	}
	return rows;
}

static SortSupport
prepare_keys(const Ordering *ordering)
{
	SortSupport keys = palloc0(ordering->count * sizeof(SortSupportData));

	for (int i = 0; i < ordering->count; i++)
	{
		keys[i] = (SortSupportData){.ssup_cxt = CurrentMemoryContext,
									.ssup_collation = ordering->collations[i],
									.ssup_attno = ordering->numbers[i]};
		PrepareSortSupportFromOrderingOp(ordering->operators[i], &keys[i]);
	}
	return keys;
}

/* An empty slot, which ends the rows, comes after any row. */
static int
compare_keys(SortSupport keys, int nkeys, TupleTableSlot *first, TupleTableSlot *second)
{
	int order = 0;

	if (TupIsNull(first) || TupIsNull(second))
		return TupIsNull(first) ? 1 : -1;
	slot_getallattrs(first);
	slot_getallattrs(second);
	for (int i = 0; i < nkeys && order == 0; i++)
	{
		int at = keys[i].ssup_attno - 1;

		order = ApplySortComparator(first->tts_values[at], first->tts_isnull[at],
									second->tts_values[at], second->tts_isnull[at], &keys[i]);
	}
	return order;
}

/* As in SQL, a NaN equals a NaN.  fmax() passes over the NaN that any other pair with one gives. */
static void
compare_floats(ColumnDifference *column, TupleTableSlot *first, TupleTableSlot *second)
{
	double a = 0;
	double b = 0;
	int nvalues = read_float(first, column, &a) + read_float(second, column, &b);

	if (nvalues != 1 && float8_eq(a, b))
		column->equal_rows++;
	else if (nvalues == 2)
		column->largest_error = fmax(column->largest_error, fabs(a - b));
}

/*
 * Compares the rows that agree in the first so many sorted columns.  The others take the place of
 * all the rows, for the next merge.
 */
static void
merge_rows(SortedRows *rows, Ordering *ordering, int nkeys, Differences *differences,
		   MemoryContext row_memory)
{
	SortSupport keys = prepare_keys(ordering);
	SortedRows unmatched[] = {begin_sort(ordering), begin_sort(ordering)};

	for (int side = 0; side < 2; side++)
	{
		tuplesort_performsort(rows[side].sort);
		advance(&rows[side]);
	}
	while (!TupIsNull(rows[0].row) || !TupIsNull(rows[1].row))
	{
		MemoryContext caller = MemoryContextSwitchTo(row_memory);
		int order = compare_keys(keys, nkeys, rows[0].row, rows[1].row);
		int earlier = order > 0;
		ListCell *cell;

		CHECK_FOR_INTERRUPTS();
		MemoryContextSwitchTo(caller);
		MemoryContextReset(row_memory);
		if (order != 0)
			tuplesort_puttupleslot(unmatched[earlier].sort, rows[earlier].row);
		else
		{
			differences->total_rows -= 1;
			differences->unmatched_rows -= 2;
			foreach (cell, differences->columns)
				compare_floats(lfirst(cell), rows[0].row, rows[1].row);
			advance(&rows[1]);
		}
		advance(&rows[earlier]);
	}
	for (int side = 0; side < 2; side++)
	{
		tuplesort_end(rows[side].sort);
		rows[side] = unmatched[side];
	}
}

Differences
find_differences(ResultRows first, ResultRows second)
{
	int64 nrows = tuplestore_tuple_count(first.rows) + tuplestore_tuple_count(second.rows);
	Differences differences = {nrows, nrows, list_floats(first.columns)};
	MemoryContext row_memory =
		AllocSetContextCreate(CurrentMemoryContext, "treduce_compare row", ALLOCSET_DEFAULT_SIZES);
	Ordering *ordering;
	SortedRows rows[2];

	if (differences.columns == NIL)
		return differences;
	ordering = choose_ordering(first, second, differences.columns);
	rows[0] = sort_result(first, ordering, row_memory);
	rows[1] = sort_result(second, ordering, row_memory);
	merge_rows(rows, ordering, ordering->count, &differences, row_memory);
	merge_rows(rows, ordering, ordering->nkeys, &differences, row_memory);
	tuplesort_end(rows[0].sort);
	tuplesort_end(rows[1].sort);
	return differences;
}
