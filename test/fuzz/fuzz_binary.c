/* The binary decoder, for every kind: users can hand in partials as well as stored states. */
#include "fuzz.h"

#include "core/stored.h"

Decoded
decode_input(Bytes input)
{
	Decoded decoded = decode_as(core_kind, input);

	if (decoded.kind != NULL && stored_kind(decoded.kind->tag) != NULL)
		assert_bytes(encode(decoded.kind, decoded.state), input);
	return decoded;
}
