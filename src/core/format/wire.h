/*
 * wire.h
 *		The fields that encoded states are made of.
 *
 * Each value has exactly one encoding, which no byte order affects, and the
 * reader refuses every other.  docs/contributing/state-format.md specifies them.
 */
#ifndef TREDUCE_WIRE_H
#define TREDUCE_WIRE_H

#include "core/number/big_integer.h"
#include "core/number/dyadic.h"

/* Like snprintf(), counts on past its capacity, so that the caller can retry with room. */
typedef struct Writer
{
	uint8_t *data;
	size_t capacity;
	size_t length;
} Writer;

/* Keeps the first problem that it meets, and reads only zeros from then on. */
typedef struct Reader
{
	const uint8_t *next;
	const uint8_t *end;
	const char *problem;
} Reader;

static inline Reader
reader_over(const void *data, size_t length)
{
	return (Reader){data, (const uint8_t *) data + length, NULL};
}

extern void write_bytes(Writer *writer, const void *bytes, size_t length);
extern void write_dyadic(Writer *writer, const Dyadic *number);
extern void write_big(Writer *writer, const BigInteger *number);

/* Eight bytes each, highest first.  The second turns such bytes back. */
extern void write_words(Writer *writer, const uint64_t *words, size_t count);
extern void words_from_bytes(uint64_t *words, const uint8_t *bytes, size_t count);

/* Writes a finite double as write_dyadic() would. */
extern void write_double(Writer *writer, double value);

static inline void
write_byte(Writer *writer, uint8_t byte)
{
	if (writer->length < writer->capacity)
		writer->data[writer->length] = byte;
	writer->length++;
}

/* Seven bits a byte, lowest first; the high bit says that more follow. */
static inline void
write_unsigned(Writer *writer, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		write_byte(writer, (uint8_t) (value | 0x80));
	write_byte(writer, (uint8_t) value);
}

/* 0, -1, 1, -2, ... as 0, 1, 2, 3, ... */
static inline void
write_signed(Writer *writer, int64_t value)
{
	write_unsigned(writer, (uint64_t) value << 1 ^ (uint64_t) (value >> 63));
}

/* Records a problem, worded as a sentence for the user, unless the condition holds. */
static inline bool
reader_require(Reader *reader, bool condition, const char *problem)
{
	if (!condition && reader->problem == NULL)
	{
		reader->problem = problem;
		reader->next = reader->end;
	}
	return reader->problem == NULL;
}

static inline bool
reader_finish(Reader *reader)
{
	return reader_require(reader, reader->next == reader->end, "More data follows the state.");
}

/* Returns NULL after a problem. */
extern const uint8_t *read_bytes(Reader *reader, uint64_t length);
extern uint64_t read_long_unsigned(Reader *reader);

/* Reads a multiple of 2^lowest_bit that is below 2^limit_bit in magnitude. */
extern void read_dyadic(Reader *reader, Dyadic *number, int lowest_bit, int limit_bit);

/*
 * Likewise, if the number is a double too; the bounds lie within the range of normal doubles.  If
 * it is not, or read_dyadic() would refuse it, this returns false and spoils the reader.
 */
extern bool try_read_double(Reader *reader, double *value, int lowest_bit, int limit_bit);

extern void read_big(Reader *reader, BigInteger *number, int64_t max_bits,
					 const Allocator *allocator);

/* Reads an integer whose magnitude is at most limit. */
extern int64_t read_bounded(Reader *reader, int64_t limit);

static inline uint64_t
read_unsigned(Reader *reader)
{
	if (reader->next < reader->end && *reader->next < 0x80)
		return *reader->next++;
	return read_long_unsigned(reader);
}

static inline int64_t
read_signed(Reader *reader)
{
	uint64_t folded = read_unsigned(reader);

	return (int64_t) (folded >> 1 ^ -(folded & 1));
}

static inline int64_t
read_count(Reader *reader)
{
	uint64_t count = read_unsigned(reader);

	if (!reader_require(reader, count <= INT64_MAX, "A count is out of range."))
		return 0;
	return (int64_t) count;
}

#endif
