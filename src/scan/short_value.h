/*
 * short_value.h
 *		A short value that is passed by reference, in a form that is quick to hash and compare.
 */
#ifndef TREDUCE_SHORT_VALUE_H
#define TREDUCE_SHORT_VALUE_H

/*
 * Up to 16 bytes as two words.  Equal keys mean equal values, if their lengths are
 * equal or are in their first bytes.
 */
typedef struct ShortKey
{
	uint64 first;
	uint64 second;
} ShortKey;

static inline uint64
load_pair(const char *high, const char *low)
{
	uint32 halves[2];

	memcpy(&halves[0], high, sizeof(uint32));
	memcpy(&halves[1], low, sizeof(uint32));
	return (uint64) halves[0] << 32 | halves[1];
}

/* The loads overlap, so that they need no branch on the length and read no byte past it. */
static pg_attribute_always_inline bool
short_key_of_bytes(const char *bytes, Size length, ShortKey *key)
{
	Size step = length / 8 * 4;

	if (length > sizeof(ShortKey) || length == 0)
		return false;
	if (length >= 4)
		*key = (ShortKey){load_pair(bytes, bytes + step),
						  load_pair(bytes + length - 4, bytes + length - 4 - step)};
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
