/* What the fuzz targets share: the layout of an input, and the use of what a decoder accepts. */
#ifndef FUZZ_H
#define FUZZ_H

#include "unit/states.h"

/* An input is this, a state, and a second state to combine it with. */
typedef struct Preamble
{
	double row[MAX_INPUTS];
	uint64_t second_length; /* taken modulo what there is */
} Preamble;

/* A kind is NULL if the decoder refused the input. */
typedef struct Decoded
{
	const StateKind *kind;
	State *state;
} Decoded;

/* Each target defines this one. */
extern Decoded decode_input(Bytes input);

/* NULL unless the core has a kind with this tag */
extern const StateKind *core_kind(uint64_t tag);

extern Decoded decode_as(const StateKind *(*kind_of)(uint64_t tag), Bytes bytes);

/* Turns doubles into the inputs that a kind takes. */
extern void make_row(const StateKind *kind, const double *values, Input *row);

/* Computes every statistic that the kind holds, in every format. */
extern void finish_all(const StateKind *kind, const State *state);

#endif
