/*
 * companions.c
 *		The built-in aggregates that may stand beside ours in a block scan.
 *
 * Splitting rows among partials must not change a result, as it would for
 * sum(float8).  So there is a list, which goes by transition function and so covers
 * our twins over integers too.  Beyond it we take any min or max.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_aggregate.h"
#include "parser/parse_coerce.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "aggregate/catalog.h"
#include "core/kind/integers.h"
#include "scan/aggregator/by_function.h"
#include "scan/aggregator/by_kind.h"
#include "scan/aggregator/companions.h"
#include "shard/numeric_partial.h"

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

static NullableDatum
emit_wide_sum(const Aggregator *aggregator, void *state)
{
	const IntegerFold *sum = state;

	return (NullableDatum){bigint_sum_partial(sum->state.count, sum->value), sum->state.count == 0};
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
	bool is_float = representation_of(aggregator->inputs->values[0]->type) == AS_FLOAT;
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
	offer(representation_of(aggregator->inputs->values[0]->type), aggregator->greatest ? -1 : 1,
		  state, aggregator->greatest ? rows->greatest : rows->least);
}

static NullableDatum
emit_extreme(const Aggregator *aggregator, void *opaque)
{
	const DatumState *state = opaque;

	return (NullableDatum){from_column_value(state->value, aggregator->inputs->values[0]->type),
						   !state->exists};
}

/* clang-format off */
#define SUM_METHODS(emit) \
	{NULL, add_run_by_kind, add_scattered_by_kind, emit, SUMMARY_TOTALS, add_totals_by_kind}
/* clang-format on */

static const AggregatorMethods count_methods = {NULL,		count_run,	   count_scattered,
												emit_count, SUMMARY_COUNT, count_summarized};
static const AggregatorMethods sum_methods = SUM_METHODS(emit_sum);
static const AggregatorMethods avg_methods = SUM_METHODS(emit_avg);
static const AggregatorMethods wide_sum_methods = SUM_METHODS(emit_wide_sum);
static const AggregatorMethods extreme_methods = {NULL,			extreme_run,	extreme_scattered,
												  emit_extreme, SUMMARY_BOUNDS, extreme_summarized};

typedef struct Companion
{
	Oid transition;
	Oid serial;
	const char *initial; /* empty for NULL */
	const AggregatorMethods *methods;
	Size state_size;
	const StateKind *kind; /* if the methods use one */
	bool greatest;
} Companion;

/* clang-format off */
#define COUNT(function) {function, InvalidOid, "0", &count_methods, sizeof(int64), NULL, false}
#define SUM(function, serial, initial, methods) \
	{function, serial, initial, methods, sizeof(IntegerFold), &integer_sum_kind, false}
#define INTERNAL(function, serial) \
	{function, serial, "", &internal_methods, sizeof(DatumState), NULL, false}
#define FOLD(function) {function, InvalidOid, "", &fold_methods, sizeof(DatumState), NULL, false}
#define EXTREMES(least, greatest) \
	{least, InvalidOid, "", &extreme_methods, sizeof(DatumState), NULL, false}, \
	{greatest, InvalidOid, "", &extreme_methods, sizeof(DatumState), NULL, true}
/* clang-format on */

static const Companion companions[] = {
	COUNT(F_INT8INC),
	COUNT(F_INT8INC_ANY),
	COUNT(F_INT8INC_FLOAT8_FLOAT8),
	SUM(F_INT2_SUM, InvalidOid, "", &sum_methods),
	SUM(F_INT4_SUM, InvalidOid, "", &sum_methods),
	SUM(F_INT2_AVG_ACCUM, InvalidOid, "{0,0}", &avg_methods),
	SUM(F_INT4_AVG_ACCUM, InvalidOid, "{0,0}", &avg_methods),
	SUM(F_INT8_AVG_ACCUM, F_INT8_AVG_SERIALIZE, "", &wide_sum_methods),
	INTERNAL(F_NUMERIC_AVG_ACCUM, F_NUMERIC_AVG_SERIALIZE),
	EXTREMES(F_FLOAT4SMALLER, F_FLOAT4LARGER),
	EXTREMES(F_FLOAT8SMALLER, F_FLOAT8LARGER),
	EXTREMES(F_INT2SMALLER, F_INT2LARGER),
	EXTREMES(F_INT4SMALLER, F_INT4LARGER),
	EXTREMES(F_INT8SMALLER, F_INT8LARGER),
	EXTREMES(F_DATE_SMALLER, F_DATE_LARGER),
	EXTREMES(F_TIMESTAMP_SMALLER, F_TIMESTAMP_LARGER),
	EXTREMES(F_TIMESTAMPTZ_SMALLER, F_TIMESTAMPTZ_LARGER),
	EXTREMES(F_BOOLAND_STATEFUNC, F_BOOLOR_STATEFUNC),
	FOLD(F_INT2AND),
	FOLD(F_INT2OR),
	FOLD(F_INT2XOR),
	FOLD(F_INT4AND),
	FOLD(F_INT4OR),
	FOLD(F_INT4XOR),
	FOLD(F_INT8AND),
	FOLD(F_INT8OR),
	FOLD(F_INT8XOR),
	FOLD(F_BITAND),
	FOLD(F_BITOR),
	FOLD(F_BITXOR),
};

/* A sort operator is an aggregate's promise that its result is the first value in that order. */
static bool
is_min_or_max(const Aggref *call, Form_pg_aggregate form)
{
	return OidIsValid(form->aggsortop) && form->aggtransfn == form->aggcombinefn &&
		   func_strict(form->aggtransfn) && list_length(call->args) == 1 &&
		   IsBinaryCoercible(linitial_oid(call->aggargtypes), call->aggtranstype) &&
		   representation_of(getBaseType(call->aggtranstype)) == AS_DATUM;
}

/*
 * Bit strings may differ in length, the parts of arrays and rows may have no order, and text may
 * have no collation.  A user's function may do anything.
 */
static bool
fold_can_fail(const Aggref *call, Oid transition)
{
	Oid type = getBaseType(call->aggtranstype);

	return type == BITOID || type_is_array(type) || type_is_rowtype(type) ||
		   (type_is_collatable(type) && !OidIsValid(call->inputcollid)) ||
		   transition >= FirstGenbkiObjectId;
}

bool
describe_companion(const Aggref *call, Aggregator *aggregator)
{
	static const Companion min_or_max = FOLD(InvalidOid);
	HeapTuple tuple = SearchSysCache1(AGGFNOID, ObjectIdGetDatum(call->aggfnoid));
	const Companion *found = NULL;
	Form_pg_aggregate form;
	Oid transition;
	const char *initial;
	Datum value;
	bool isnull;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for aggregate %u", call->aggfnoid);
	form = (Form_pg_aggregate) GETSTRUCT(tuple);
	transition = built_in_behind(form->aggtransfn);
	value = SysCacheGetAttr(AGGFNOID, tuple, Anum_pg_aggregate_agginitval, &isnull);
	initial = isnull ? "" : TextDatumGetCString(value);

	if (isnull && is_min_or_max(call, form))
		found = &min_or_max;
	for (const Companion *companion = companions; companion < companions + lengthof(companions);
		 companion++)
		if (companion->transition == transition && companion->serial == form->aggserialfn &&
			strcmp(companion->initial, initial) == 0)
			found = companion;

	if (found != NULL)
		*aggregator = (Aggregator){.methods = found->methods,
								   .state_size = found->state_size,
								   .nvalues = list_length(call->args),
								   .can_fail = found->methods == &fold_methods &&
											   fold_can_fail(call, transition),
								   .kind = found->kind,
								   .greatest = found->greatest};
	ReleaseSysCache(tuple);
	return found != NULL;
}
