/*
 * integers.h
 *		Reductions of 64-bit integers whose intermediate values never overflow.
 */
#ifndef TREDUCE_INTEGERS_H
#define TREDUCE_INTEGERS_H

#include "core/kind/statistics.h"

/* The state of integer_sum_kind, and of integer_product_kind */
typedef struct IntegerFold
{
	State state;
	Int128 value;
} IntegerFold;

#endif
