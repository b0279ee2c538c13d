/*
 * lookup.c
 *		Expressions of one column, or of none, whose results are remembered.
 *
 * The columns that reports filter and group by have few distinct values.  So the
 * executor evaluates such an expression once for each, and a hash table answers
 * for the other rows.  That needs no knowledge of types, operators or collations.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "nodes/nodeFuncs.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "compat.h"
#include "scan/expr/calendar.h"
#include "scan/expr/lookup.h"
#include "scan/expr/prepared.h"
#include "scan/expr/purity.h"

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
	ExprState *state;
	ExprContext *context;
	bool only_computes;
	bool outlasts_rescans;
	int16 result_length;
	bool result_by_value;
	int16 input_length;
	bool input_by_value;

	/* What is remembered */
	MemoryContext memory;
	uint32 nrescans;
	Calendar *calendar;
	results_hash *results; /* NULL before the first */
	Entry of_null;		   /* or of no column at all */
	bool knows_null;
	int64 nrows; /* that have asked the table */
	int64 rest;	 /* rows for which the table is not to be asked */
} Lookup;

/* The executor takes this kind of node's value from the ExprContext, and so needs no slot. */
static Node *
replace_column(Node *node, void *context)
{
	CoerceToDomainValue *value;

	if (node == NULL || !IsA(node, Var))
		return expression_tree_mutator(node, replace_column, context);
	value = makeNode(CoerceToDomainValue);
	value->typeId = exprType(node);
	value->typeMod = exprTypmod(node);
	value->collation = exprCollation(node);
	value->location = -1;
	return (Node *) value;
}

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

	/* Without a parent there is no JIT.  These have no subplan that would need one. */
	lookup->state = ExecInitExpr((Expr *) replace_column(copyObjectImpl(self->expr), NULL), NULL);
	lookup->context = CreateStandaloneExprContext();
	lookup->context->ecxt_param_list_info = evaluation->context->ecxt_param_list_info;
	lookup->context->ecxt_param_exec_vals = evaluation->context->ecxt_param_exec_vals;
	lookup->only_computes = only_computes(self->expr);
	lookup->outlasts_rescans = outlasts_rescans(self->expr);
	get_typlenbyval(self->type, &lookup->result_length, &lookup->result_by_value);
	if (self->operands != NIL)
		get_typlenbyval(((BatchExpr *) linitial(self->operands))->type, &lookup->input_length,
						&lookup->input_by_value);
	lookup->memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg lookup", ALLOCSET_SMALL_SIZES);
	lookup->nrescans = evaluation->nrescans;
	MemoryContextSwitchTo(caller);
	return lookup;
}

/*
 * Without its column, the expression is the same for every partition.  Leaves with different ones
 * must not pile up their results, so a new lookup empties those that are idle.
 */
static Lookup *
start_lookup(BatchExpr *self, Evaluation *evaluation)
{
	void **known =
		claim_prepared(self, (Expr *) replace_column((Node *) self->expr, NULL), evaluation);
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
	{
		evaluation->in_other_code = true;
		lookup = self->private_data = start_lookup(self, evaluation);
		evaluation->in_other_code = false;
	}
	if (lookup->nrescans != evaluation->nrescans && !lookup->outlasts_rescans)
		forget(lookup, evaluation);
	return lookup;
}

/* A result that is passed by reference is copied into memory. */
static Entry
evaluate(const BatchExpr *self, NullableDatum input, MemoryContext memory, Evaluation *evaluation)
{
	const Lookup *lookup = self->private_data;
	ExprContext *context = lookup->context;
	Entry result = {.isnull = true};

	if (evaluation->abandoned)
		return result;
	CHECK_FOR_INTERRUPTS();
	context->domainValue_datum = input.value;
	context->domainValue_isNull = input.isnull;
	evaluation->in_other_code = !lookup->only_computes;
	result.value = ExecEvalExprSwitchContext(lookup->state, context, &result.isnull);
	evaluation->in_other_code = false;

	if (result.isnull || lookup->result_by_value)
		result.value = to_column_value(result.value, self->type);
	else
	{
		MemoryContext caller = MemoryContextSwitchTo(memory);

		result.value = datumCopy(result.value, false, lookup->result_length);
		MemoryContextSwitchTo(caller);
		evaluation->abandoned = memory->mem_allocated > (Size) work_mem * 1024;
	}
	ResetExprContext(context);
	return result;
}

/* One lookup's share of work_mem.  A single batch may overshoot it. */
static Size
memory_allowed(const Evaluation *evaluation)
{
	return Max((Size) work_mem * 1024 / Max(evaluation->nlookups, 4), 64 * 1024);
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
		lookup->calendar = calendar_for(self->expr);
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
	if (lookup->input_by_value)
	{
		*key = (ShortKey){value, 0};
		return true;
	}
	if (lookup->input_length > 0)
		return short_key_of_bytes(bytes, lookup->input_length, key);
	return lookup->input_length == -1 && VARATT_IS_SHORT(bytes) && !VARATT_IS_EXTERNAL(bytes) &&
		   short_key_of_bytes(bytes, VARSIZE_SHORT(bytes), key);
}

static pg_noinline const Entry *
remember(const BatchExpr *self, ShortKey key, Datum input, Evaluation *evaluation)
{
	Lookup *lookup = self->private_data;
	Entry result = evaluate(self, (NullableDatum){input, false}, lookup->memory, evaluation);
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

static const Entry *
result_of_null(const BatchExpr *self, Evaluation *evaluation)
{
	Lookup *lookup = self->private_data;

	if (!lookup->knows_null)
		lookup->of_null = evaluate(self, (NullableDatum){0, true}, lookup->memory, evaluation);
	lookup->knows_null = true;
	return &lookup->of_null;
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
	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
	{
		Datum value = input->values[*row];
		const Entry *entry;
		Entry fresh;
		ShortKey key;

		if (input->isnull[*row])
			entry = result_of_null(self, evaluation);
		else if (!rests && key_of(lookup, value, &key))
		{
			entry = results_lookup(lookup->results, key);
			if (unlikely(entry == NULL))
				entry = remember(self, key, value, evaluation);
		}
		else
		{
			fresh = evaluate(self, (NullableDatum){value, false}, evaluation->memory, evaluation);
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
	const Entry *result;

	if (!ready_lookup(self, evaluation)->knows_null)
		self->nfilled = 0;
	result = result_of_null(self, evaluation);
	return fill_constant(self, (NullableDatum){result->value, result->isnull}, evaluation->nrows);
}
