/* The text decoder of stored states */
#include "fuzz.h"

#include "core/kind/stored.h"

Decoded
decode_input(Bytes input)
{
	const char *text = memcpy(arena_zeroed(input.length + 1), input.data, input.length);
	Bytes bytes = parse_text(text);
	Decoded decoded = bytes.data != NULL ? decode_as(stored_kind, bytes) : (Decoded){0};

	if (decoded.kind != NULL)
		assert_string_equal(stored_to_text(decoded.kind, decoded.state, &arena), text);
	return decoded;
}
