/*
 * stored_state.h
 *		The type exact_state: a varlena that holds the encoding of a stored kind.
 */
#ifndef TREDUCE_STORED_STATE_H
#define TREDUCE_STORED_STATE_H

#include "aggregate/partial.h"

/* Decodes an exact_state datum into the current memory context. */
extern Partial *stored_state_open(Datum state);

#endif
