/*
 * companions.c
 *		The built-in aggregates that may stand beside ours in a block scan.
 *
 * The list is fixed, because splitting rows among partials must not change a
 * result, as it would for sum(float8).  It goes by transition function, and so
 * covers our twins over integers too.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_aggregate.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/syscache.h"

#include "core/kind/extremes.h"
#include "core/kind/integers.h"
#include "scan/exec/by_function.h"
#include "scan/exec/by_kind.h"
#include "scan/exec/companions.h"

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
emit_min(const Aggregator *aggregator, void *state)
{
	const Extremes *extremes = state;

	return (NullableDatum){Int64GetDatum(extremes->least), extremes->state.count == 0};
}

static NullableDatum
emit_max(const Aggregator *aggregator, void *state)
{
	const Extremes *extremes = state;

	return (NullableDatum){Int64GetDatum(extremes->greatest), extremes->state.count == 0};
}

static const AggregatorMethods count_methods = {NULL, count_run, count_scattered, emit_count};
static const AggregatorMethods sum_methods = {NULL, add_run_by_kind, add_scattered_by_kind,
											  emit_sum};
static const AggregatorMethods avg_methods = {NULL, add_run_by_kind, add_scattered_by_kind,
											  emit_avg};
static const AggregatorMethods min_methods = {NULL, add_run_by_kind, add_scattered_by_kind,
											  emit_min};
static const AggregatorMethods max_methods = {NULL, add_run_by_kind, add_scattered_by_kind,
											  emit_max};

typedef struct Companion
{
	Oid transition;
	Oid serial;
	const char *initial; /* empty for NULL */
	const AggregatorMethods *methods;
	Size state_size;
	const StateKind *kind; /* if the methods use one */
} Companion;

/* clang-format off */
#define MIN_AND_MAX(prefix) \
	{prefix##SMALLER, InvalidOid, "", &min_methods, sizeof(Extremes), &integer_extremes_kind}, \
	{prefix##LARGER, InvalidOid, "", &max_methods, sizeof(Extremes), &integer_extremes_kind}
/* clang-format on */

static const Companion companions[] = {
	{F_INT8INC, InvalidOid, "0", &count_methods, sizeof(int64), NULL},
	{F_INT8INC_ANY, InvalidOid, "0", &count_methods, sizeof(int64), NULL},
	{F_INT8INC_FLOAT8_FLOAT8, InvalidOid, "0", &count_methods, sizeof(int64), NULL},
	{F_INT2_SUM, InvalidOid, "", &sum_methods, sizeof(IntegerFold), &integer_sum_kind},
	{F_INT4_SUM, InvalidOid, "", &sum_methods, sizeof(IntegerFold), &integer_sum_kind},
	{F_INT2_AVG_ACCUM, InvalidOid, "{0,0}", &avg_methods, sizeof(IntegerFold), &integer_sum_kind},
	{F_INT4_AVG_ACCUM, InvalidOid, "{0,0}", &avg_methods, sizeof(IntegerFold), &integer_sum_kind},
	{F_INT8_AVG_ACCUM, F_INT8_AVG_SERIALIZE, "", &function_methods, sizeof(FunctionState), NULL},
	MIN_AND_MAX(F_INT2),
	MIN_AND_MAX(F_INT4),
	MIN_AND_MAX(F_INT8),
	MIN_AND_MAX(F_DATE_),
	MIN_AND_MAX(F_TIMESTAMP_),
	MIN_AND_MAX(F_TIMESTAMPTZ_),
};

bool
describe_companion(const Aggref *call, Aggregator *aggregator)
{
	HeapTuple tuple = SearchSysCache1(AGGFNOID, ObjectIdGetDatum(call->aggfnoid));
	const Companion *found = NULL;
	Form_pg_aggregate form;
	const char *initial;
	Datum value;
	bool isnull;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for aggregate %u", call->aggfnoid);
	form = (Form_pg_aggregate) GETSTRUCT(tuple);
	value = SysCacheGetAttr(AGGFNOID, tuple, Anum_pg_aggregate_agginitval, &isnull);
	initial = isnull ? "" : TextDatumGetCString(value);

	for (const Companion *companion = companions; companion < companions + lengthof(companions);
		 companion++)
		if (companion->transition == form->aggtransfn && companion->serial == form->aggserialfn &&
			strcmp(companion->initial, initial) == 0)
			found = companion;
	ReleaseSysCache(tuple);

	if (found != NULL)
		*aggregator = (Aggregator){.methods = found->methods,
								   .state_size = found->state_size,
								   .nvalues = list_length(call->args),
								   .kind = found->kind};
	return found != NULL;
}
