/*
 * big_integer.h
 *		Integers of any size, kept in our caller's memory between calls.
 *
 * Arithmetic is GMP's, on views of these and on temporaries that never outlive
 * a call: GMP's allocator is process-wide, and may be anyone's.
 */
#ifndef TREDUCE_BIG_INTEGER_H
#define TREDUCE_BIG_INTEGER_H

#include "core/wire.h"

/* All zero bytes are the number zero. */
typedef struct BigInteger
{
	mp_limb_t *limbs;
	int size; /* negated for a negative number, as in GMP */
	int capacity;
} BigInteger;

/* A read-only operand for GMP, good until the end of the enclosing block */
#define BIG_VIEW(number) big_view((mpz_t){0}, (number))

static inline mpz_srcptr
big_view(mpz_ptr view, const BigInteger *number)
{
	static const mp_limb_t zero = 0;

	return mpz_roinit_n(view, number->size != 0 ? number->limbs : &zero, number->size);
}

extern void big_store(BigInteger *number, mpz_srcptr value, const Allocator *allocator);
extern void big_release(BigInteger *number, const Allocator *allocator);

extern void write_big(Writer *writer, mpz_srcptr value);
extern void read_big(Reader *reader, BigInteger *number, int64_t max_bits,
					 const Allocator *allocator);

#endif
