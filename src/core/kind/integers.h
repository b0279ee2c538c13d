/*
 * integers.h
 *		Reductions of 64-bit integers whose intermediate values never overflow.
 */
#ifndef TREDUCE_INTEGERS_H
#define TREDUCE_INTEGERS_H

#include "core/kind/statistics.h"

typedef struct IntegerFold
{
	State state;
	Wide value;
} IntegerFold;

extern const StateKind integer_sum_kind;
extern const StateKind integer_product_kind;

/* The value of either of these kinds, if it fits 64 bits */
extern const Statistic integer_fold_statistic;

/* bits.c */
extern const StateKind bits_kind;
extern const Statistic and_statistic;
extern const Statistic or_statistic;
extern const Statistic xor_statistic;

#endif
