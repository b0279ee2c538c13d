/*
 * accumulator.h
 *		An exact running total of binary fractions.
 */
#ifndef TREDUCE_ACCUMULATOR_H
#define TREDUCE_ACCUMULATOR_H

#include "core/number/dyadic.h"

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
 * number zero.  The caller adds no term of a degree above MAX_DEGREE.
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
extern void accumulator_clear(Accumulator *total, const Allocator *allocator);

/* Whether |value| is at most 2^126, as every term of 128 bits must be */
static inline bool
is_int128_term(Int128 value)
{
	return value >= -((Int128) 1 << 126) && value <= (Int128) 1 << 126;
}

/* Adds value * 2^exponent, growing and carrying as needed. */
extern void accumulator_add_slowly(Accumulator *total, Int128 value, int exponent,
								   const Allocator *allocator);

static inline mp_limb_t *
accumulator_limbs(Accumulator *total)
{
	return total->capacity != 0 ? total->allocated : total->local;
}

/* The bits that shifting value left would push out, with its sign */
static inline int64_t
bits_shifted_out(int64_t value, int shift)
{
	return value >> 1 >> (LIMB_BITS - 1 - shift);
}

/* Makes a new accumulator of a finite double, which needs no allocation. */
static inline void
accumulator_set(Accumulator *total, double value)
{
	Unpacked term = unpack_double(value);
	int shift = term.exponent & (LIMB_BITS - 1);

	/* A zero covers no limbs, or the next term would stretch the total down to the subnormals. */
	*total = (Accumulator){
		.scale = (int16_t) limb_of_bit(term.exponent),
		.nlimbs = term.significand != 0 ? 2 : 0,
		.sign = (int16_t) (term.significand >> 63),
		.local = {(uint64_t) term.significand << shift, bits_shifted_out(term.significand, shift)}};
}

/*
 * Adds value * 2^exponent if that changes just two limbs, and those exist.  That
 * is the usual case for a negative term too, since the carry out of the two limbs
 * then cancels the term's sign extension.
 */
static ALWAYS_INLINE bool
accumulator_try_add(Accumulator *total, int64_t value, int exponent)
{
	int index = limb_of_bit(exponent) - total->scale;
	int shift = exponent & (LIMB_BITS - 1);
	UInt128 term = join_limbs(bits_shifted_out(value, shift), (uint64_t) value << shift);
	mp_limb_t *limbs;
	UInt128 sum;

	if (__builtin_expect(index < 0 || index + 2 > total->nlimbs, 0))
		return false;
	limbs = accumulator_limbs(total) + index;
	sum = join_limbs(limbs[1], limbs[0]) + term;
	if (__builtin_expect((sum < term) != (value < 0), 0))
		return false;
	limbs[0] = (mp_limb_t) sum;
	limbs[1] = (mp_limb_t) (sum >> LIMB_BITS);
	return true;
}

/* Likewise with three limbs */
static ALWAYS_INLINE bool
accumulator_try_add_int128(Accumulator *total, Int128 value, int exponent)
{
	int index = limb_of_bit(exponent) - total->scale;
	int shift = exponent & (LIMB_BITS - 1);
	UInt128 low = (UInt128) value << shift;
	mp_limb_t high = (mp_limb_t) bits_shifted_out((int64_t) (value >> LIMB_BITS), shift);
	mp_limb_t *limbs;
	UInt128 low_sum;
	UInt128 high_sum;

	core_assert(is_int128_term(value));
	if (__builtin_expect(index < 0 || index + 3 > total->nlimbs, 0))
		return false;
	limbs = accumulator_limbs(total) + index;
	low_sum = join_limbs(limbs[1], limbs[0]) + low;
	high_sum = (UInt128) limbs[2] + high + (low_sum < low);
	if (__builtin_expect(high_sum >> LIMB_BITS != (value < 0), 0))
		return false;
	limbs[0] = (mp_limb_t) low_sum;
	limbs[1] = (mp_limb_t) (low_sum >> LIMB_BITS);
	limbs[2] = (mp_limb_t) high_sum;
	return true;
}

static ALWAYS_INLINE void
accumulator_add(Accumulator *total, int64_t value, int exponent, const Allocator *allocator)
{
	if (!accumulator_try_add(total, value, exponent))
		accumulator_add_slowly(total, value, exponent, allocator);
}

static ALWAYS_INLINE void
accumulator_add_int128(Accumulator *total, Int128 value, int exponent, const Allocator *allocator)
{
	if (!accumulator_try_add_int128(total, value, exponent))
		accumulator_add_slowly(total, value, exponent, allocator);
}

static ALWAYS_INLINE void
accumulator_add_product(Accumulator *total, Unpacked x, Unpacked y, const Allocator *allocator)
{
	accumulator_add_int128(total, (Int128) x.significand * y.significand, x.exponent + y.exponent,
						   allocator);
}

#endif
