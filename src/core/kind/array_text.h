/*
 * array_text.h
 *		The fields in the text of an array state, as in shape=1x2 [count=2 sum=3] [count=0 sum=0].
 */
#ifndef TREDUCE_ARRAY_TEXT_H
#define TREDUCE_ARRAY_TEXT_H

#include "core/kind/state.h"

/* See StoredMethods. */
extern char *array_print(const StateKind *kind, const State *state, const Allocator *allocator);
extern void array_parse(const StateKind *kind, Reader *reader, Writer *writer,
						const Allocator *allocator);

#endif
