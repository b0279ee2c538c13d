/*
 * numeric_extremes.h
 *		The least and the greatest of numerics.
 */
#ifndef TREDUCE_NUMERIC_EXTREMES_H
#define TREDUCE_NUMERIC_EXTREMES_H

#include "core/kind/registry.h"

/* The input of numeric_extremes_kind is a detoasted numeric, and its parameter a NanPolicy. */

/* A copy of the greatest value, or else of the least.  The state has rows. */
extern Datum numeric_extreme(const State *state, bool greatest);

#endif
