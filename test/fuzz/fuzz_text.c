/* The text decoder of stored states */
#include "fuzz.h"

#include "core/kind/stored.h"

Decoded
decode_input(Bytes input)
{
	const char *text = memcpy(arena_zeroed(input.length + 1), input.data, input.length);
	uint8_t data[STORED_MAX_BYTES];
	Writer writer = {data, sizeof(data), 0};
	Decoded decoded;

	if (stored_text_to_bytes(text, &writer, &arena) != NULL)
		return (Decoded){0};
	assert_true(writer.length <= sizeof(data));

	decoded = decode_as(stored_kind, (Bytes){data, writer.length});
	if (decoded.kind != NULL)
		assert_string_equal(stored_to_text(decoded.kind, decoded.state, &arena), text);
	return decoded;
}
