/*
 * decimal_dot.h
 *		The exact dot product of two columns of decimal numbers.
 */
#ifndef TREDUCE_DECIMAL_DOT_H
#define TREDUCE_DECIMAL_DOT_H

#include "core/kind/registry.h"

/* With all its digits, even those that a numeric could not hold */
extern char *decimal_dot_to_text(const State *state, const Allocator *allocator);

#endif
