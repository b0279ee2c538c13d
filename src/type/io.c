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

BoxedState *
stored_state_open(Datum state)
{
	const bytea *bytes = DatumGetByteaPP(state);

	return boxed_deserialize(VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes), STORED_ORIGIN);
}

PG_FUNCTION_INFO_V1(treduce_state_in);
Datum
treduce_state_in(PG_FUNCTION_ARGS)
{
	const char *text = PG_GETARG_CSTRING(0);
	size_t room = strlen(text);
	Writer writer = {palloc(room), room, 0};
	Allocator allocator = current_allocator();
	const char *problem = stored_text_to_bytes(text, &writer, &allocator);
	Origin origin = {stored_kind, ERRCODE_INVALID_TEXT_REPRESENTATION, fcinfo->context};
	const BoxedState *boxed = NULL;

	if (problem != NULL)
		report_damage(problem, origin.sqlstate, origin.escontext);
	else
		boxed = boxed_deserialize((char *) writer.data, Min(writer.length, room), origin);
	return boxed != NULL ? boxed_serialize(boxed) : (Datum) 0;
}

PG_FUNCTION_INFO_V1(treduce_state_out);
Datum
treduce_state_out(PG_FUNCTION_ARGS)
{
	const BoxedState *boxed = stored_state_open(PG_GETARG_DATUM(0));
	Allocator allocator = current_allocator();

	PG_RETURN_CSTRING(stored_to_text(boxed->kind, &boxed->state, &allocator));
}

PG_FUNCTION_INFO_V1(treduce_state_recv);
Datum
treduce_state_recv(PG_FUNCTION_ARGS)
{
	StringInfo message = (StringInfo) PG_GETARG_POINTER(0);
	int length = message->len - message->cursor;
	Origin origin = {stored_kind, ERRCODE_INVALID_BINARY_REPRESENTATION, NULL};

	return boxed_serialize(boxed_deserialize(pq_getmsgbytes(message, length), length, origin));
}

PG_FUNCTION_INFO_V1(treduce_state_send);
Datum
treduce_state_send(PG_FUNCTION_ARGS)
{
	PG_RETURN_BYTEA_P(PG_GETARG_BYTEA_P_COPY(0));
}
