/*
 * logarithm.h
 *		Binary logarithms and powers of two, in fixed-point arithmetic.
 *
 * libm's differ between hosts.  These give the same bits everywhere, and are each good to about
 * 2^-60.  A "significand" is a uint64_t over 2^63, from 1 up to 2; a "fraction" is a uint64_t over
 * 2^64; and a "logarithm" is a UInt128 over 2^64.
 */
#ifndef TREDUCE_LOGARITHM_H
#define TREDUCE_LOGARITHM_H

#include "core/core.h"

extern UInt128 log2_significand(uint64_t significand);

/* Returns a significand. */
extern uint64_t exp2_fraction(uint64_t fraction);

#endif
