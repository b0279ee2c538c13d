/*
 * wire.c
 *		Canonical encodings of integers and of binary fractions.
 */
#include "core/format/wire.h"

#include <stdlib.h>

#define LIMB_BYTES 8

/* Between this machine's order of bytes and ours, which has the highest first */
static inline uint64_t
highest_first(uint64_t limb)
{
	return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap64(limb) : limb;
}

void
write_bytes(Writer *writer, const void *bytes, size_t length)
{
	if (length > 0 && writer->length + length <= writer->capacity)
		memcpy(writer->data + writer->length, bytes, length);
	writer->length += length;
}

void
write_words(Writer *writer, const uint64_t *words, size_t count)
{
	if (writer->length + count * LIMB_BYTES <= writer->capacity)
	{
		uint8_t *bytes = writer->data + writer->length;

		for (size_t i = 0; i < count; i++)
			memcpy(bytes + i * LIMB_BYTES, &(uint64_t){highest_first(words[i])}, LIMB_BYTES);
	}
	writer->length += count * LIMB_BYTES;
}

void
words_from_bytes(uint64_t *words, const uint8_t *bytes, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		uint64_t word;

		memcpy(&word, bytes + i * LIMB_BYTES, LIMB_BYTES);
		words[i] = highest_first(word);
	}
}

const uint8_t *
read_bytes(Reader *reader, uint64_t length)
{
	const uint8_t *bytes = reader->next;

	if (!reader_require(reader, length <= (uint64_t) (reader->end - bytes), "The data ends early."))
		return NULL;
	reader->next += length;
	return bytes;
}

uint64_t
read_long_unsigned(Reader *reader)
{
	uint64_t value = 0;

	for (int shift = 0;; shift += 7)
	{
		const uint8_t *byte = read_bytes(reader, 1);

		if (byte == NULL ||
			!reader_require(reader, shift < 63 || *byte <= 1, "An integer is out of range.") ||
			!reader_require(reader, shift == 0 || *byte != 0,
							"An integer is not in its shortest form."))
			return 0;
		value |= (uint64_t) (*byte & 0x7F) << shift;
		if (*byte < 0x80)
			return value;
	}
}

int64_t
read_bounded(Reader *reader, int64_t limit)
{
	int64_t value = read_signed(reader);

	return reader_require(reader, value >= -limit && value <= limit, "An integer is out of range.")
			   ? value
			   : 0;
}

/*
 * The count of bytes, negated for a negative number; then, unless that is
 * zero, the power of 256 that the last byte weighs, and the bytes.
 */
void
write_dyadic(Writer *writer, const Dyadic *number)
{
	int lowest;
	int length;

	core_assert(dyadic_is_normal(number));
	if (dyadic_is_zero(number))
	{
		write_signed(writer, 0);
		return;
	}

	lowest = dyadic_lowest_bit(number) >> 3;
	length = (dyadic_highest_bit(number) >> 3) - lowest + 1;
	write_signed(writer, number->negative ? -length : length);
	write_signed(writer, lowest);
	for (int i = length - 1; i >= 0; i--)
	{
		unsigned place = (unsigned) (lowest - number->scale * LIMB_BYTES + i);

		write_byte(writer, (uint8_t) (number->limbs[place / LIMB_BYTES] >> place % LIMB_BYTES * 8));
	}
}

void
read_dyadic(Reader *reader, Dyadic *number, int lowest_bit, int limit_bit)
{
	static const char out_of_range[] = "A total is outside the range of the format.";
	int64_t signed_length = read_signed(reader);
	uint64_t length = signed_length < 0 ? -(uint64_t) signed_length : (uint64_t) signed_length;
	uint64_t room = (uint64_t) ((limit_bit >> 3) - (lowest_bit >> 3)) + 1;
	const uint8_t *bytes;
	int64_t lowest;
	uint64_t offset;
	unsigned place;
	mp_limb_t limb = 0;

	core_assert(room / LIMB_BYTES + 2 <= DYADIC_LIMBS);
	number->negative = false;
	number->nlimbs = number->scale = 0;
	if (length == 0)
		return;

	lowest = read_signed(reader);
	offset = (uint64_t) lowest - (uint64_t) (lowest_bit >> 3);
	reader_require(reader, offset < room && length <= room - offset, out_of_range);
	bytes = read_bytes(reader, length);
	if (bytes == NULL || !reader_require(reader, bytes[0] != 0 && bytes[length - 1] != 0,
										 "A total is not in its shortest form."))
		return;

	number->negative = signed_length < 0;
	number->scale = limb_of_bit((int) lowest * 8);
	place = (unsigned) lowest % LIMB_BYTES;
	number->nlimbs = (int) ((place + length + LIMB_BYTES - 1) / LIMB_BYTES);
	for (uint64_t i = 0; i < length; i++)
	{
		unsigned at = (unsigned) (place + length - 1 - i);

		limb = limb << 8 | bytes[i];
		if (at % LIMB_BYTES == 0)
			number->limbs[at / LIMB_BYTES] = limb;
	}
	number->limbs[0] = limb << place * 8;

	reader_require(
		reader, dyadic_lowest_bit(number) >= lowest_bit && dyadic_highest_bit(number) < limit_bit,
		out_of_range);
}

void
write_double(Writer *writer, double value)
{
	Unpacked number = unpack_double(value);
	uint64_t magnitude = (uint64_t) llabs(number.significand);
	uint64_t bytes;
	int lowest_bit;
	int length;

	if (magnitude == 0)
	{
		write_signed(writer, 0);
		return;
	}

	/* With its last byte filled up below, it has at most 60 bits. */
	lowest_bit = number.exponent + __builtin_ctzll(magnitude);
	magnitude = magnitude >> __builtin_ctzll(magnitude) << (lowest_bit & 7);
	length = LIMB_BYTES - __builtin_clzll(magnitude) / 8;
	write_signed(writer, number.significand < 0 ? -length : length);
	write_signed(writer, lowest_bit >> 3);
	bytes = highest_first(magnitude << (LIMB_BYTES - length) * 8);

	/* To store a whole limb is quicker, and what follows overwrites the excess. */
	if (writer->length + LIMB_BYTES <= writer->capacity)
	{
		memcpy(writer->data + writer->length, &bytes, LIMB_BYTES);
		writer->length += length;
	}
	else
		write_bytes(writer, &bytes, length);
}

bool
try_read_double(Reader *reader, double *value, int lowest_bit, int limit_bit)
{
	int64_t signed_length = read_signed(reader);
	int64_t lowest = signed_length != 0 ? read_signed(reader) : 0;
	uint64_t bytes = 0;
	uint64_t magnitude;
	int length;
	int top;
	int bottom;

	*value = 0;
	if (signed_length == 0)
		return reader->problem == NULL;
	if (signed_length < -LIMB_BYTES || signed_length > LIMB_BYTES || lowest < lowest_bit >> 3 ||
		lowest > limit_bit >> 3)
		return false;

	/* A copy of a constant length is quicker, and the shift drops the excess. */
	length = abs((int) signed_length);
	if (reader->end - reader->next >= LIMB_BYTES)
		memcpy(&bytes, reader->next, LIMB_BYTES);
	else if (reader->end - reader->next >= length)
		memcpy(&bytes, reader->next, length);
	else
		return false;
	magnitude = highest_first(bytes) >> (LIMB_BYTES - length) * 8;

	/* In its shortest form, neither its first nor its last byte is zero. */
	if (magnitude >> (length - 1) * 8 == 0 || (uint8_t) magnitude == 0)
		return false;
	reader->next += length;

	top = (int) lowest * 8 + LIMB_BITS - __builtin_clzll(magnitude);
	bottom = (int) lowest * 8 + __builtin_ctzll(magnitude);
	if (bottom < lowest_bit || top > limit_bit || top - bottom > DBL_MANT_DIG)
		return false;

	/* The implicit bit adds the last 1 to the exponent field. */
	magnitude = magnitude << __builtin_clzll(magnitude) >> (LIMB_BITS - DBL_MANT_DIG);
	*value = bits_to_double(((uint64_t) signed_length & SIGN_BIT) + magnitude +
							((uint64_t) (top - DBL_MANT_DIG - LOWEST_BIT) << FRACTION_BITS));
	return true;
}

void
write_big(Writer *writer, const BigInteger *number)
{
	write_signed(writer, number->size);
	for (int i = 0; i < big_length(number); i++)
		write_unsigned(writer, number->limbs[i]);
}

void
read_big(Reader *reader, BigInteger *number, int64_t max_bits, const Allocator *allocator)
{
	int size = (int) read_bounded(reader, max_bits / LIMB_BITS + 1);

	if (!reader_require(reader, abs(size) <= reader->end - reader->next, "The data ends early."))
		return;
	number->size = 0;
	big_reserve(number, abs(size), allocator);
	for (int i = 0; i < abs(size); i++)
		number->limbs[i] = read_unsigned(reader);
	big_normalize(number, abs(size), size < 0 ? -1 : 1);
}
