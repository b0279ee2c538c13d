/*
 * accumulator.h
 *		An exact running total of binary fractions.
 */
#ifndef TREDUCE_ACCUMULATOR_H
#define TREDUCE_ACCUMULATOR_H

#include "core/dyadic.h"

/* Enough for ordinary data, and its squares, without an allocation */
#define ACCUMULATOR_LOCAL_LIMBS 4

/*
 * A two's-complement fixed-point number that covers only the exponents met so
 * far, and grows:
 *
 *		(limbs + sign * 2^(64 * nlimbs)) * 2^(64 * scale)
 *
 * where sign, 0 or -1, stands for all the limbs above.  Carries are never
 * deferred, so no count of operations can overflow it.  All zero bytes are the
 * number zero.  The caller keeps it within what a Dyadic can hold.
 */
typedef struct Accumulator
{
	int16_t scale;
	int16_t nlimbs;
	int16_t capacity; /* of allocated, or 0 while the limbs are local */
	int16_t sign;
	union
	{
		mp_limb_t local[ACCUMULATOR_LOCAL_LIMBS];
		mp_limb_t *allocated;
	};
} Accumulator;

extern void accumulator_add_dyadic(Accumulator *total, const Dyadic *number,
								   const Allocator *allocator);
extern void accumulator_read(const Accumulator *total, Dyadic *number);

/* The rare halves of accumulator_add() */
extern void accumulator_grow_and_add(Accumulator *total, int64_t value, int exponent,
									 const Allocator *allocator);
extern void accumulator_carry(Accumulator *total, int index, int carry, const Allocator *allocator);

static inline mp_limb_t *
accumulator_limbs(Accumulator *total)
{
	return total->capacity != 0 ? total->allocated : total->local;
}

/* Adds to the two limbs from index on, which exist. */
static ALWAYS_INLINE void
accumulator_add_at(Accumulator *total, int index, int64_t value, int shift,
				   const Allocator *allocator)
{
	mp_limb_t *limbs = accumulator_limbs(total) + index;
	UWide term = (UWide) (uint64_t) (value >> 1 >> (LIMB_BITS - 1 - shift)) << LIMB_BITS |
				 (uint64_t) value << shift;
	UWide window = ((UWide) limbs[1] << LIMB_BITS | limbs[0]) + term;

	/* A negative term's carry nearly always cancels its own sign extension. */
	int carry = (window < term) - (value < 0);

	limbs[0] = (mp_limb_t) window;
	limbs[1] = (mp_limb_t) (window >> LIMB_BITS);
	if (__builtin_expect(carry != 0, 0))
		accumulator_carry(total, index + 2, carry, allocator);
}

/* Adds value * 2^exponent. */
static ALWAYS_INLINE void
accumulator_add(Accumulator *total, int64_t value, int exponent, const Allocator *allocator)
{
	int index = limb_of_bit(exponent) - total->scale;

	if (__builtin_expect(index >= 0 && index + 2 <= total->nlimbs, 1))
		accumulator_add_at(total, index, value, exponent & (LIMB_BITS - 1), allocator);
	else
		accumulator_grow_and_add(total, value, exponent, allocator);
}

/* Adds value * 2^exponent, where |value| < 2^126. */
static ALWAYS_INLINE void
accumulator_add_wide(Accumulator *total, Wide value, int exponent, const Allocator *allocator)
{
	accumulator_add(total, (int64_t) (value & INT64_MAX), exponent, allocator);
	accumulator_add(total, (int64_t) (value >> 63), exponent + 63, allocator);
}

static ALWAYS_INLINE void
accumulator_add_product(Accumulator *total, Unpacked x, Unpacked y, const Allocator *allocator)
{
	accumulator_add_wide(total, (Wide) x.significand * y.significand, x.exponent + y.exponent,
						 allocator);
}

#endif
