/*
 * expanded.c
 *		A partial, or a value of exact_state, that is not encoded until something needs its bytes.
 *
 * In exact_array_value(exact_array_state(a)), encoding a small group's state and decoding it again
 * would take far longer than adding it up.  A carrier would do both for every row.  So these return
 * an expanded object, which PostgreSQL flattens to the usual bytes for any other reader.
 */
#include "postgres.h"

#include "utils/expandeddatum.h"
#include "utils/memutils.h"

#include "aggregate/expanded.h"

typedef struct ExpandedState
{
	ExpandedObjectHeader header;
	const BoxedState *boxed;
	bytea *encoded; /* NULL until it is needed */
} ExpandedState;

static Size
get_flat_size(ExpandedObjectHeader *header)
{
	ExpandedState *expanded = (ExpandedState *) header;

	if (expanded->encoded == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(header->eoh_context);

		expanded->encoded = (bytea *) DatumGetPointer(boxed_serialize(expanded->boxed));
		MemoryContextSwitchTo(caller);
	}
	return VARSIZE(expanded->encoded);
}

/* Every caller has asked for the size first. */
static void
flatten_into(ExpandedObjectHeader *header, void *result, Size size)
{
	const ExpandedState *expanded = (const ExpandedState *) header;

	Assert(size == VARSIZE(expanded->encoded));
	memcpy(result, expanded->encoded, size);
}

static const ExpandedObjectMethods methods = {get_flat_size, flatten_into};

static ExpandedState *
expand(const BoxedState *boxed)
{
	ExpandedState *expanded = palloc0(sizeof(ExpandedState));

	EOH_init_header(&expanded->header, &methods, CurrentMemoryContext);
	expanded->boxed = boxed;
	return expanded;
}

/* Nothing can free or adopt an object through a read-only pointer, so it needs no own context. */
Datum
expanded_state_of(const BoxedState *boxed)
{
	return EOHPGetRODatum(&expand(boxed)->header);
}

Datum
expand_partial(Datum partial, MemoryContext parent)
{
	Datum flat = PointerGetDatum(DatumGetByteaPP(partial));
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(parent, "expanded partial", ALLOCSET_START_SMALL_SIZES));
	ExpandedState *expanded = expand(boxed_from_bytea(flat));

	MemoryContextSwitchTo(caller);
	return EOHPGetRWDatum(&expanded->header);
}

const BoxedState *
state_if_expanded(Datum value)
{
	if (VARATT_IS_EXTERNAL_EXPANDED(DatumGetPointer(value)) &&
		DatumGetEOHP(value)->eoh_methods == &methods)
		return ((const ExpandedState *) DatumGetEOHP(value))->boxed;
	return NULL;
}

BoxedState *
state_to_change(Datum value)
{
	ExpandedState *expanded;

	if (state_if_expanded(value) == NULL || !VARATT_IS_EXTERNAL_EXPANDED_RW(DatumGetPointer(value)))
		return NULL;
	expanded = (ExpandedState *) DatumGetEOHP(value);
	if (expanded->encoded != NULL)
		pfree(expanded->encoded);
	expanded->encoded = NULL;
	return (BoxedState *) expanded->boxed;
}
