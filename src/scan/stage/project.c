/*
 * project.c
 *		The stage whose columns are expressions over those of its input.
 *
 * Most are columns under another number.  The others, as in a branch of a UNION ALL, are computed
 * only when they are read, and so not for a row that a join has dropped by then.
 */
#include "postgres.h"

#include "scan/expr/expression.h"
#include "scan/stage/project.h"

typedef struct Output
{
	Expression *expression;
	Bitmapset *columns; /* of the input */
	Column *computed;	/* NULL if it is one of those */
	bool is_read;
} Output;

typedef struct Projection
{
	Source source;
	Source *input;
	Output *outputs; /* by number */
	Evaluation *evaluation;
} Projection;

static void
adopt_rows(Projection *projection)
{
	projection->source.batch.nrows = projection->input->batch.nrows;
	projection->source.batch.columns[SUMMARY_COLUMN] =
		projection->input->batch.columns[SUMMARY_COLUMN];
	for (int number = 1; number <= projection->source.batch.ncolumns; number++)
		projection->outputs[number].is_read = false;
}

static bool
next_projected(Source *source)
{
	Projection *projection = (Projection *) source;

	if (!source_next(projection->input))
		return false;
	adopt_rows(projection);
	return true;
}

static const Column *
compute(const Output *output, const Batch *batch, Evaluation *evaluation)
{
	Column *computed = output->computed;

	column_clear_nulls(computed);
	for (int first = 0; first < batch->nrows; first = slice_end(evaluation))
	{
		Selection rows;
		const Column *result;

		slice_begin(evaluation, batch, first, &rows);
		result = expression_run(output->expression, &rows, evaluation);
		memcpy(computed->values + first, result->values + first, rows.count * sizeof(Datum));
		memcpy(computed->isnull + first, result->isnull + first, rows.count * sizeof(bool));
		computed->has_nulls |= result->has_nulls;
	}
	return computed;
}

static void
read_outputs(Source *source, const Bitmapset *columns)
{
	Projection *projection = (Projection *) source;
	const Batch *input = &projection->input->batch;
	Bitmapset *needed = NULL;

	foreach_column (number, columns, source->batch.ncolumns)
		needed = bms_add_members(needed, projection->outputs[number].columns);
	source_read(projection->input, needed);
	bms_free(needed);

	foreach_column (number, columns, source->batch.ncolumns)
	{
		Output *output = &projection->outputs[number];

		if (number == SUMMARY_COLUMN || output->is_read)
			continue;
		source->batch.columns[number] =
			output->computed != NULL ? compute(output, input, projection->evaluation)
									 : input->columns[batch_expr_column(output->expression->form)];
		output->is_read = true;
	}
}

static void
keep_projected(Source *source, const Selection *rows)
{
	source_keep(((Projection *) source)->input, rows);
	adopt_rows((Projection *) source);
}

static void
reset_projected(Source *source)
{
	source_reset(((Projection *) source)->input);
}

static const SourceMethods methods = {next_projected, read_outputs, keep_projected,
									  reset_projected};

Source *
project_stage(Source *input, List *outputs, Evaluation *evaluation)
{
	Projection *projection = palloc(sizeof(Projection));
	ListCell *cell;

	*projection = (Projection){{.methods = &methods, .batch = batch_create(list_length(outputs))},
							   input,
							   palloc0((list_length(outputs) + 1) * sizeof(Output)),
							   evaluation};
	foreach (cell, outputs)
	{
		Output *output = &projection->outputs[foreach_current_index(cell) + 1];

		if (lfirst(cell) == NULL)
			continue;
		output->expression = expression_create(lfirst(cell), NULL);
		output->columns = columns_of(lfirst(cell));
		if (batch_expr_column(output->expression->form) < 0)
			output->computed = column_create();
	}
	return &projection->source;
}
