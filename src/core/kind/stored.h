/*
 * stored.h
 *		The text form of the states that users keep, as in (v1 sum count=3 nan=1 sum=7.75).
 *
 * Their encodings are a promise; docs/contributing/state-format.md specifies them.
 */
#ifndef TREDUCE_STORED_H
#define TREDUCE_STORED_H

#include "core/kind/registry.h"

extern char *stored_to_text(const StateKind *kind, const State *state, const Allocator *allocator);

/*
 * Turns the text form into the binary one, which is then to be decoded and so
 * validated.  Returns what is wrong with the text, or else NULL, and then the
 * binary form is no longer than the text.
 */
extern const char *stored_text_to_bytes(const char *text, Writer *writer,
										const Allocator *allocator);

#endif
