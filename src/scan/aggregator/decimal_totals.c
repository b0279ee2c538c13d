/*
 * decimal_totals.c
 *		The aggregators of PostgreSQL's own sums, averages and variances that give a numeric.
 *
 * Rows are added up as scaled integers.  One that does not fit, or would overflow a total, goes to
 * the aggregate's own transition function.  In the end the totals become a partial, which the
 * aggregate's own functions combine with that state, and finish.
 */
#include "postgres.h"

#include "utils/fmgroids.h"
#include "utils/fmgrprotos.h"

#include "aggregate/values.h"
#include "core/kind/registry.h"
#include "numeric/partial.h"
#include "scan/aggregator/by_function.h"
#include "scan/aggregator/decimal_totals.h"
#include "scan/aggregator/summarized.h"
#include "scan/expr/decimals.h"

typedef struct DecimalTotals
{
	DatumState others; /* the rows that are not in the totals */
	int64 count;
	Scaled sum;
	Scaled squares; /* a state whose aggregate has no need of them ends before this */
} DecimalTotals;

static void
add_to_others(const Aggregator *aggregator, DecimalTotals *totals, const Scaled *value)
{
	NumericRoom room;

	add_to_internal(aggregator, &totals->others,
					aggregator->values[0]->type.oid == NUMERICOID
						? numeric_pack(value, &room)
						: Int64GetDatum((int64) value->coefficient));
}

/* Adds the totals of some rows, or changes nothing if they do not fit.  squares may be NULL. */
static pg_attribute_always_inline bool
try_merge(DecimalTotals *totals, int64 count, const Scaled *sum, const Scaled *squares)
{
	Scaled new_sum;
	Scaled new_squares = {0};

	if (!scaled_try_add(totals->sum, *sum, &new_sum) ||
		(squares != NULL && !scaled_try_add(totals->squares, *squares, &new_squares)))
		return false;
	Assert(squares == NULL || new_squares.scale == 2 * new_sum.scale);
	totals->count += count;
	totals->sum = new_sum;
	if (squares != NULL)
		totals->squares = new_squares;
	return true;
}

static pg_noinline void
add_slowly(const Aggregator *aggregator, DecimalTotals *totals, const Scaled *value)
{
	bool has_squares = aggregator->layout->has_squares;
	Scaled square;

	if ((has_squares && !scaled_try_multiply(*value, *value, &square)) ||
		!try_merge(totals, 1, value, has_squares ? &square : NULL))
		add_to_others(aggregator, totals, value);
}

/* Adds a value that has the sum's scale, if all fits.  The squares have twice that scale. */
static pg_attribute_always_inline bool
try_add(const Scaled *value, int scale, Int128 *sum, Int128 *squares)
{
	int64 low = (int64) value->coefficient;
	Int128 new_sum;
	Int128 new_squares = 0;

	if (unlikely(value->scale != scale ||
				 __builtin_add_overflow(*sum, value->coefficient, &new_sum)) ||
		(squares != NULL &&
		 unlikely(!is_short(value->coefficient) ||
				  __builtin_add_overflow(*squares, (Int128) low * low, &new_squares))))
		return false;
	*sum = new_sum;
	if (squares != NULL)
		*squares = new_squares;
	return true;
}

/* The totals stay in registers for as long as the rows are ordinary. */
static pg_attribute_always_inline void
add_run_with(bool has_squares, const Aggregator *aggregator, DecimalTotals *totals,
			 const uint16 *rows, int count)
{
	const Column *column = aggregator->values[0]->column;

	for (int i = 0; i < count; i++)
	{
		Int128 sum = totals->sum.coefficient;
		Int128 squares = has_squares ? totals->squares.coefficient : 0;
		int first = i;

		while (i < count && try_add(scaled_at(column, rows[i]), totals->sum.scale, &sum,
									has_squares ? &squares : NULL))
			i++;
		totals->count += i - first;
		totals->sum.coefficient = sum;
		if (has_squares)
			totals->squares.coefficient = squares;
		if (i < count)
			add_slowly(aggregator, totals, scaled_at(column, rows[i]));
	}
}

static void
add_run(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
		const Allocator *allocator)
{
	if (aggregator->layout->has_squares)
		add_run_with(true, aggregator, state, rows, count);
	else
		add_run_with(false, aggregator, state, rows, count);
}

static void
add_scattered(const Aggregator *aggregator, char *const *groups, const uint16 *rows, int count,
			  const Allocator *allocator)
{
	const Column *column = aggregator->values[0]->column;
	bool has_squares = aggregator->layout->has_squares;

	for (int i = 0; i < count; i++)
	{
		DecimalTotals *totals = (DecimalTotals *) (groups[i] + aggregator->offset);
		const Scaled *value = scaled_at(column, rows[i]);

		if (has_squares ? try_add(value, totals->sum.scale, &totals->sum.coefficient,
								  &totals->squares.coefficient)
						: try_add(value, totals->sum.scale, &totals->sum.coefficient, NULL))
			totals->count++;
		else
			add_slowly(aggregator, totals, value);
	}
}

static const char *
to_text(const Scaled *total)
{
	NumericRoom room;

	return numeric_to_text(numeric_pack(total, &room));
}

static Datum
partial_of_totals(const Aggregator *aggregator, const DecimalTotals *totals)
{
	return make_numeric_partial(aggregator->layout, totals->count, to_text(&totals->sum),
								aggregator->layout->has_squares ? to_text(&totals->squares) : NULL);
}

/* If there are no other rows yet, their state is made in the current context, and must last. */
static void
add_totals_to_others(const Aggregator *aggregator, DecimalTotals *totals,
					 const DecimalTotals *added, const Allocator *allocator)
{
	Datum partial = partial_of_totals(aggregator, added);
	MemoryContext caller =
		MemoryContextSwitchTo(totals->others.exists ? CurrentMemoryContext : allocator->context);

	totals->others = internal_with_partial(aggregator, totals->others, partial);
	MemoryContextSwitchTo(caller);
}

static void
add_summarized(const Aggregator *aggregator, void *state, const SummarizedRows *rows,
			   const Allocator *allocator)
{
	bool has_squares = aggregator->layout->has_squares;
	Scaled parts[DECIMAL_PARTS];

	read_summarized_decimals(rows, has_squares ? DECIMAL_SQUARES : DECIMAL_SUM, parts);
	if (unlikely(!try_merge(state, rows->count, &parts[DECIMAL_SUM],
							has_squares ? &parts[DECIMAL_SQUARES] : NULL)))
	{
		DecimalTotals added = {.count = rows->count, .sum = parts[DECIMAL_SUM]};

		if (has_squares)
			added.squares = parts[DECIMAL_SQUARES];
		add_totals_to_others(aggregator, state, &added, allocator);
	}
}

/* A group may be emitted more than once, so totals that join the other rows are left empty. */
static DatumState
state_of_all_rows(const Aggregator *aggregator, DecimalTotals *totals)
{
	DatumState all;

	if (totals->count == 0)
		return totals->others;
	all = internal_with_partial(aggregator, totals->others, partial_of_totals(aggregator, totals));
	if (totals->others.exists)
	{
		memset(totals, 0, aggregator->state_size);
		totals->others = all;
	}
	return all;
}

static NullableDatum
emit_partial(const Aggregator *aggregator, void *state)
{
	DecimalTotals *totals = state;
	DatumState all;

	if (totals->count > 0 && !totals->others.exists)
		return (NullableDatum){partial_of_totals(aggregator, totals), false};
	all = state_of_all_rows(aggregator, totals);
	return serialize_internal(aggregator, &all);
}

static NullableDatum
emit_internal(const Aggregator *aggregator, void *state)
{
	DatumState all = state_of_all_rows(aggregator, state);

	return (NullableDatum){all.value, !all.exists};
}

static bool
try_finish(const void *state, Oid final, NullableDatum *result)
{
	const DecimalTotals *totals = state;
	bool is_average = final == F_NUMERIC_AVG || final == F_NUMERIC_POLY_AVG;
	NumericRoom count;

	if (totals->others.exists || totals->count == 0 ||
		!(is_average || final == F_NUMERIC_SUM || final == F_NUMERIC_POLY_SUM))
		return false;
	*result = (NullableDatum){numeric_pack(&totals->sum, palloc(sizeof(NumericRoom))), false};
	if (is_average)
		result->value =
			DirectFunctionCall2(numeric_div, result->value,
								numeric_pack(&(Scaled){.coefficient = totals->count}, &count));
	return true;
}

static const AggregatorMethods methods = {
	.takes_scaled = true,
	.begin = begin_internal,
	.add_run = add_run,
	.add_scattered = add_scattered,
	.emit = emit_partial,
	.needs = SUMMARY_TOTALS,
	.add_summarized = add_summarized,
	.emit_internal = emit_internal,
	.try_finish = try_finish,
};

/* The kind only says which totals a summary must have. */
Aggregator
decimal_totals_for(AggregateDescription aggregate)
{
	const NumericLayout *layout = numeric_layout_of(aggregate.serial);

	return (Aggregator){
		.methods = &methods,
		.state_size =
			layout->has_squares ? sizeof(DecimalTotals) : offsetof(DecimalTotals, squares),
		.nvalues = 1,
		.kind = layout->has_squares ? &decimal_stats_kind : &decimal_sum_kind,
		.layout = layout,
	};
}
