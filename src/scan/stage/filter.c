/*
 * filter.c
 *		The stage that passes on the rows which meet some conditions.
 */
#include "postgres.h"

#include "scan/expr/expression.h"
#include "scan/source/heap.h"
#include "scan/stage/filter.h"

typedef struct Filter
{
	Source source;
	Source *input;
	List *conditions;
	Bitmapset *columns;
	Evaluation *evaluation;

	/* Over a heap */
	double *nremoved; /* for the scan's EXPLAIN ANALYZE, or NULL */
	bool needs_scan;  /* to run its own filter on what the conditions leave */
} Filter;

static bool
next_passing(Source *source)
{
	Filter *filter = (Filter *) source;
	Source *input = filter->input;
	Selection passing;

	do
	{
		if (!source_next(input))
			return false;
		source_read(input, filter->columns);
		select_passing(filter->conditions, &input->batch, filter->evaluation, &passing);
		if (filter->needs_scan)
			heap_source_filter(source_owner(input), &passing);
		if (filter->nremoved != NULL)
			*filter->nremoved += input->batch.nrows - passing.count;
	} while (passing.count == 0);

	source_keep(input, &passing);
	return source_pass_on(source, input);
}

static void
reset_input(Source *source)
{
	source_reset(((Filter *) source)->input);
}

static const SourceMethods methods = {.next = next_passing, .reset = reset_input};

static Filter *
create_filter(Source *input, List *conditions, Evaluation *evaluation)
{
	Filter *filter = palloc(sizeof(Filter));

	*filter = (Filter){.source = {.methods = &methods, .batch = input->batch},
					   .input = input,
					   .conditions = expressions_create(conditions),
					   .columns = columns_of(conditions),
					   .evaluation = evaluation};
	return filter;
}

Source *
filter_stage(Source *input, List *conditions, Evaluation *evaluation)
{
	return conditions != NIL ? &create_filter(input, conditions, evaluation)->source : input;
}

List *
conditions_on_batches(List *conditions)
{
	int count = 0;

	while (count < list_length(conditions) && runs_on_batches(list_nth(conditions, count)))
		count++;
	return list_truncate(list_copy(conditions), count);
}

/*
 * A subplan must have just one state, or a rescan could leave a stale hash table in the other.
 * So the rest of the conditions are not made again, and the scan tests the first ones twice.
 */
Source *
scan_filter_stage(Source *heap, ScanState *scan, Evaluation *evaluation)
{
	Instrumentation *instrument = scan->ps.instrument;
	List *conditions = scan->ps.plan->qual;
	Source *source = heap;
	Filter *filter;

	if (conditions_to_recheck(scan) != NIL)
	{
		filter = create_filter(source, conditions_to_recheck(scan), evaluation);
		filter->nremoved = instrument != NULL ? &instrument->nfiltered2 : NULL;
		source = &filter->source;
	}
	if (conditions == NIL)
		return source;
	filter = create_filter(source, conditions_on_batches(conditions), evaluation);
	filter->nremoved = instrument != NULL ? &instrument->nfiltered1 : NULL;
	filter->needs_scan = list_length(filter->conditions) < list_length(conditions);
	return &filter->source;
}
