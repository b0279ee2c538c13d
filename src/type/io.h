/*
 * io.h
 *		The type exact_state: a varlena that holds the encoding of a stored kind.
 */
#ifndef TREDUCE_IO_H
#define TREDUCE_IO_H

#include "aggregate/boxed.h"

/* Decodes an exact_state datum into the current memory context. */
extern Partial *stored_state_open(Datum state);

#endif
