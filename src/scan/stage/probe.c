/*
 * probe.c
 *		Finds the rows of a dimension that have the keys of each row of its input.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "nodes/nodeFuncs.h"

#include "scan/expr/expression.h"
#include "scan/source/spill.h"
#include "scan/stage/probe.h"
#include "scan/stage/scans.h"

/* The estimate has proved wrong by then, so nothing tells how many parts are needed. */
#define SPILL_PARTS 32

struct Probe
{
	JoinParts parts;
	List *key_expressions; /* over the input */
	Bitmapset *key_columns;
	KeySet *keys;

	Source *plan_rows;
	const ColumnType *plan_types;
	Bitmapset *plan_columns; /* all of them */
	KeySet *plan_keys;
	bool plan_has_run; /* so it needs a rescan before it is read again */
	Dimension *dimension;
	bool dimension_is_whole; /* it holds all the rows of the plan, for later scans too */

	/* The pass has these rows on its two sides.  Before it begins, input is NULL. */
	Source *input;
	Source *dimension_rows;
	bool is_loaded;		/* the dimension holds those rows, linked */
	Spill *input_spill; /* both are NULL until the dimension outgrows its memory */
	Spill *dimension_spill;
};

Probe *
probe_create(const JoinParts *parts)
{
	Probe *probe = palloc0(sizeof(Probe));
	int ncolumns = list_length(parts->plan->plan->targetlist);
	ListCell *cell;

	probe->parts = *parts;
	probe->keys = key_set_create(list_length(parts->equalities));
	probe->plan_keys = key_set_create(list_length(parts->equalities));
	probe->plan_types = parts->types + parts->input->batch.ncolumns;
	foreach (cell, parts->equalities)
	{
		const OpExpr *equality = lfirst_node(OpExpr, cell);
		Expression *key = expression_create(linitial(equality->args), NULL);

		probe->key_expressions = lappend(probe->key_expressions, key);
		probe->key_columns = bms_join(probe->key_columns, columns_of(key->expr));
		key_set_add(probe->keys, key->type, equality->opno, equality->inputcollid);
		key_set_add(probe->plan_keys, probe->plan_types[foreach_current_index(cell) + 1],
					equality->opno, equality->inputcollid);
	}
	probe->plan_columns = bms_add_range(NULL, 1, ncolumns);
	probe->plan_rows = scans_source(parts->plan, probe->plan_columns, parts->evaluation);
	probe->dimension = dimension_create(ncolumns, probe->plan_types, probe->plan_keys);
	return probe;
}

/* Evaluates the keys of a new slice, and returns how many rows that has. */
static int
begin_keys(Probe *probe, int first)
{
	Evaluation *evaluation = probe->parts.evaluation;
	Selection rows;
	ListCell *cell;

	slice_begin(evaluation, &probe->input->batch, first, &rows);
	foreach (cell, probe->key_expressions)
		probe->keys->keys[foreach_current_index(cell)].column =
			expression_run(lfirst(cell), &rows, evaluation);
	return evaluation->end_row - first;
}

static void
spill_dimension(Probe *probe)
{
	Batch batch = batch_create(probe->plan_rows->batch.ncolumns);
	Column *columns = palloc0(batch.ncolumns * sizeof(Column));
	const DimensionRow *rows[BATCH_ROWS];

	for (const DimensionRow *row = dimension_latest(probe->dimension); row != NULL;)
	{
		CHECK_FOR_INTERRUPTS();
		for (batch.nrows = 0; row != NULL && batch.nrows < BATCH_ROWS; row = row->next_key)
			rows[batch.nrows++] = row;
		for (int number = 1; number <= batch.ncolumns; number++)
		{
			dimension_gather(probe->dimension, number, rows, batch.nrows, &columns[number - 1]);
			batch.columns[number] = &columns[number - 1];
		}
		for (int i = 0; i < batch.nrows; i++)
			spill_write(probe->dimension_spill, &batch, i, rows[i]->hash);
	}
	pfree(columns);
	pfree(batch.columns);
	dimension_clear(probe->dimension);
}

static void
spill_input_batch(Probe *probe)
{
	Evaluation *evaluation = probe->parts.evaluation;
	const Batch *batch = &probe->input->batch;
	uint32 hashes[BATCH_ROWS];

	source_read(probe->input, probe->parts.wanted);
	for (int first = 0; first < batch->nrows; first = slice_end(evaluation))
	{
		int count = key_set_hash(probe->keys, first, begin_keys(probe, first), hashes);

		slice_cut(evaluation, first + count);
		for (int i = 0; i < count; i++)
			spill_write(probe->input_spill, batch, first + i, hashes[i]);
	}
}

static void
divide_pass(Probe *probe)
{
	if (probe->input_spill == NULL)
	{
		probe->input_spill = spill_create(probe->parts.input->batch.ncolumns, probe->parts.types,
										  probe->parts.wanted);
		probe->dimension_spill =
			spill_create(probe->plan_rows->batch.ncolumns, probe->plan_types, probe->plan_columns);
	}
	spill_divide(probe->input_spill, SPILL_PARTS);
	spill_divide(probe->dimension_spill, SPILL_PARTS);
}

/* Returns false if the rows of this pass went to the spill instead. */
static bool
load_dimension(Probe *probe)
{
	NodeCounts *counts = probe->parts.counts;
	bool fits = true;

	dimension_clear(probe->dimension);
	while (source_next(probe->dimension_rows))
	{
		source_read(probe->dimension_rows, probe->plan_columns);
		dimension_add(probe->dimension, &probe->dimension_rows->batch);
		counts->join_memory_bytes =
			Max(counts->join_memory_bytes, (int64) dimension_size(probe->dimension));
		if (!dimension_must_divide(probe->dimension))
			continue;
		if (fits)
			divide_pass(probe);
		fits = false;
		spill_dimension(probe);
	}
	if (fits)
		dimension_link(probe->dimension);
	else
		spill_dimension(probe);
	return fits;
}

/* A plan whose parameters have changed rescans itself. */
static void
begin_first_pass(Probe *probe)
{
	PlanState *plan = probe->parts.plan;

	probe->input = probe->parts.input;
	probe->dimension_rows = probe->plan_rows;
	probe->is_loaded = probe->dimension_is_whole && plan->chgParam == NULL;
	if (probe->is_loaded || !probe->plan_has_run)
		return;
	source_reset(probe->plan_rows);
	if (plan->chgParam == NULL)
		ExecReScan(plan);
	probe->plan_has_run = probe->dimension_is_whole = false;
}

static bool
begin_next_pass(Probe *probe)
{
	if (probe->input_spill == NULL || (probe->input = spill_next_part(probe->input_spill)) == NULL)
		return false;
	probe->dimension_rows = spill_next_part(probe->dimension_spill);
	probe->is_loaded = false;
	probe->parts.counts->join_spilled_batches++;
	return true;
}

/* As in a hash join, neither side is read further once the other has proved empty. */
static bool
next_in_pass(Probe *probe)
{
	if (!source_next(probe->input))
		return false;
	if (!probe->is_loaded)
	{
		probe->plan_has_run = true;
		probe->is_loaded = load_dimension(probe);
		probe->dimension_is_whole = probe->input_spill == NULL;
	}
	if (probe->is_loaded)
		return !probe->parts.needs_match || !dimension_is_empty(probe->dimension);

	do
		spill_input_batch(probe);
	while (source_next(probe->input));
	return false;
}

Source *
probe_next(Probe *probe, const DimensionRow **matches)
{
	Evaluation *evaluation = probe->parts.evaluation;

	if (probe->input == NULL)
		begin_first_pass(probe);
	while (!next_in_pass(probe))
		if (!begin_next_pass(probe))
			return NULL;

	source_read(probe->input, probe->key_columns);
	for (int first = 0; first < probe->input->batch.nrows; first = slice_end(evaluation))
		slice_cut(evaluation, first + dimension_find(probe->dimension, probe->keys, first,
													 begin_keys(probe, first), matches));
	return probe->input;
}

const Dimension *
probe_dimension(const Probe *probe)
{
	return probe->dimension;
}

void
probe_reset(Probe *probe)
{
	NodeCounts *counts = probe->parts.counts;

	source_reset(probe->parts.input);
	probe->input = NULL;
	if (probe->input_spill == NULL)
		return;
	counts->join_disk_kilobytes =
		Max(counts->join_disk_kilobytes,
			spill_kilobytes(probe->input_spill) + spill_kilobytes(probe->dimension_spill));
	spill_free(probe->input_spill);
	spill_free(probe->dimension_spill);
	probe->input_spill = probe->dimension_spill = NULL;
	dimension_clear(probe->dimension);
}
