/*
 * merge.c
 *		The aggregates that read stored states, or make them.
 */
#include "postgres.h"

#include "aggregate/carrier.h"
#include "aggregate/expanded.h"
#include "core/kind/sums.h"
#include "type/io.h"

/* No state of a stored kind is larger. */
#define LARGEST_STORED_SIZE SUMS_SIZE(MAX_TOTALS)

/* A boxed state with room for any stored kind, which the first input then decides */
typedef struct Merge
{
	union
	{
		BoxedState boxed;
		char room[offsetof(BoxedState, state) + LARGEST_STORED_SIZE];
	};
	int64 ninputs; /* of its own kind, and not of a narrower; a state without rows is one too */
} Merge;

static const StateKind undecided_kind = {.name = "missing", .tag = TAG_NONE};

static void
merge_stored(Merge *merge, const bytea *stored)
{
	Reader reader = reader_over(VARDATA_ANY(stored), VARSIZE_ANY_EXHDR(stored));
	const StateKind *kind = read_kind(&reader, STORED_ORIGIN);
	Allocator allocator = chunk_allocator(merge);

	Assert(kind->size <= LARGEST_STORED_SIZE);
	if (merge->ninputs == 0 || common_kind(merge->boxed.kind, kind) != merge->boxed.kind)
	{
		merge->boxed.kind = kind;
		merge->ninputs = 0;
	}
	merge->ninputs += kind == merge->boxed.kind;
	check_status(kind->stored->merge_encoded(kind, &merge->boxed.state, &reader, &allocator));
	if (!reader_finish(&reader))
		report_damage(reader.problem, STORED_ORIGIN.sqlstate, NULL);
}

PG_FUNCTION_INFO_V1(treduce_merge_add);
Datum
treduce_merge_add(PG_FUNCTION_ARGS)
{
	Merge *merge = (Merge *) PG_GETARG_BOXED(0);

	if (merge == NULL)
	{
		merge = MemoryContextAllocZero(aggregate_context(fcinfo), sizeof(Merge));
		merge->boxed.kind = &undecided_kind;
	}

	if (!PG_ARGISNULL(1))
		merge_stored(merge, PG_GETARG_BYTEA_PP(1));
	PG_RETURN_POINTER(merge);
}

PG_FUNCTION_INFO_V1(treduce_merge_remove);
Datum
treduce_merge_remove(PG_FUNCTION_ARGS)
{
	Merge *merge = (Merge *) PG_GETARG_BOXED(0);

	if (merge == NULL)
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(1))
	{
		const BoxedState *input = stored_state_open(PG_GETARG_DATUM(1));
		const StateKind *kind = merge->boxed.kind;
		Allocator allocator = chunk_allocator(merge);

		/* The last input of its kind takes that kind with it, so we ask for a fresh state. */
		if (input->kind == kind ? merge->ninputs <= 1 : !kind_widens_to(input->kind, kind))
			PG_RETURN_NULL();

		/* Likewise for the shape after the last row, and for an input that was never added */
		if (input->state.count > 0 && input->state.count >= merge->boxed.state.count)
			PG_RETURN_NULL();
		check_status(kind->stored->subtract(kind, &merge->boxed.state, &input->state, &allocator));
		merge->ninputs -= input->kind == kind;
	}
	PG_RETURN_POINTER(merge);
}

/* A stored state is a partial already. */
PG_FUNCTION_INFO_V1(treduce_merge_carry);
Datum
treduce_merge_carry(PG_FUNCTION_ARGS)
{
	return carry_combine(fcinfo);
}

static Datum
as_stored_state(const BoxedState *boxed)
{
	if (boxed->kind->stored == NULL && boxed->kind->wider != TAG_NONE)
		return state_serialize(stored_kind(boxed->kind->wider), &boxed->state);
	if (boxed->kind->stored == NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s %s state cannot be stored", article_of(boxed->kind), boxed->kind->name));

	/* Only an array state is read as it is, and takes long enough to encode that this pays. */
	return boxed->kind == &array_kind ? expanded_state_of(boxed) : boxed_serialize(boxed);
}

/* The final function of exact_merge(), for which a state without rows is a value */
PG_FUNCTION_INFO_V1(treduce_merge_as_exact_state);
Datum
treduce_merge_as_exact_state(PG_FUNCTION_ARGS)
{
	const BoxedState *boxed = PG_GETARG_BOXED(0);

	if (boxed->kind == &undecided_kind)
		PG_RETURN_NULL();
	return as_stored_state(boxed);
}

/* The final function of the aggregates over rows, for which no rows give NULL */
PG_FUNCTION_INFO_V1(treduce_state_as_exact_state);
Datum
treduce_state_as_exact_state(PG_FUNCTION_ARGS)
{
	const BoxedState *boxed = PG_GETARG_BOXED(0);

	if (boxed->state.count == 0)
		PG_RETURN_NULL();
	return as_stored_state(boxed);
}

/* The final function of exact_count(), which like count() is 0 without input */
PG_FUNCTION_INFO_V1(treduce_count_as_int8);
Datum
treduce_count_as_int8(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT64(PG_ARGISNULL(0) ? 0 : PG_GETARG_BOXED(0)->state.count);
}
