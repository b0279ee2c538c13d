/*
 * product.h
 *		Correctly rounded products of floats and of complex numbers.
 */
#ifndef TREDUCE_PRODUCT_H
#define TREDUCE_PRODUCT_H

#include "core/kind/statistics.h"

/* The most that the widths of complex factors may add up to: enough for any 10,000 */
#define COMPLEX_PRODUCT_BITS 21000000

/* What a product notes about its factors, beside their magnitude */
#define SEEN_NEGATIVE 1 /* an odd number of times */
#define SEEN_ZERO 2
#define SEEN_INFINITY 4
#define SEEN_NAN 8
#define SEEN_OVERFLOW 16

static inline uint64_t
merge_seen(uint64_t a, uint64_t b)
{
	return ((a | b) & ~SEEN_NEGATIVE) | ((a ^ b) & SEEN_NEGATIVE);
}

#endif
