/*
 * lookup.c
 *		The forms that call the executor, and remember its results where they can.
 *
 * The columns that reports filter and group by have few distinct values.  So the
 * executor evaluates an expression of one column once for each, and a hash table answers
 * for the other rows.  That needs no knowledge of types, operators or collations.
 */
#include "postgres.h"

#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "compat.h"
#include "scan/expr/calendar.h"
#include "scan/expr/evaluator.h"
#include "scan/expr/lookup.h"
#include "scan/expr/prepared.h"

#define INITIAL_ENTRIES 32

/* A larger table would miss the cache, and so be no faster than the executor. */
#define MAX_TABLE_BYTES (4 * 1024 * 1024)

/* A table is kept this sparse, as each collision costs a mispredicted branch. */
#define SLOTS_PER_ENTRY 4

/* If a table fills up with fewer hits than entries, we do without for so many times its rows. */
#define REST_FACTOR 16

typedef struct Entry
{
	ShortKey key;
	Datum value;
	bool isnull;
	char status;
} Entry;

#define SH_PREFIX results
#define SH_ELEMENT_TYPE Entry
#define SH_KEY_TYPE ShortKey
#define SH_KEY key
#define SH_HASH_KEY(table, key) short_key_hash(key)
#define SH_EQUAL(table, a, b) short_keys_equal(a, b)
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

/* It passes from one partition's form to the next; see prepared.h. */
typedef struct Lookup
{
	Evaluator *evaluator;
	bool outlasts_rescans;
	ColumnType input; /* if it has one column */
	Size produced;	  /* bytes of results, in the current run */

	/* What is remembered */
	MemoryContext memory;
	uint32 nrescans;
	Calendar *calendar;
	results_hash *results; /* NULL before the first */
	Entry of_null;		   /* the result for NULL, or the only one if there is no column */
	bool knows_null;
	int64 nrows; /* that have asked the table */
	int64 rest;	 /* rows for which the table is not to be asked */
} Lookup;

static void
forget(Lookup *lookup, const Evaluation *evaluation)
{
	MemoryContextReset(lookup->memory);
	lookup->nrescans = evaluation->nrescans;
	lookup->results = NULL;
	lookup->knows_null = false;
	lookup->nrows = 0;
}

static Lookup *
create_lookup(const BatchExpr *self, const Evaluation *evaluation)
{
	MemoryContext caller = MemoryContextSwitchTo(evaluation->lasting_memory);
	Lookup *lookup = palloc0(sizeof(Lookup));

	lookup->evaluator = evaluator_create(self->expr, evaluation->context, evaluation->user);
	lookup->outlasts_rescans = outlasts_rescans(self->expr);
	if (self->operands != NIL)
		lookup->input = ((BatchExpr *) linitial(self->operands))->type;
	lookup->memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg lookup", ALLOCSET_SMALL_SIZES);
	lookup->nrescans = evaluation->nrescans;
	MemoryContextSwitchTo(caller);
	return lookup;
}

/*
 * Without its columns, the expression is the same for every partition.  Leaves with different ones
 * must not pile up their results, so a new lookup empties those that are idle.
 */
static Lookup *
start_lookup(BatchExpr *self, Evaluation *evaluation)
{
	void **known = claim_prepared(self, with_numbered_inputs(self->expr), evaluation);
	ListCell *cell;

	if (*known != NULL)
		return *known;
	foreach (cell, idle_prepared(self, evaluation))
		forget(lfirst(cell), evaluation);
	return *known = create_lookup(self, evaluation);
}

static Lookup *
ready_lookup(BatchExpr *self, Evaluation *evaluation)
{
	Lookup *lookup = self->private_data;

	if (lookup == NULL)
		lookup = self->private_data = start_lookup(self, evaluation);
	lookup->produced = 0;
	if (lookup->nrescans != evaluation->nrescans && !lookup->outlasts_rescans)
		forget(lookup, evaluation);
	return lookup;
}

/* The inputs have been set.  A result that is passed by reference is copied into memory. */
static inline Entry
evaluate(const BatchExpr *self, int row, MemoryContext memory, Evaluation *evaluation)
{
	Lookup *lookup = self->private_data;
	NullableDatum result = evaluator_run(lookup->evaluator);

	if (!result.isnull && !self->type.by_value)
	{
		MemoryContext caller = MemoryContextSwitchTo(memory);

		result.value = datumCopy(result.value, false, self->type.length);
		MemoryContextSwitchTo(caller);
		lookup->produced += datumGetSize(result.value, false, self->type.length);
		if (lookup->produced > memory_allowed(evaluation))
			slice_cut(evaluation, row + 1);
	}
	return (Entry){.value = result.value, .isnull = result.isnull};
}

static Entry
evaluate_one(const BatchExpr *self, const Column *input, int row, MemoryContext memory,
			 Evaluation *evaluation)
{
	evaluator_set(((Lookup *) self->private_data)->evaluator, 0,
				  (NullableDatum){input->values[row], input->isnull[row]});
	return evaluate(self, row, memory, evaluation);
}

/* The table is only ever emptied here, as the column may point into its memory. */
static void
ready_table(const BatchExpr *self, Lookup *lookup, const Evaluation *evaluation)
{
	if (lookup->results != NULL &&
		lookup->memory->mem_allocated > Min(memory_allowed(evaluation), MAX_TABLE_BYTES))
	{
		if (lookup->nrows < 2 * (int64) lookup->results->members)
			lookup->rest = REST_FACTOR * lookup->nrows;
		forget(lookup, evaluation);
	}
	if (lookup->results == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(lookup->memory);

		lookup->results = results_create(lookup->memory, INITIAL_ENTRIES, NULL);
		lookup->calendar = calendar_for(fold_scalars(self->expr, evaluation->context));
		MemoryContextSwitchTo(caller);
	}
}

/* A short varlena's header, which has its length, is part of the key. */
static pg_attribute_always_inline bool
key_of(const Lookup *lookup, Datum value, ShortKey *key)
{
	const char *bytes = DatumGetPointer(value);

	if (lookup->calendar != NULL)
		return calendar_key(lookup->calendar, DatumGetTimestamp(value), key);
	if (lookup->input.by_value)
	{
		*key = (ShortKey){value, 0};
		return true;
	}
	if (lookup->input.length > 0)
		return short_key_of_bytes(bytes, lookup->input.length, key);
	return lookup->input.length == -1 && VARATT_IS_SHORT(bytes) && !VARATT_IS_EXTERNAL(bytes) &&
		   short_key_of_bytes(bytes, VARSIZE_SHORT(bytes), key);
}

static pg_noinline const Entry *
remember(const BatchExpr *self, ShortKey key, const Column *input, int row, Evaluation *evaluation)
{
	Lookup *lookup = self->private_data;
	Entry result = evaluate_one(self, input, row, lookup->memory, evaluation);
	Entry *entry;
	bool found;

	if (lookup->results->members >= lookup->results->size / SLOTS_PER_ENTRY)
		results_grow(lookup->results, 2 * lookup->results->size);
	entry = results_insert(lookup->results, key, &found);
	Assert(!found);
	entry->value = result.value;
	entry->isnull = result.isnull;
	return entry;
}

const Column *
run_lookup(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *input = run_operand(self, 0, rows, evaluation);
	Lookup *lookup = ready_lookup(self, evaluation);
	Column *column = self->column;
	bool has_nulls = false;
	bool rests;

	ready_table(self, lookup, evaluation);
	rests = lookup->rest > 0;
	if (rests)
		lookup->rest -= rows->count;
	else
		lookup->nrows += rows->count;

	column_clear_nulls(column);
	for (const uint16 *row = rows->rows;
		 row < rows->rows + rows->count && *row < evaluation->end_row; row++)
	{
		Datum value = input->values[*row];
		const Entry *entry;
		Entry fresh;
		ShortKey key;

		if (input->isnull[*row])
		{
			if (!lookup->knows_null)
				lookup->of_null = evaluate_one(self, input, *row, lookup->memory, evaluation);
			lookup->knows_null = true;
			entry = &lookup->of_null;
		}
		else if (!rests && key_of(lookup, value, &key))
		{
			entry = results_lookup(lookup->results, key);
			if (unlikely(entry == NULL))
				entry = remember(self, key, input, *row, evaluation);
		}
		else
		{
			fresh = evaluate_one(self, input, *row, evaluation->memory, evaluation);
			entry = &fresh;
		}
		column->values[*row] = entry->value;
		column->isnull[*row] = entry->isnull;
		has_nulls |= entry->isnull;
	}
	column->has_nulls = has_nulls;
	return column;
}

const Column *
run_scalar(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	Lookup *lookup = ready_lookup(self, evaluation);

	if (!lookup->knows_null)
	{
		lookup->of_null = evaluate(self, evaluation->nrows, lookup->memory, evaluation);
		lookup->knows_null = true;
		self->nfilled = 0;
	}
	return fill_constant(self, (NullableDatum){lookup->of_null.value, lookup->of_null.isnull},
						 evaluation->nrows);
}

const Column *
run_by_row(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	Evaluator *evaluator = ready_lookup(self, evaluation)->evaluator;
	const Column **columns = evaluation->batch->columns;
	Column *column = self->column;

	column_clear_nulls(column);
	for (const uint16 *row = rows->rows;
		 row < rows->rows + rows->count && *row < evaluation->end_row; row++)
	{
		Entry result;
		ListCell *cell;

		foreach (cell, self->operands)
		{
			const Column *input = columns[((Var *) ((BatchExpr *) lfirst(cell))->expr)->varattno];

			evaluator_set(evaluator, foreach_current_index(cell),
						  (NullableDatum){input->values[*row], input->isnull[*row]});
		}
		result = evaluate(self, *row, evaluation->memory, evaluation);
		column->values[*row] = result.value;
		column->isnull[*row] = result.isnull;
		column->has_nulls |= result.isnull;
	}
	return column;
}
