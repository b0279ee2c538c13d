/*
 * expanded.h
 *		A value of exact_state that is not encoded until something needs its bytes.
 */
#ifndef TREDUCE_EXPANDED_H
#define TREDUCE_EXPANDED_H

#include "aggregate/boxed.h"

/*
 * The value points to the state, which must stay as it is while the value is in use.  That holds
 * for the result of a final function: the executor copies any that has to outlast the next row.
 */
extern Datum expanded_state_of(const BoxedState *boxed);

/* Like stored_state_open(), for a caller that will not change the state */
extern const BoxedState *stored_state_read(Datum state);

#endif
