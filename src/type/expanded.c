/*
 * expanded.c
 *		A value of exact_state that is not encoded until something needs its bytes.
 *
 * In exact_array_value(exact_array_state(a)), encoding a small group's state and decoding it again
 * would take far longer than adding it up.  So the aggregate returns an expanded object, which
 * PostgreSQL flattens to the usual bytes for any other reader.
 */
#include "postgres.h"

#include "utils/expandeddatum.h"

#include "type/expanded.h"
#include "type/io.h"

typedef struct ExpandedState
{
	ExpandedObjectHeader header;
	const BoxedState *boxed;
	const bytea *encoded; /* NULL until it is needed */
} ExpandedState;

static Size
get_flat_size(ExpandedObjectHeader *header)
{
	ExpandedState *expanded = (ExpandedState *) header;

	if (expanded->encoded == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(header->eoh_context);

		expanded->encoded = (const bytea *) DatumGetPointer(boxed_serialize(expanded->boxed));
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

/* Nothing can free or adopt an object through a read-only pointer, so it needs no own context. */
Datum
expanded_state_of(const BoxedState *boxed)
{
	ExpandedState *expanded = palloc0(sizeof(ExpandedState));

	EOH_init_header(&expanded->header, &methods, CurrentMemoryContext);
	expanded->boxed = boxed;
	return EOHPGetRODatum(&expanded->header);
}

const BoxedState *
stored_state_read(Datum state)
{
	if (VARATT_IS_EXTERNAL_EXPANDED(DatumGetPointer(state)) &&
		DatumGetEOHP(state)->eoh_methods == &methods)
		return ((const ExpandedState *) DatumGetEOHP(state))->boxed;
	return stored_state_open(state);
}
