/*
 * decimal_extremes.c
 *		The aggregators of the least and the greatest numeric.
 *
 * Of equal values the built-ins keep the last, and ours the one with the larger scale.
 */
#include "postgres.h"

#include "utils/datum.h"
#include "utils/numeric.h"

#include "aggregate/boxed.h"
#include "scan/aggregator/decimal_extremes.h"
#include "scan/aggregator/summarized.h"
#include "scan/expr/decimals.h"

typedef struct Bound
{
	Scaled value; /* with a copy of its numeric, if it is UNFIT */
	bool exists;
} Bound;

/* A copy stays toasted, so new groups cannot add much to the memory at once. */
static void
replace_bound(Bound *bound, const Scaled *value, const Allocator *allocator)
{
	if (bound->exists && bound->value.scale == UNFIT)
		allocator->release(DatumGetPointer(bound->value.numeric));
	*bound = (Bound){*value, true};
	if (value->scale == UNFIT)
	{
		MemoryContext caller = MemoryContextSwitchTo(allocator->context);

		bound->value.numeric = datumCopy(value->numeric, false, -1);
		MemoryContextSwitchTo(caller);
	}
}

static inline void
offer_to_built_in(const Aggregator *aggregator, void *state, const Scaled *value,
				  const Allocator *allocator)
{
	Bound *bound = state;

	if (!bound->exists || scaled_compare(value, &bound->value) != (aggregator->greatest ? -1 : 1))
		replace_bound(bound, value, allocator);
}

static NullableDatum
emit_built_in(const Aggregator *aggregator, void *state)
{
	const Bound *bound = state;

	return (NullableDatum){numeric_pack(&bound->value, palloc(sizeof(NumericRoom))),
						   !bound->exists};
}

/* The kind's own state takes each row that does not fit, and so all the NaNs. */
typedef struct ExactExtremes
{
	Bound bounds[2]; /* the least and the greatest of the rest */
	int64 count;
	State others; /* the first of numeric_extremes_kind.size bytes */
} ExactExtremes;

static void
add_to_others(const Aggregator *aggregator, ExactExtremes *extremes, const Scaled *value,
			  const Allocator *allocator)
{
	NumericRoom room;
	Datum packed = numeric_pack(value, &room);
	Numeric numeric = DatumGetNumeric(packed);

	CHECK_FOR_INTERRUPTS();
	check_status(aggregator->kind->add(&extremes->others, &(Input){.pointer = numeric}, allocator));
	if (NumericGetDatum(numeric) != packed)
		pfree(numeric);
}

static inline void
offer_to_exact(const Aggregator *aggregator, void *state, const Scaled *value,
			   const Allocator *allocator)
{
	ExactExtremes *extremes = state;

	if (unlikely(value->scale == UNFIT))
	{
		add_to_others(aggregator, extremes, value, allocator);
		return;
	}
	extremes->count++;
	for (int greatest = 0; greatest < 2; greatest++)
	{
		Bound *bound = &extremes->bounds[greatest];
		int order = scaled_compare(value, &bound->value);

		if (!bound->exists ||
			(order != 0 ? (order > 0) == greatest : value->scale > bound->value.scale))
			*bound = (Bound){*value, true};
	}
}

/* The state of all the rows, in the current context */
static BoxedState *
box_exact(const Aggregator *aggregator, const ExactExtremes *extremes)
{
	BoxedState *boxed = boxed_create(aggregator->kind, CurrentMemoryContext);
	Allocator allocator = current_allocator();
	NumericRoom room;

	if (aggregator->has_parameter)
		check_status(boxed->kind->set_parameter(&boxed->state, aggregator->parameter));
	for (int i = 0; i < 2 && extremes->count > 0; i++)
		check_status(boxed->kind->add(
			&boxed->state,
			&(Input){.pointer = DatumGetPointer(numeric_pack(&extremes->bounds[i].value, &room))},
			&allocator));
	boxed->state.count = extremes->count;
	check_status(state_merge(boxed->kind, &boxed->state, &extremes->others, &allocator));
	return boxed;
}

static NullableDatum
emit_exact(const Aggregator *aggregator, void *state)
{
	return (NullableDatum){boxed_serialize(box_exact(aggregator, state)), false};
}

static NullableDatum
emit_exact_boxed(const Aggregator *aggregator, void *state)
{
	return (NullableDatum){PointerGetDatum(box_exact(aggregator, state)), false};
}

/* With a stride of 0, every row goes to the first group. */
static pg_attribute_always_inline void
offer_all(const Aggregator *aggregator, char *const *groups, Size stride, Size offset,
		  const uint16 *rows, int count, const Allocator *allocator)
{
	const Column *column = aggregator->values[0]->column;

	for (int i = 0; i < count; i++)
		if (aggregator->kind != NULL)
			offer_to_exact(aggregator, groups[i * stride] + offset, scaled_at(column, rows[i]),
						   allocator);
		else
			offer_to_built_in(aggregator, groups[i * stride] + offset, scaled_at(column, rows[i]),
							  allocator);
}

static void
add_run(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
		const Allocator *allocator)
{
	offer_all(aggregator, &(char *){state}, 0, 0, rows, count, allocator);
}

static void
add_scattered(const Aggregator *aggregator, char *const *groups, const uint16 *rows, int count,
			  const Allocator *allocator)
{
	offer_all(aggregator, groups, 1, aggregator->offset, rows, count, allocator);
}

/* The rows between the two bounds could change neither extreme. */
static void
add_summarized(const Aggregator *aggregator, void *state, const SummarizedRows *rows,
			   const Allocator *allocator)
{
	Scaled bounds[DECIMAL_GREATEST + 1];

	read_summarized_decimals(rows, DECIMAL_GREATEST, bounds);
	if (aggregator->kind == NULL)
	{
		offer_to_built_in(aggregator, state,
						  &bounds[aggregator->greatest ? DECIMAL_GREATEST : DECIMAL_LEAST],
						  allocator);
		return;
	}
	offer_to_exact(aggregator, state, &bounds[DECIMAL_LEAST], allocator);
	offer_to_exact(aggregator, state, &bounds[DECIMAL_GREATEST], allocator);
	((ExactExtremes *) state)->count += rows->count - 2;
}

static const AggregatorMethods built_in_methods = {
	.takes_scaled = true,
	.add_run = add_run,
	.add_scattered = add_scattered,
	.emit = emit_built_in,
	.needs = SUMMARY_BOUNDS,
	.add_summarized = add_summarized,
};

static const AggregatorMethods exact_methods = {
	.takes_scaled = true,
	.add_run = add_run,
	.add_scattered = add_scattered,
	.emit = emit_exact,
	.needs = SUMMARY_BOUNDS,
	.add_summarized = add_summarized,
	.emit_internal = emit_exact_boxed,
};

Aggregator
built_in_decimal_extreme(bool greatest)
{
	return (Aggregator){.methods = &built_in_methods,
						.state_size = sizeof(Bound),
						.nvalues = 1,
						.greatest = greatest};
}

Aggregator
exact_decimal_extremes(void)
{
	return (Aggregator){.methods = &exact_methods,
						.state_size = offsetof(ExactExtremes, others) + numeric_extremes_kind.size,
						.nvalues = 1,
						.kind = &numeric_extremes_kind};
}
