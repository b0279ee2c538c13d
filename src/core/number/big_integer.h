/*
 * big_integer.h
 *		Integers of any size, in our caller's memory.
 *
 * GMP aborts the process when it cannot allocate, and its allocator is
 * process-wide, so it may be anyone's.  We therefore never let it allocate:
 * we call only its mpn layer, and only where that works on the stack.
 */
#ifndef TREDUCE_BIG_INTEGER_H
#define TREDUCE_BIG_INTEGER_H

#include <stdlib.h>

#include "core/core.h"

/*
 * The last limb is not zero, and all zero bytes are the number zero.  A number
 * without capacity borrows its limbs, and copies them before it changes.
 */
typedef struct BigInteger
{
	mp_limb_t *limbs;
	int size; /* negated for a negative number, as in GMP */
	int capacity;
} BigInteger;

static inline int
big_length(const BigInteger *number)
{
	return abs(number->size);
}

static inline int
big_sign(const BigInteger *number)
{
	return (number->size > 0) - (number->size < 0);
}

/* The number times sign, in borrowed limbs */
static inline BigInteger
big_borrow(const BigInteger *number, int sign)
{
	return (BigInteger){number->limbs, sign * number->size, 0};
}

/* Borrows the limb that it stores the magnitude in. */
static inline BigInteger
big_from_integer(int64_t value, mp_limb_t *limb)
{
	*limb = value < 0 ? -(uint64_t) value : (uint64_t) value;
	return (BigInteger){limb, (value > 0) - (value < 0), 0};
}

/* The bits in the magnitude */
static inline int64_t
big_bits(const BigInteger *number)
{
	int length = big_length(number);

	if (number->size == 0)
		return 0;
	return (int64_t) length * LIMB_BITS - __builtin_clzll(number->limbs[length - 1]);
}

/* Keeps the value, in at least this many limbs of the number's own. */
extern void big_reserve(BigInteger *number, int length, const Allocator *allocator);

/* Sets the size, after so many limbs were filled in directly.  The last ones may be zero. */
extern void big_normalize(BigInteger *number, int length, int sign);

/* Gives a number limbs of its own. */
extern void big_own(BigInteger *number, const Allocator *allocator);
extern void big_release(BigInteger *number, const Allocator *allocator);

/* These change their first operand, which must not share limbs with the second. */
extern void big_add(BigInteger *number, const BigInteger *term, const Allocator *allocator);
extern void big_multiply(BigInteger *number, const BigInteger *factor, const Allocator *allocator);

/* Multiplies by 2^exponent.  A negative exponent cuts toward zero. */
extern void big_shift(BigInteger *number, int64_t exponent, const Allocator *allocator);

/* Multiplies by 2^twos * 5^fives, where neither is negative. */
extern void big_scale(BigInteger *number, int64_t twos, int64_t fives, const Allocator *allocator);

/* These divide as often as that is exact, but at most limit times, and return how often. */
extern int64_t big_remove_twos(BigInteger *number, int64_t limit, const Allocator *allocator);
extern int64_t big_remove_fives(BigInteger *number, int64_t limit, const Allocator *allocator);

/* The divisor is not zero, and divides the number without a remainder. */
extern void big_divide_exactly(BigInteger *number, const BigInteger *divisor,
							   const Allocator *allocator);

/* Divides toward zero, and returns the magnitude of the remainder. */
extern mp_limb_t big_divide(BigInteger *number, mp_limb_t divisor, const Allocator *allocator);

#endif
