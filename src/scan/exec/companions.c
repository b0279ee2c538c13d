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
#include "access/transam.h"
#include "catalog/pg_aggregate.h"
#include "libpq/pqformat.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/syscache.h"

#include "core/kind/extremes.h"
#include "core/kind/integers.h"
#include "scan/exec/aggregator.h"

/* A numeric's digits, and how many of them 128 bits can need */
#define NUMERIC_BASE 10000
#define NUMERIC_NEGATIVE 0x4000
#define WIDE_DIGITS 10

static Wide
total_of(const State *state)
{
	return ((const IntegerFold *) state)->value;
}

static NullableDatum
count_partial(const Aggregator *aggregator, const State *state)
{
	return (NullableDatum){Int64GetDatum(state->count), false};
}

static NullableDatum
sum_partial(const Aggregator *aggregator, const State *state)
{
	return (NullableDatum){Int64GetDatum((int64) total_of(state)), state->count == 0};
}

static NullableDatum
avg_partial(const Aggregator *aggregator, const State *state)
{
	Datum parts[] = {Int64GetDatum(state->count), Int64GetDatum((int64) total_of(state))};

	return (NullableDatum){PointerGetDatum(construct_array(parts, lengthof(parts), INT8OID,
														   sizeof(int64), true, TYPALIGN_DOUBLE)),
						   false};
}

/* What int8_avg_serialize() writes, the same in 15 to 18: the count, then a numeric's fields */
static NullableDatum
bigint_partial(const Aggregator *aggregator, const State *state)
{
	UWide magnitude = total_of(state) < 0 ? -total_of(state) : total_of(state);
	uint16 digits[WIDE_DIGITS];
	int ndigits = 0;
	StringInfoData buffer;

	for (; magnitude > 0; magnitude /= NUMERIC_BASE)
		digits[ndigits++] = (uint16) (magnitude % NUMERIC_BASE);

	pq_begintypsend(&buffer);
	pq_sendint64(&buffer, state->count);
	pq_sendint32(&buffer, ndigits);
	pq_sendint32(&buffer, Max(ndigits - 1, 0)); /* weight */
	pq_sendint32(&buffer, total_of(state) < 0 ? NUMERIC_NEGATIVE : 0);
	pq_sendint32(&buffer, 0); /* scale */
	while (ndigits > 0)
		pq_sendint16(&buffer, digits[--ndigits]);
	return (NullableDatum){PointerGetDatum(pq_endtypsend(&buffer)), state->count == 0};
}

static NullableDatum
min_partial(const Aggregator *aggregator, const State *state)
{
	return (NullableDatum){Int64GetDatum(((const Extremes *) state)->least), state->count == 0};
}

static NullableDatum
max_partial(const Aggregator *aggregator, const State *state)
{
	return (NullableDatum){Int64GetDatum(((const Extremes *) state)->greatest), state->count == 0};
}

typedef struct Companion
{
	Oid transition;
	Oid serial;
	const char *initial; /* empty for NULL */
	const StateKind *kind;
	NullableDatum (*partial)(const Aggregator *aggregator, const State *state);
} Companion;

#define MIN_AND_MAX(prefix)                                                                        \
	{prefix##SMALLER, InvalidOid, "", &integer_extremes_kind, min_partial},                        \
	{                                                                                              \
		prefix##LARGER, InvalidOid, "", &integer_extremes_kind, max_partial                        \
	}

static const Companion companions[] = {
	{F_INT8INC, InvalidOid, "0", NULL, count_partial},
	{F_INT8INC_ANY, InvalidOid, "0", NULL, count_partial},
	{F_INT8INC_FLOAT8_FLOAT8, InvalidOid, "0", NULL, count_partial},
	{F_INT2_SUM, InvalidOid, "", &integer_sum_kind, sum_partial},
	{F_INT4_SUM, InvalidOid, "", &integer_sum_kind, sum_partial},
	{F_INT2_AVG_ACCUM, InvalidOid, "{0,0}", &integer_sum_kind, avg_partial},
	{F_INT4_AVG_ACCUM, InvalidOid, "{0,0}", &integer_sum_kind, avg_partial},
	{F_INT8_AVG_ACCUM, F_INT8_AVG_SERIALIZE, "", &integer_sum_kind, bigint_partial},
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
		*aggregator = (Aggregator){
			.kind = found->kind, .nvalues = list_length(call->args), .partial = found->partial};
	return found != NULL;
}
