/*
 * io.c
 *		Input and output of exact_state.
 *
 * The binary form is the stored one.  Whatever way a state comes in, it passes
 * the same decoder.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "utils/builtins.h"

#include "core/kind/stored.h"
#include "type/io.h"

static Partial *
decode_stored(const char *data, size_t length, int sqlstate)
{
	return partial_deserialize(data, length, stored_kind, sqlstate, NULL);
}

Partial *
stored_state_open(Datum state)
{
	const bytea *bytes = DatumGetByteaPP(state);

	return decode_stored(VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes), ERRCODE_DATA_CORRUPTED);
}

PG_FUNCTION_INFO_V1(treduce_state_in);
Datum
treduce_state_in(PG_FUNCTION_ARGS)
{
	uint8 bytes[STORED_MAX_BYTES];
	Writer writer = {bytes, sizeof(bytes), 0};
	Allocator allocator = current_allocator();
	const char *problem = stored_text_to_bytes(PG_GETARG_CSTRING(0), &writer, &allocator);
	const Partial *partial = NULL;

	if (problem != NULL)
		report_damage(problem, ERRCODE_INVALID_TEXT_REPRESENTATION, fcinfo->context);
	else
		partial =
			partial_deserialize((char *) bytes, Min(writer.length, sizeof(bytes)), stored_kind,
								ERRCODE_INVALID_TEXT_REPRESENTATION, fcinfo->context);
	return partial != NULL ? partial_serialize(partial) : (Datum) 0;
}

PG_FUNCTION_INFO_V1(treduce_state_out);
Datum
treduce_state_out(PG_FUNCTION_ARGS)
{
	const Partial *partial = stored_state_open(PG_GETARG_DATUM(0));
	Allocator allocator = current_allocator();

	PG_RETURN_CSTRING(stored_to_text(partial->kind, &partial->state, &allocator));
}

PG_FUNCTION_INFO_V1(treduce_state_recv);
Datum
treduce_state_recv(PG_FUNCTION_ARGS)
{
	StringInfo message = (StringInfo) PG_GETARG_POINTER(0);
	int length = message->len - message->cursor;

	return partial_serialize(decode_stored(pq_getmsgbytes(message, length), length,
										   ERRCODE_INVALID_BINARY_REPRESENTATION));
}

PG_FUNCTION_INFO_V1(treduce_state_send);
Datum
treduce_state_send(PG_FUNCTION_ARGS)
{
	PG_RETURN_BYTEA_P(PG_GETARG_BYTEA_P_COPY(0));
}
