/* Rationals from GMP, and their rounding by MPFR: what the core is measured against. */
#ifndef EXACT_H
#define EXACT_H

#include "common/core/unit.h"

#include <mpfr.h>

#include "core/number/accumulator.h"

/* Declares a rational, zero at first, that lasts to the end of its block. */
#define RATIONAL(name)                                                                             \
	mpq_t name __attribute__((cleanup(rational_clear)));                                           \
	mpq_init(name)

/* A BigInteger as GMP's read-only operand, good to the end of the enclosing block */
#define BIG_VIEW(number)                                                                           \
	mpz_roinit_n((mpz_t){0}, (number)->size != 0 ? (number)->limbs : &(mp_limb_t){0},              \
				 (number)->size)

extern void rational_clear(mpq_t *number);

/* Multiplies by 2^exponent. */
extern void rational_scale(mpq_t number, long exponent);

/* Adds value * 2^exponent. */
extern void rational_add(mpq_t total, int64_t value, long exponent);

/* Replaces number by one that rounds, in every format, as its signed square root does. */
extern void rational_root(mpq_t number);

extern void rational_from_dyadic(mpq_t result, const Dyadic *number);

/* The denominator must be a power of two. */
extern Dyadic rational_to_dyadic(const mpq_t number);

extern Outcome rational_round(const mpq_t number, const Format *format);

/* These check the form of a number as well as its value. */
extern void assert_dyadic(const Dyadic *actual, const mpq_t expected);
extern void assert_total(const Accumulator *actual, const mpq_t expected);

#endif
