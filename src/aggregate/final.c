/*
 * final.c
 *		The final functions of the aggregates over scalars.
 *
 * None changes the rows of its state, which other aggregates and later frames go on using.
 */
#include "postgres.h"

#include "aggregate/numeric_extremes.h"
#include "aggregate/values.h"

static NullableDatum
finish(const BoxedState *boxed, const Statistic *statistic, Oid type)
{
	return finish_as(boxed->kind, &boxed->state, statistic, type);
}

static NullableDatum
finish_decimal(const BoxedState *boxed, const StateKind *kind)
{
	Allocator allocator = current_allocator();
	char *text;

	require_kind(boxed->kind, kind);
	if (boxed->state.count == 0)
		return (NullableDatum){0, true};
	check_status(kind->finish_decimal(&boxed->state, &text, &allocator));
	return (NullableDatum){text_to_numeric(text), false};
}

static NullableDatum
finish_numeric_extreme(const BoxedState *boxed, bool greatest)
{
	require_kind(boxed->kind, &numeric_extremes_kind);
	if (boxed->state.count == 0)
		return (NullableDatum){0, true};
	return (NullableDatum){numeric_extreme(&boxed->state, greatest), false};
}

#define DEFINE_FINAL(name, function, ...)                                                          \
	DEFINE_FUNCTION(                                                                               \
		name, return_nullable(fcinfo, function((BoxedState *) PG_GETARG_POINTER(0), __VA_ARGS__)))

#define STATISTIC(name, kind, aggregate, final, type, flags, comment)                              \
	DEFINE_FINAL(final, finish, &name##_statistic, type)
#include "core/kind/statistic_list.h"

/* Those statistics in narrower types */
DEFINE_FINAL(treduce_sum_as_float4, finish, &sum_statistic, FLOAT4OID)
DEFINE_FINAL(treduce_product_as_float4, finish, &product_statistic, FLOAT4OID)
DEFINE_FINAL(treduce_min_as_float4, finish, &min_statistic, FLOAT4OID)
DEFINE_FINAL(treduce_max_as_float4, finish, &max_statistic, FLOAT4OID)
DEFINE_FINAL(treduce_min_as_int4, finish, &integer_min_statistic, INT4OID)
DEFINE_FINAL(treduce_max_as_int4, finish, &integer_max_statistic, INT4OID)
DEFINE_FINAL(treduce_min_as_int2, finish, &integer_min_statistic, INT2OID)
DEFINE_FINAL(treduce_max_as_int2, finish, &integer_max_statistic, INT2OID)

/* These results are numerics, which an Outcome cannot hold. */
DEFINE_FINAL(treduce_dot_as_numeric, finish_decimal, &decimal_dot_kind)
DEFINE_FINAL(treduce_product_as_numeric, finish_decimal, &decimal_product_kind)
DEFINE_FINAL(treduce_min_as_numeric, finish_numeric_extreme, false)
DEFINE_FINAL(treduce_max_as_numeric, finish_numeric_extreme, true)
