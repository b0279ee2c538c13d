/*
 * join.c
 *		The stage that joins a dimension to its input.
 *
 * Mostly a row has one match at most.  The batch is then the input's own, less some rows, so
 * that later stages can still drop rows before their columns are read.  Otherwise it is a batch
 * of pairs, and the input's batch stays as it is until all its pairs have been returned.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "scan/expr/expression.h"
#include "scan/expr/failing.h"
#include "scan/stage/filter.h"
#include "scan/stage/join.h"

typedef struct JoinStage
{
	Source source;
	JoinType type;
	Probe *probe;
	List *conditions;
	Bitmapset *condition_columns;
	bool may_look_ahead; /* past a first match that would settle a row, as no condition can fail */
	Evaluation *evaluation;
	int ninput_columns;
	Column **own_columns; /* by number; made when they are first needed */
	bool *is_read;

	/* Of the input's batch */
	Source *input;
	bool is_pairing;							/* and it has more to return */
	const DimensionRow *candidates[BATCH_ROWS]; /* by row, the next one to be paired with it */
	Selection open;								/* the rows that have one */
	const DimensionRow *found[BATCH_ROWS];		/* by row, some match, once one is known */
	int nsweeps;								/* for the next batch of pairs */

	/* Of our own */
	bool has_pairs;
	uint16 origins[BATCH_ROWS]; /* of pairs, the rows in the input's batch */
	const DimensionRow *matches[BATCH_ROWS];
} JoinStage;

static void
set_rows(JoinStage *join, int nrows)
{
	join->source.batch.nrows = nrows;
	memset(join->is_read, false, join->source.batch.ncolumns + 1);
}

static Column *
own_column(JoinStage *join, int number)
{
	if (join->own_columns[number] == NULL)
		join->own_columns[number] =
			MemoryContextAllocZero(GetMemoryChunkContext(join), sizeof(Column));
	return join->own_columns[number];
}

static void
read_joined(Source *source, const Bitmapset *columns)
{
	JoinStage *join = (JoinStage *) source;
	const Batch *input = &join->input->batch;
	int nrows = source->batch.nrows;

	source_read(join->input, columns);
	foreach_column (number, columns, source->batch.ncolumns)
	{
		bool is_inputs = number <= join->ninput_columns;

		if (join->is_read[number])
			continue;
		if (!is_inputs)
			dimension_gather(probe_dimension(join->probe), number - join->ninput_columns,
							 join->matches, nrows, own_column(join, number));
		else if (join->has_pairs)
			column_gather(own_column(join, number), input->columns[number], join->origins, nrows);
		source->batch.columns[number] =
			is_inputs && !join->has_pairs ? input->columns[number] : join->own_columns[number];
		join->is_read[number] = true;
	}
}

static void
keep_joined(Source *source, const Selection *rows)
{
	JoinStage *join = (JoinStage *) source;

	for (int i = 0; i < rows->count; i++)
		join->matches[i] = join->matches[rows->rows[i]];
	for (int i = 0; join->has_pairs && i < rows->count; i++)
		join->origins[i] = join->origins[rows->rows[i]];
	if (!join->has_pairs)
		source_keep(join->input, rows);
	set_rows(join, rows->count);
}

/* Leaves in the batch, which is the input's own, the rows that have a match or those without. */
static bool
keep_by_match(JoinStage *join, bool wanted)
{
	Selection rows;
	int count = 0;

	for (int row = 0; row < join->source.batch.nrows; row++)
	{
		rows.rows[count] = (uint16) row;
		count += (join->matches[row] != NULL) == wanted;
	}
	rows.count = count;
	if (count > 0)
		source_keep(&join->source, &rows);
	return count > 0;
}

static void
begin_pairs(JoinStage *join)
{
	join->open.count = 0;
	for (int row = 0; row < join->source.batch.nrows; row++)
	{
		join->candidates[row] = join->matches[row];
		join->found[row] = NULL;
		join->open.rows[join->open.count] = (uint16) row;
		join->open.count += join->matches[row] != NULL;
	}
	join->is_pairing = true;

	/* Where one match is enough, few are tried at first. */
	join->nsweeps = join->type == JOIN_INNER || join->type == JOIN_LEFT ? BATCH_ROWS : 1;
}

/* Each sweep pairs every open row with its next candidate. */
static void
make_pairs(JoinStage *join)
{
	Selection *open = &join->open;
	int count = 0;

	for (int sweep = 0;
		 sweep < join->nsweeps && open->count > 0 && count + open->count <= BATCH_ROWS; sweep++)
	{
		int nopen = 0;

		for (int i = 0; i < open->count; i++)
		{
			uint16 row = open->rows[nopen] = open->rows[i];

			join->origins[count] = row;
			join->matches[count++] = join->candidates[row];
			join->candidates[row] = join->candidates[row]->next_same;
			nopen += join->candidates[row] != NULL;
		}
		open->count = nopen;
	}
	if (join->may_look_ahead)
		join->nsweeps = Min(2 * join->nsweeps, BATCH_ROWS);
	join->has_pairs = true;
	set_rows(join, count);
}

static void
close_matched(JoinStage *join)
{
	int nopen = 0;

	for (int i = 0; i < join->open.count; i++)
		if (join->found[join->open.rows[i]] == NULL)
			join->open.rows[nopen++] = join->open.rows[i];
	join->open.count = nopen;
}

/*
 * After the pairs come the input's own rows, if the join wants any.  Those of a semijoin keep their
 * match, as the planner may have a later join read its key in place of one that it equals.
 */
static bool
end_pairs(JoinStage *join)
{
	Selection rows = {0};

	join->is_pairing = join->has_pairs = false;
	for (int row = 0; join->type != JOIN_INNER && row < join->input->batch.nrows; row++)
		if ((join->found[row] != NULL) == (join->type == JOIN_SEMI))
		{
			join->matches[rows.count] = join->found[row];
			rows.rows[rows.count++] = (uint16) row;
		}
	if (rows.count > 0)
		source_keep(join->input, &rows);
	set_rows(join, rows.count);
	return rows.count > 0;
}

/* Returns whether this step has made a batch. */
static bool
continue_pairs(JoinStage *join)
{
	Selection passing;

	if (join->open.count == 0)
		return end_pairs(join);
	make_pairs(join);
	read_joined(&join->source, join->condition_columns);
	select_passing(join->conditions, &join->source.batch, join->evaluation, &passing);
	for (int i = 0; i < passing.count; i++)
		join->found[join->origins[passing.rows[i]]] = join->matches[passing.rows[i]];
	if (join->type == JOIN_SEMI || join->type == JOIN_ANTI)
		close_matched(join);
	else if (passing.count > 0)
	{
		source_keep(&join->source, &passing);
		return true;
	}
	return false;
}

/* Returns whether the input's new batch has become ours. */
static bool
take_batch(JoinStage *join)
{
	bool returns_matches = join->type == JOIN_INNER || join->type == JOIN_LEFT;

	join->has_pairs = false;
	set_rows(join, join->input->batch.nrows);
	if ((join->type == JOIN_INNER || join->type == JOIN_SEMI) && !keep_by_match(join, true))
		return false;
	if (join->conditions == NIL &&
		!(returns_matches && dimension_has_repeats(probe_dimension(join->probe))))
		return join->type != JOIN_ANTI || keep_by_match(join, false);
	begin_pairs(join);
	return false;
}

static bool
next_joined(Source *source)
{
	JoinStage *join = (JoinStage *) source;

	for (;;)
	{
		if (!join->is_pairing && (join->input = probe_next(join->probe, join->matches)) == NULL)
			return false;
		if (join->is_pairing ? continue_pairs(join) : take_batch(join))
			return true;
	}
}

static void
reset_join(Source *source)
{
	((JoinStage *) source)->is_pairing = false;
	probe_reset(((JoinStage *) source)->probe);
}

static const SourceMethods methods = {next_joined, read_joined, keep_joined, reset_join};

Source *
join_stage(JoinParts parts, JoinType type, List *conditions)
{
	JoinStage *join = palloc0(sizeof(JoinStage));
	int ncolumns = parts.input->batch.ncolumns + list_length(parts.plan->plan->targetlist);

	Assert(type == JOIN_INNER || type == JOIN_LEFT || type == JOIN_SEMI || type == JOIN_ANTI);
	parts.needs_match = type == JOIN_INNER || type == JOIN_SEMI;
	join->source = (Source){.methods = &methods, .batch = batch_create(ncolumns)};
	join->type = type;
	join->probe = probe_create(&parts);
	join->evaluation = parts.evaluation;
	join->ninput_columns = parts.input->batch.ncolumns;
	join->own_columns = palloc0((ncolumns + 1) * sizeof(Column *));
	join->is_read = palloc((ncolumns + 1) * sizeof(bool));

	/* For an inner join a filter does the same, and needs no pairs. */
	if (type == JOIN_INNER)
		return filter_stage(&join->source, conditions, parts.evaluation);
	join->conditions = expressions_create(conditions);
	join->condition_columns = columns_of(conditions);
	join->may_look_ahead = cannot_fail((Expr *) conditions, FOR_ANY_VALUES);
	return &join->source;
}
