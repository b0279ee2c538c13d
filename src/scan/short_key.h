/*
 * short_key.h
 *		A value of up to 16 bytes as two words, which are quick to hash and to compare.
 */
#ifndef TREDUCE_SHORT_KEY_H
#define TREDUCE_SHORT_KEY_H

/* Among values of one length, equal keys mean equal bytes. */
typedef struct ShortKey
{
	uint64 first;
	uint64 second;
} ShortKey;

/* The two words overlap, so that no byte past the value is read. */
static pg_attribute_always_inline bool
short_key_of_bytes(const char *bytes, Size length, ShortKey *key)
{
	uint32 halves[2];

	Assert(length > 0);
	if (length > sizeof(ShortKey))
		return false;
	if (length >= sizeof(uint64))
	{
		memcpy(&key->first, bytes, sizeof(uint64));
		memcpy(&key->second, bytes + length - sizeof(uint64), sizeof(uint64));
	}
	else if (length >= sizeof(uint32))
	{
		memcpy(&halves[0], bytes, sizeof(uint32));
		memcpy(&halves[1], bytes + length - sizeof(uint32), sizeof(uint32));
		*key = (ShortKey){halves[0], halves[1]};
	}
	else
		*key = (ShortKey){(uint8) bytes[0] | (uint8) bytes[length / 2] << 8,
						  (uint8) bytes[length - 1]};
	return true;
}

static inline bool
short_keys_equal(ShortKey a, ShortKey b)
{
	return ((a.first ^ b.first) | (a.second ^ b.second)) == 0;
}

static inline uint32
short_key_hash(ShortKey key)
{
	uint64 mixed = (key.first + key.second * UINT64CONST(0xC2B2AE3D27D4EB4F)) *
				   UINT64CONST(0x9E3779B97F4A7C15);

	return (uint32) ((mixed ^ mixed >> 32) * UINT64CONST(0x9E3779B97F4A7C15) >> 32);
}

#endif
