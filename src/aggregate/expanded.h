/*
 * expanded.h
 *		A partial, or a value of exact_state, that is not encoded until something needs its bytes.
 */
#ifndef TREDUCE_EXPANDED_H
#define TREDUCE_EXPANDED_H

#include "aggregate/boxed.h"

/*
 * The value points to the state, which must stay as it is while the value is in use.  That holds
 * for the result of a final function: the executor copies any that has to outlast the next row.
 */
extern Datum expanded_state_of(const BoxedState *boxed);

/* The state of such a value, or NULL for any other */
extern const BoxedState *state_if_expanded(Datum value);

/* Decodes a partial into a value that owns its state, in a new child of the context. */
extern Datum expand_partial(Datum partial, MemoryContext parent);

/* The state of such a value, for its holder to change; NULL for any other value */
extern BoxedState *state_to_change(Datum value);

#endif
