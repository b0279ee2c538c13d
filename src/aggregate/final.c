/*
 * final.c
 *		The final functions of the aggregates over scalars.
 *
 * None changes its state, which other aggregates and later frames go on using.
 * The install script finds each as treduce_<statistic>_as_<result type>.
 */
#include "postgres.h"

#include "aggregate/numeric_extremes.h"
#include "aggregate/values.h"
#include "core/kind/extremes.h"
#include "core/kind/integers.h"
#include "core/kind/norm.h"
#include "core/kind/product.h"

static NullableDatum
finish(const Partial *partial, const Statistic *statistic, Oid type)
{
	return finish_as(partial->kind, &partial->state, statistic, type);
}

static NullableDatum
finish_decimal(const Partial *partial, const StateKind *kind,
			   Status (*formula)(const State *, char **, const Allocator *))
{
	Allocator allocator = current_allocator();
	char *text;

	require_kind(partial->kind, kind);
	if (partial->state.count == 0)
		return (NullableDatum){0, true};
	check_status(formula(&partial->state, &text, &allocator));
	return (NullableDatum){text_to_numeric(text), false};
}

static NullableDatum
finish_numeric_extreme(const Partial *partial, bool greatest)
{
	require_kind(partial->kind, &numeric_extremes_kind);
	if (partial->state.count == 0)
		return (NullableDatum){0, true};
	return (NullableDatum){numeric_extreme(&partial->state, greatest), false};
}

#define DEFINE_FINAL(name, function, ...)                                                          \
	PG_FUNCTION_INFO_V1(treduce_##name);                                                           \
	Datum treduce_##name(PG_FUNCTION_ARGS)                                                         \
	{                                                                                              \
		return return_nullable(fcinfo, function((Partial *) PG_GETARG_POINTER(0), __VA_ARGS__));   \
	}

#define DEFINE_TWIN_FINAL(name, kinds)                                                             \
	DEFINE_FINAL(name##_as_float8, finish, &name##_statistic, FLOAT8OID)

TWIN_STATISTICS(DEFINE_TWIN_FINAL)
DEFINE_FINAL(sum_as_float4, finish, &sum_statistic, FLOAT4OID)
DEFINE_FINAL(sum_as_int8, finish, &integer_fold_statistic, INT8OID)
DEFINE_FINAL(sum_as_point, finish, &complex_sum_statistic, POINTOID)
DEFINE_FINAL(avg_as_point, finish, &complex_avg_statistic, POINTOID)
DEFINE_FINAL(dot_as_float8, finish, &dot_statistic, FLOAT8OID)
DEFINE_FINAL(dot_as_numeric, finish_decimal, &decimal_dot_kind, decimal_dot_finish)
DEFINE_FINAL(weighted_avg_as_float8, finish, &weighted_avg_statistic, FLOAT8OID)
DEFINE_FINAL(norm_as_float8, finish, &norm_statistic, FLOAT8OID)
DEFINE_FINAL(product_as_float8, finish, &product_statistic, FLOAT8OID)
DEFINE_FINAL(product_as_float4, finish, &product_statistic, FLOAT4OID)
DEFINE_FINAL(product_as_point, finish, &complex_product_statistic, POINTOID)
DEFINE_FINAL(product_as_numeric, finish_decimal, &decimal_product_kind, decimal_product_finish)

#define DEFINE_EXTREME_FINALS(name, greatest)                                                      \
	DEFINE_FINAL(name##_as_float8, finish, &name##_statistic, FLOAT8OID)                           \
	DEFINE_FINAL(name##_as_float4, finish, &name##_statistic, FLOAT4OID)                           \
	DEFINE_FINAL(name##_as_int2, finish, &integer_##name##_statistic, INT2OID)                     \
	DEFINE_FINAL(name##_as_int4, finish, &integer_##name##_statistic, INT4OID)                     \
	DEFINE_FINAL(name##_as_int8, finish, &integer_##name##_statistic, INT8OID)                     \
	DEFINE_FINAL(name##_as_numeric, finish_numeric_extreme, greatest)

DEFINE_EXTREME_FINALS(min, false)
DEFINE_EXTREME_FINALS(max, true)
