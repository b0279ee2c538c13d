/* What the fuzz targets share: the layout of an input, and the use of what a decoder accepts. */
#ifndef FUZZ_H
#define FUZZ_H

#include "common/core/kinds.h"

/* An input is this, a state, and a second state to combine it with. */
typedef struct Preamble
{
	double row[MAX_INPUTS];
	uint64_t second_length; /* taken modulo what there is */
} Preamble;

/* Each target defines this one. */
extern Decoded decode_input(Bytes input);

#endif
