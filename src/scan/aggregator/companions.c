/*
 * companions.c
 *		The built-in aggregates that the block scan can run.
 *
 * Splitting rows among partials must not change a result, so these are the ones whose
 * accumulation is known; see aggregate/description.h.
 */
#include "postgres.h"

#include "parser/parse_coerce.h"
#include "utils/array.h"
#include "utils/lsyscache.h"

#include "core/kind/integers.h"
#include "scan/aggregator/by_function.h"
#include "scan/aggregator/by_kind.h"
#include "scan/aggregator/companions.h"
#include "scan/aggregator/decimal_extremes.h"
#include "scan/aggregator/decimal_totals.h"

static void
count_run(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
		  const Allocator *allocator)
{
	*(int64 *) state += count;
}

static void
count_scattered(const Aggregator *aggregator, char *const *groups, const uint16 *rows, int count,
				const Allocator *allocator)
{
	for (int i = 0; i < count; i++)
		*(int64 *) (groups[i] + aggregator->offset) += 1;
}

static void
count_summarized(const Aggregator *aggregator, void *state, const SummarizedRows *rows,
				 const Allocator *allocator)
{
	*(int64 *) state += rows->count;
}

static NullableDatum
emit_count(const Aggregator *aggregator, void *state)
{
	return (NullableDatum){Int64GetDatum(*(int64 *) state), false};
}

static NullableDatum
emit_sum(const Aggregator *aggregator, void *state)
{
	const IntegerFold *sum = state;

	return (NullableDatum){Int64GetDatum((int64) sum->value), sum->state.count == 0};
}

static NullableDatum
emit_avg(const Aggregator *aggregator, void *state)
{
	const IntegerFold *sum = state;
	Datum parts[] = {Int64GetDatum(sum->state.count), Int64GetDatum((int64) sum->value)};

	return (NullableDatum){PointerGetDatum(construct_array(parts, lengthof(parts), INT8OID,
														   sizeof(int64), true, TYPALIGN_DOUBLE)),
						   false};
}

/* Of equal values the last stays, as in the built-ins. */
static pg_attribute_always_inline void
offer(Representation representation, int losing, DatumState *state, Datum value)
{
	if (unlikely(order_values(representation, value, state->value) != losing || !state->exists))
		*state = (DatumState){value, true};
}

/* With a stride of 0, every row goes to the first group. */
static pg_attribute_always_inline void
offer_all(const Aggregator *aggregator, char *const *groups, Size stride, Size offset,
		  const uint16 *rows, int count)
{
	const Datum *values = aggregator_values(aggregator, 0);
	bool is_float = representation_of(aggregator->values[0]->type.oid) == AS_FLOAT;
	int losing = aggregator->greatest ? -1 : 1;

	for (int i = 0; i < count; i++)
	{
		DatumState *state = (DatumState *) (groups[i * stride] + offset);

		if (is_float)
			offer(AS_FLOAT, losing, state, values[rows[i]]);
		else
			offer(AS_INTEGER, losing, state, values[rows[i]]);
	}
}

static void
extreme_run(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
			const Allocator *allocator)
{
	offer_all(aggregator, &(char *){state}, 0, 0, rows, count);
}

static void
extreme_scattered(const Aggregator *aggregator, char *const *groups, const uint16 *rows, int count,
				  const Allocator *allocator)
{
	offer_all(aggregator, groups, 1, aggregator->offset, rows, count);
}

static void
extreme_summarized(const Aggregator *aggregator, void *state, const SummarizedRows *rows,
				   const Allocator *allocator)
{
	offer(representation_of(aggregator->values[0]->type.oid), aggregator->greatest ? -1 : 1, state,
		  aggregator->greatest ? rows->greatest : rows->least);
}

static NullableDatum
emit_extreme(const Aggregator *aggregator, void *opaque)
{
	const DatumState *state = opaque;

	return (NullableDatum){from_column_value(state->value, aggregator->values[0]->type),
						   !state->exists};
}

#define SUM_METHODS                                                                                \
	.add_run = add_run_by_kind, .add_scattered = add_scattered_by_kind, .needs = SUMMARY_TOTALS,   \
	.add_summarized = add_totals_by_kind

static const AggregatorMethods sum_methods = {SUM_METHODS, .emit = emit_sum};
static const AggregatorMethods avg_methods = {SUM_METHODS, .emit = emit_avg};

static const AggregatorMethods count_methods = {
	.add_run = count_run,
	.add_scattered = count_scattered,
	.emit = emit_count,
	.needs = SUMMARY_COUNT,
	.add_summarized = count_summarized,
};

static const AggregatorMethods extreme_methods = {
	.add_run = extreme_run,
	.add_scattered = extreme_scattered,
	.emit = emit_extreme,
	.needs = SUMMARY_BOUNDS,
	.add_summarized = extreme_summarized,
};

static const Aggregator companions[] = {
	[ACCUMULATION_COUNT] = {&count_methods, .state_size = sizeof(int64)},
	[ACCUMULATION_NARROW_SUM] = {&sum_methods, .state_size = sizeof(IntegerFold),
								 .kind = &integer_sum_kind},
	[ACCUMULATION_NARROW_AVERAGE] = {&avg_methods, .state_size = sizeof(IntegerFold),
									 .kind = &integer_sum_kind},
	[ACCUMULATION_LEAST] = {&extreme_methods, .state_size = sizeof(DatumState)},
	[ACCUMULATION_GREATEST] = {&extreme_methods, .state_size = sizeof(DatumState),
							   .greatest = true},
	[ACCUMULATION_FOLD] = {&fold_methods, .state_size = sizeof(DatumState)},
	[ACCUMULATION_FIRST_IN_ORDER] = {&fold_methods, .state_size = sizeof(DatumState)},
};

/* The function gets the values of a column as they are, so those must be the executor's own. */
static bool
can_fold(const Aggref *call)
{
	return list_length(call->args) == 1 &&
		   IsBinaryCoercible(linitial_oid(call->aggargtypes), call->aggtranstype) &&
		   representation_of(getBaseType(call->aggtranstype)) == AS_DATUM;
}

bool
describe_companion(const Aggref *call, AggregateDescription aggregate, Aggregator *aggregator)
{
	switch (aggregate.accumulation)
	{
		case ACCUMULATION_UNKNOWN:
			return false;
		case ACCUMULATION_BIGINT_SUM:
		case ACCUMULATION_NUMERIC_SUM:
		case ACCUMULATION_SPREAD:
			*aggregator = decimal_totals_for(aggregate);
			return true;
		case ACCUMULATION_LEAST_NUMERIC:
		case ACCUMULATION_GREATEST_NUMERIC:
			*aggregator =
				built_in_decimal_extreme(aggregate.accumulation == ACCUMULATION_GREATEST_NUMERIC);
			return true;
		default:
			*aggregator = companions[aggregate.accumulation];
			aggregator->nvalues = list_length(call->args);
			return aggregate.accumulation != ACCUMULATION_FIRST_IN_ORDER || can_fold(call);
	}
}
