/*
 * text.h
 *		The fields that the text of a stored state is made of.
 *
 * Each value has exactly one text, and no other is read.  Text is read through
 * a Reader, whose end a NUL must follow.
 */
#ifndef TREDUCE_TEXT_H
#define TREDUCE_TEXT_H

#include "core/format/wire.h"

/* What a total can need before the point (DBL_MAX has 309 digits, a count 19), and after it */
#define MAX_WHOLE_DIGITS (MAX_DEGREE * 310 + 20)
#define MAX_FRACTION_DIGITS (MAX_DEGREE * -LOWEST_BIT)

#define NOT_BINARY_FRACTION "A total is not a binary fraction, as every sum of floats is."

/* The text of total / 5^fives, with all its digits */
extern char *total_to_text(const Dyadic *total, int fives, const Allocator *allocator);

extern void write_text(Writer *writer, const char *text);
extern void write_labelled(Writer *writer, const char *label, int64_t number);

/* All that a function writes of a state, as a string */
typedef void FieldsWriter(const void *state, Writer *writer, const Allocator *allocator);
extern char *print_fields(FieldsWriter *write_fields, const void *state,
						  const Allocator *allocator);

/* These pass over what comes next if it is as expected, and say whether it was. */
extern bool accept_text(Reader *reader, const char *expected);
extern bool accept_field(Reader *reader, const char *name, const char *suffix);

extern void require_field(Reader *reader, const char *name);

/* A count that is too large becomes one that the binary decoder refuses. */
extern uint64_t parse_count(Reader *reader);

/*
 * Reads total / 5^fives, and returns the fewest fives that will do.  After a problem,
 * it is zero.
 */
extern int parse_total(Reader *reader, Dyadic *total, const Allocator *allocator);

#endif
