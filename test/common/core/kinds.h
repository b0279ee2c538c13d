/* Any kind of state in the core: how to decode it, give it a row, and finish it. */
#ifndef KINDS_H
#define KINDS_H

#include "common/core/states.h"

/* A kind is NULL if the decoder refused the input. */
typedef struct Decoded
{
	const StateKind *kind;
	State *state;
} Decoded;

extern Decoded decode_as(const StateKind *(*kind_of)(uint64_t tag), Bytes bytes);

/* Turns doubles into the inputs that a kind takes. */
extern void make_row(const StateKind *kind, const double *values, Input *row);

/* Computes the results that are several numbers, and so are no Statistic, and hands each on. */
typedef void ResultSink(const char *name, Outcome outcome);
extern void finish_others(const StateKind *kind, const State *state, ResultSink *sink);

/* Computes those, and every statistic that the kind holds, in every format. */
extern void finish_all(const StateKind *kind, const State *state);

#endif
