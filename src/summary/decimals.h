/*
 * decimals.h
 *		The bounds and the totals of some numerics, as a summary keeps them.
 */
#ifndef TREDUCE_SUMMARY_DECIMALS_H
#define TREDUCE_SUMMARY_DECIMALS_H

#include "core/format/wire.h"
#include "numeric/scaled.h"

typedef enum DecimalPart
{
	DECIMAL_LEAST, /* of equal values, each bound is the one with the largest scale */
	DECIMAL_GREATEST,
	DECIMAL_SUM,
	DECIMAL_SQUARES,
	DECIMAL_PARTS
} DecimalPart;

/* All zero bytes are the summary of no values. */
typedef struct DecimalSummary
{
	Scaled parts[DECIMAL_PARTS];
	bool is_lost[DECIMAL_PARTS]; /* and with it, those that follow */
} DecimalSummary;

extern void decimals_add(DecimalSummary *summary, Datum numeric, bool is_first, bool with_squares);

/* The other has some values. */
extern void decimals_merge(DecimalSummary *summary, const DecimalSummary *other, bool is_first);

/* Writes the first parts, as many as fit a scaled integer. */
extern void decimals_write(const DecimalSummary *summary, uint32 count, Writer *writer);

/* Whether what was written has this part, and so those before it */
static inline bool
decimals_have(Reader reader, DecimalPart part)
{
	return read_unsigned(&reader) > part;
}

/* Reads the parts up to the last, which it must have. */
extern void decimals_read(Reader reader, DecimalPart last, Scaled *parts);

#endif
