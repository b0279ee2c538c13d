/*
 * sums_text.h
 *		The fields in the text of a state that is made of sums.
 */
#ifndef TREDUCE_SUMS_TEXT_H
#define TREDUCE_SUMS_TEXT_H

#include "core/kind/sums.h"

/* See StoredMethods. */
extern char *sums_print(const StateKind *kind, const State *state, const Allocator *allocator);
extern void sums_parse(const StateKind *kind, Reader *reader, Writer *writer,
					   const Allocator *allocator);

/* For the kinds that users may keep */
extern const StoredMethods stored_sums;

#endif
