/*
 * by_kind.c
 *		The aggregators whose states are the core's.
 *
 * A column holds a float as a double and an integer in 64 bits, just as the core takes them.
 */
#include "postgres.h"

#include "aggregate/values.h"
#include "core/kind/percentile.h"
#include "core/kind/sums.h"
#include "scan/aggregator/by_kind.h"
#include "scan/aggregator/summarized.h"
#include "scan/expr/decimals.h"

static inline State *
ready_state(const Aggregator *aggregator, State *state)
{
	if (aggregator->has_parameter && state->count == 0)
		check_status(aggregator->kind->set_parameter(state, aggregator->parameter));
	return state;
}

static inline void
add_row(const Aggregator *aggregator, State *state, Datum first, Datum second,
		const Allocator *allocator)
{
	Input inputs[MAX_INPUTS] = {{.integer = DatumGetInt64(first)},
								{.integer = DatumGetInt64(second)}};

	check_status(aggregator->kind->add(ready_state(aggregator, state), inputs, allocator));
}

void
add_run_by_kind(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
				const Allocator *allocator)
{
	const Datum *first = aggregator_values(aggregator, 0);
	const Datum *second = aggregator_values(aggregator, 1);

	for (int i = 0; i < count; i++)
		add_row(aggregator, state, first[rows[i]], second[rows[i]], allocator);
}

void
add_scattered_by_kind(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
					  int count, const Allocator *allocator)
{
	const Datum *first = aggregator_values(aggregator, 0);
	const Datum *second = aggregator_values(aggregator, 1);

	for (int i = 0; i < count; i++)
		add_row(aggregator, (State *) (groups[i] + aggregator->offset), first[rows[i]],
				second[rows[i]], allocator);
}

/* Through the kernel */
static void
add_run_of_floats(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
				  const Allocator *allocator)
{
	double gathered[MAX_INPUTS][BATCH_ROWS];
	const double *columns[MAX_INPUTS];
	bool contiguous = rows[count - 1] - rows[0] == count - 1;

	for (int i = 0; i < aggregator->nvalues; i++)
	{
		const double *values = (const double *) aggregator_values(aggregator, i);

		for (int j = 0; !contiguous && j < count; j++)
			gathered[i][j] = values[rows[j]];
		columns[i] = contiguous ? values + rows[0] : gathered[i];
	}
	check_status(state_add_columns(aggregator->kind, ready_state(aggregator, state), columns,
								   aggregator->nvalues, count, allocator));
}

static void
add_scattered_sums(const Aggregator *aggregator, char *const *groups, const uint16 *rows, int count,
				   const Allocator *allocator)
{
	const Datum *values = aggregator_values(aggregator, 0);
	Size offset = aggregator->offset;

	for (int i = 0; i < count; i++)
	{
		State *state = (State *) (groups[i] + offset);

		if (!sum_try_add(state, DatumGetFloat8(values[rows[i]])))
			add_row(aggregator, state, values[rows[i]], 0, allocator);
	}
}

static inline void
keep_value(const Aggregator *aggregator, State *state, Datum value, const Allocator *allocator)
{
	/* They last as long as the plan, so no group needs a copy. */
	((PercentileState *) state)->fractions = aggregator->fractions;
	check_status(percentile_keep(state, DatumGetFloat8(value), allocator));
}

static void
keep_run(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
		 const Allocator *allocator)
{
	const Datum *values = aggregator_values(aggregator, 0);

	for (int i = 0; i < count; i++)
		keep_value(aggregator, state, values[rows[i]], allocator);
}

static void
keep_scattered(const Aggregator *aggregator, char *const *groups, const uint16 *rows, int count,
			   const Allocator *allocator)
{
	const Datum *values = aggregator_values(aggregator, 0);

	for (int i = 0; i < count; i++)
		keep_value(aggregator, (State *) (groups[i] + aggregator->offset), values[rows[i]],
				   allocator);
}

static inline void
add_decimal_row(const Aggregator *aggregator, State *state, int row, const Allocator *allocator)
{
	DecimalRoom rooms[MAX_INPUTS];
	Input inputs[MAX_INPUTS];
	int nvalues = aggregator->nvalues;

	for (int i = 0; i < nvalues; i++)
		inputs[i].pointer =
			scaled_to_decimal(scaled_at(aggregator->values[i]->column, row), &rooms[i]);
	check_status(aggregator->kind->add(state, inputs, allocator));
	for (int i = 0; i < nvalues; i++)
		if (unlikely(rooms[i].decimal.coefficient.capacity > 0))
			big_release(&rooms[i].decimal.coefficient, allocator);
}

static void
add_run_of_decimals(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
					const Allocator *allocator)
{
	for (int i = 0; i < count; i++)
		add_decimal_row(aggregator, state, rows[i], allocator);
}

static void
add_scattered_decimals(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
					   int count, const Allocator *allocator)
{
	for (int i = 0; i < count; i++)
		add_decimal_row(aggregator, (State *) (groups[i] + aggregator->offset), rows[i], allocator);
}

void
add_totals_by_kind(const Aggregator *aggregator, void *state, const SummarizedRows *rows,
				   const Allocator *allocator)
{
	merge_summarized(aggregator->kind, state, rows, allocator);
}

static void
add_decimal_totals(const Aggregator *aggregator, void *state, const SummarizedRows *rows,
				   const Allocator *allocator)
{
	const SumsLayout *layout = aggregator->kind->layout;
	Scaled parts[DECIMAL_PARTS];

	read_summarized_decimals(rows, DECIMAL_SUM + layout->ntotals - 1, parts);
	for (int i = 0; i < layout->ntotals; i++)
	{
		DecimalRoom room;
		Dyadic total;

		decimal_to_dyadic(scaled_to_decimal(&parts[DECIMAL_SUM + i], &room), &total);
		sums_add_fraction(layout, state, i, &total, room.decimal.scale, allocator);
	}
	((State *) state)->count += rows->count;
}

/* The rows between these two could change neither extreme. */
static void
add_bounds(const Aggregator *aggregator, void *state, const SummarizedRows *rows,
		   const Allocator *allocator)
{
	add_row(aggregator, state, rows->least, 0, allocator);
	((State *) state)->count += Max(rows->count - 2, 0);
	if (rows->count > 1)
		add_row(aggregator, state, rows->greatest, 0, allocator);
}

static NullableDatum
emit_encoded(const Aggregator *aggregator, void *state)
{
	return (NullableDatum){state_serialize(aggregator->kind, ready_state(aggregator, state)),
						   false};
}

/* No final function changes the state itself, so the copy may share what that points to. */
static NullableDatum
emit_boxed(const Aggregator *aggregator, void *state)
{
	BoxedState *boxed = palloc(offsetof(BoxedState, state) + aggregator->kind->size);

	boxed->kind = aggregator->kind;
	memcpy(&boxed->state, ready_state(aggregator, state), aggregator->kind->size);
	return (NullableDatum){PointerGetDatum(boxed), false};
}

#define KIND_METHODS(run, scattered)                                                               \
	.add_run = (run), .add_scattered = (scattered), .emit = emit_encoded,                          \
	.emit_internal = emit_boxed

static const AggregatorMethods row_methods = {KIND_METHODS(add_run_by_kind, add_scattered_by_kind)};
static const AggregatorMethods percentile_methods = {KIND_METHODS(keep_run, keep_scattered)};
static const AggregatorMethods decimal_methods = {
	KIND_METHODS(add_run_of_decimals, add_scattered_decimals), .takes_scaled = true,
	.needs = SUMMARY_TOTALS, .add_summarized = add_decimal_totals};
static const AggregatorMethods float_methods = {
	KIND_METHODS(add_run_of_floats, add_scattered_by_kind), .needs = SUMMARY_TOTALS,
	.add_summarized = add_totals_by_kind};
static const AggregatorMethods sum_methods = {KIND_METHODS(add_run_of_floats, add_scattered_sums),
											  .needs = SUMMARY_TOTALS,
											  .add_summarized = add_totals_by_kind};
static const AggregatorMethods extremes_methods = {
	KIND_METHODS(add_run_by_kind, add_scattered_by_kind), .needs = SUMMARY_BOUNDS_WITHOUT_NAN,
	.add_summarized = add_bounds};

const AggregatorMethods *
methods_for_kind(const StateKind *kind)
{
	Assert(kind->input != INPUT_POINTER);
	if (kind->input == INPUT_DECIMAL)
		return &decimal_methods;
	if (kind == &sum_kind)
		return &sum_methods;
	if (kind == &extremes_kind || kind == &integer_extremes_kind)
		return &extremes_methods;
	if (kind == &percentile_kind)
		return &percentile_methods;
	return kind->input != INPUT_DOUBLE && kind->add_block == NULL ? &row_methods : &float_methods;
}
