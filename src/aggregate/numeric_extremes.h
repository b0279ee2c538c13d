/*
 * numeric_extremes.h
 *		The least and the greatest of numerics.
 */
#ifndef TREDUCE_NUMERIC_EXTREMES_H
#define TREDUCE_NUMERIC_EXTREMES_H

#include "core/kind/state.h"

/* Its inputs point to detoasted numerics; its parameter is a NanPolicy. */
extern const StateKind numeric_extremes_kind;

/* A copy of the greatest value, or else of the least.  The state has rows. */
extern Datum numeric_extreme(const State *state, bool greatest);

#endif
