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

/* With the last limb not zero, one cut loses less than a part in 2^256. */
#define KEPT_LIMBS 5

/* limbs * 2^exponent is the product of the ordinary magnitudes; all zeros if there are none. */
typedef struct Product
{
	State state;
	uint64_t seen;
	uint64_t cuts; /* no more than the count */
	int64_t exponent;
	mp_limb_t limbs[KEPT_LIMBS];
} Product;

/* Fills in KEPT_LIMBS + 1 limbs that, times 2^exponent, are no less than the true magnitude. */
extern void product_upper_bound(const Product *product, mp_limb_t *bound);

/* If a factor is a zero, an infinity or a NaN, gives the magnitude that these leave. */
extern bool product_is_special(const Product *product, double *magnitude);

/* The parts of product_kind that geometric_kind has too */
extern Status product_add(State *state, const Input *row, const Allocator *allocator);
extern Status product_merge(const StateKind *kind, State *state, const State *other,
							const Allocator *allocator);
extern void product_encode(const StateKind *kind, const State *state, Writer *writer);
extern void product_decode(const StateKind *kind, State *state, Reader *reader,
						   const Allocator *allocator);

#endif
