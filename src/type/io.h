/*
 * io.h
 *		The type exact_state: a varlena that holds the encoding of a stored kind.
 */
#ifndef TREDUCE_IO_H
#define TREDUCE_IO_H

#include "aggregate/boxed.h"

/* A value of the type was validated on its way in, so damage to it is corruption. */
#define STORED_ORIGIN ((Origin){stored_kind, ERRCODE_DATA_CORRUPTED, NULL})

/* Decodes an exact_state datum into the current memory context. */
extern BoxedState *stored_state_open(Datum state);

#endif
