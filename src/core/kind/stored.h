/*
 * stored.h
 *		The kinds of state that users keep: sum, stats and pair.
 *
 * Their encodings are a promise; docs/state-format.md specifies them.
 */
#ifndef TREDUCE_STORED_H
#define TREDUCE_STORED_H

#include "core/kind/sums.h"
#include "core/number/decimal.h"

/* No encoding of a stored state, and none that is made from text, is longer. */
#define STORED_MAX_BYTES 3000

/* NULL if the tag is not that of a stored kind */
static inline const StateKind *
stored_kind(uint64_t tag)
{
	if (tag == TAG_SUM)
		return &sum_kind;
	if (tag == TAG_STATS)
		return &stats_kind;
	return tag == TAG_PAIR ? &pair_kind : NULL;
}

/* consistency.c: the contradiction functions of the three layouts */
extern const char *sum_contradiction(const Sums *sums, const Dyadic *totals);
extern const char *stats_contradiction(const Sums *sums, const Dyadic *totals);
extern const char *pair_contradiction(const Sums *sums, const Dyadic *totals);

/* text.c */
extern char *stored_to_text(const StateKind *kind, const State *state, const Allocator *allocator);

/*
 * Turns the text form into the binary one, which is then to be decoded and so
 * validated.  Returns what is wrong with the text, or NULL.
 */
extern const char *stored_text_to_bytes(const char *text, Writer *writer,
										const Allocator *allocator);

/* A total with all its digits */
extern void dyadic_to_decimal(const Dyadic *number, Decimal *decimal, const Allocator *allocator);

#endif
