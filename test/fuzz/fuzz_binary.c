/* The binary decoder, for every kind: users can hand in partials as well as stored states. */
#include "fuzz.h"

#include "core/kind/stored.h"

/* exact_merge() adds a stored state straight from its bytes, which must come to the same. */
static void
check_direct_merge(Bytes input, Decoded decoded)
{
	Reader reader = reader_over(input.data, input.length);
	const StateKind *kind = stored_kind(state_decode_tag(&reader));
	State *total;

	if (kind == NULL)
		return;
	total = arena_zeroed(kind->size);
	assert_int_equal(kind->stored->merge_encoded(kind, total, &reader, &arena), STATUS_SUCCESS);
	assert_int_equal(reader.problem == NULL && reader.next == reader.end, decoded.kind != NULL);
	if (decoded.kind == NULL)
		return;
	assert_bytes(encode(kind, total), input);

	reader = reader_over(input.data, input.length);
	state_decode_tag(&reader);
	if (kind->stored->merge_encoded(kind, total, &reader, &arena) == STATUS_SUCCESS)
	{
		kind->stored->subtract(kind, total, decoded.state, &arena);
		assert_bytes(encode(kind, total), input);
	}
}

Decoded
decode_input(Bytes input)
{
	Decoded decoded = decode_as(any_kind, input);

	if (decoded.kind != NULL && decoded.kind->stored != NULL)
		assert_bytes(encode(decoded.kind, decoded.state), input);
	check_direct_merge(input, decoded);
	return decoded;
}
