/*
 * core.h
 *		What all of the core shares, and what it assumes of the machine.
 *
 * The core knows nothing of PostgreSQL.  It takes its memory from its caller
 * and reports failure by return value.
 *
 * It assumes IEEE 754 doubles that are evaluated as doubles, 64-bit GMP limbs,
 * and the C of GCC or Clang: 128-bit integers, and right shifts that keep the
 * sign.  Neither byte order nor the floating-point mode matters.
 */
#ifndef TREDUCE_CORE_H
#define TREDUCE_CORE_H

#include <assert.h>
#include <float.h>
#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__)
#error "treduce cannot be compiled with fast-math options"
#endif
#if GMP_NUMB_BITS != 64 || !defined(__SIZEOF_INT128__)
#error "treduce needs a 64-bit platform"
#endif
#if __FLT_EVAL_METHOD__ == 2
#error "treduce needs double arithmetic without excess precision"
#endif

/* The Makefile turns this on together with PostgreSQL's Assert(). */
#ifdef USE_ASSERT_CHECKING
#define core_assert(condition) assert(condition)
#else
#define core_assert(condition) ((void) 0)
#endif

#define LIMB_BITS 64

/* The most doubles that are multiplied in one term of a total.  The sizes of numbers follow. */
#define MAX_DEGREE 4

/* For the steps of a row or of a vector, where a call would cost as much as the work */
#define ALWAYS_INLINE inline __attribute__((always_inline))

/* Aligned as a pointer is, which is all that an Allocator promises. */
typedef __int128 Int128 __attribute__((aligned(8)));
typedef unsigned __int128 UInt128 __attribute__((aligned(8)));

typedef enum Status
{
	STATUS_SUCCESS,
	STATUS_UNDEFINED,	  /* the statistic has no value: SQL's NULL */
	STATUS_OVERFLOW,	  /* the result is too large for its type */
	STATUS_TOO_MANY_ROWS, /* a count would pass 2^63 - 1 */
	STATUS_UNDECIDED,	  /* a product lies too near a tie to be rounded */
	STATUS_TOO_WIDE,	  /* a complex product would pass COMPLEX_PRODUCT_BITS */
	STATUS_NOT_FINITE,	  /* a complex factor is not finite */
	STATUS_P_DIFFERS,	  /* rows disagree about a parameter */
	STATUS_POLICY_DIFFERS,
	STATUS_FRACTIONS_DIFFER,
	STATUS_METHOD_DIFFERS,
	STATUS_INFINITE_TIME,
	STATUS_TOO_MANY_VALUES, /* for a state that keeps them all */
	STATUS_NEGATIVE_WEIGHT,
	STATUS_NEGATIVE_VALUE, /* in a geometric or a harmonic mean */
	STATUS_SHAPE_DIFFERS,
	STATUS_TOO_MANY_ELEMENTS, /* for an array state */
	STATUS_LENGTH_DIFFERS,	  /* between the rows of a matrix state */
	STATUS_TOO_MANY_COLUMNS,
	STATUS_TOO_MANY_PREDICTORS,
	STATUS_NO_COLUMNS,	  /* and so no y for a fit */
	STATUS_CONTRADICTION, /* a fit has found that no rows could give its state */
	STATUS_OUT_OF_RANGE	  /* a decimal is too large or too fine for a state */
} Status;

/*
 * allocate() never returns NULL.  It may longjmp, which is also how long
 * arithmetic is cancelled; the state that asked must not be used again.  A state
 * has no destructor: the caller frees all the allocator's memory at once.  A state
 * may keep a copy of its allocator, so the context must last as long as the state.
 */
typedef struct Allocator
{
	void *(*allocate)(void *context, size_t size);
	void (*release)(void *pointer);
	void *context;
} Allocator;

static inline void *
allocate_zeroed(const Allocator *allocator, size_t size)
{
	return memset(allocator->allocate(allocator->context, size), 0, size);
}

/* For a long loop that needs no memory */
static inline void
allow_cancel(const Allocator *allocator)
{
	allocator->release(allocator->allocate(allocator->context, 1));
}

/* The fields of a double */
#define FRACTION_BITS 52
#define SIGN_BIT (UINT64_C(1) << 63)
#define IMPLICIT_BIT (UINT64_C(1) << FRACTION_BITS)
#define INFINITY_BITS (UINT64_C(0x7FF) << FRACTION_BITS)

/* Every finite double is a multiple of 2^LOWEST_BIT, and below 2^OVERFLOW_BIT. */
#define LOWEST_BIT (-1074)
#define OVERFLOW_BIT 1024

/* A finite double as significand * 2^exponent */
typedef struct Unpacked
{
	int64_t significand;
	int exponent;
} Unpacked;

static inline UInt128
join_limbs(uint64_t high, uint64_t low)
{
	return (UInt128) high << LIMB_BITS | low;
}

/* The leading 64 bits of two limbs, of which the high one is not zero */
static inline uint64_t
leading_significand(mp_limb_t high, mp_limb_t low)
{
	return (uint64_t) (join_limbs(high, low) << __builtin_clzll(high) >> LIMB_BITS);
}

/* The scale of the limb that holds 2^exponent */
static inline int
limb_of_bit(int exponent)
{
	return exponent >> 6;
}

static inline uint64_t
double_to_bits(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

static inline double
bits_to_double(uint64_t bits)
{
	double value;

	memcpy(&value, &bits, sizeof(value));
	return value;
}

/* The one NaN that results carry; the hardware's own differs between CPUs. */
#define CANONICAL_NAN bits_to_double(INFINITY_BITS | IMPLICIT_BIT >> 1)

static inline bool
is_finite_nonzero(double value)
{
	return (double_to_bits(value) & ~SIGN_BIT) - 1 < INFINITY_BITS - 1;
}

/* Neither -0 nor a NaN is.  A comparison would miss a subnormal in some floating-point modes. */
static inline bool
is_negative(double value)
{
	return double_to_bits(value) - SIGN_BIT - 1 < INFINITY_BITS;
}

/* Turns a double's bits into a key that sorts as it does, -0 below +0; and back. */
static inline int64_t
flip_negative(int64_t bits)
{
	return bits ^ (bits >> 63 & INT64_MAX);
}

static inline Unpacked
unpack_double(double value)
{
	uint64_t bits = double_to_bits(value);
	uint64_t magnitude = bits & ~SIGN_BIT;
	int64_t sign = (int64_t) bits >> 63;
	int field = (int) (magnitude >> FRACTION_BITS);
	int scale = field - (field != 0);

	/* Of a normal number's exponent field this leaves 1, which is its implicit bit. */
	int64_t significand = (int64_t) (magnitude - ((uint64_t) scale << FRACTION_BITS));

	return (Unpacked){(significand ^ sign) - sign, scale + LOWEST_BIT};
}

#endif
