/*
 * decimal.h
 *		Decimal numbers of any size, as SQL's numeric holds them.
 */
#ifndef TREDUCE_DECIMAL_H
#define TREDUCE_DECIMAL_H

#include "core/number/big_integer.h"
#include "core/number/dyadic.h"

/* The range of SQL's numeric: digits before the point, digits after it, and bits in all of them */
#define DECIMAL_MAX_WHOLE_DIGITS 131072
#define DECIMAL_MAX_SCALE 16383
#define DECIMAL_MAX_BITS 489900

/* A limb holds any number of this many digits. */
#define LIMB_DIGITS 19

typedef enum DecimalClass
{
	DECIMAL_FINITE,
	DECIMAL_INFINITE, /* with the sign of its coefficient */
	DECIMAL_NAN
} DecimalClass;

/* coefficient / 10^scale, where scale is not negative */
typedef struct Decimal
{
	DecimalClass class;
	int scale;
	BigInteger coefficient;
} Decimal;

/* The decimal that equals number / 5^fives, with all its digits and no zero after them */
extern void dyadic_to_decimal(const Dyadic *number, int fives, Decimal *decimal,
							  const Allocator *allocator);

/* A finite decimal times 5^scale.  The caller has seen to it that this fits. */
extern void decimal_to_dyadic(const Decimal *decimal, Dyadic *number);

/* Reads valid text: an optional '-', then "NaN", "Infinity", or digits with an optional point. */
extern void decimal_from_text(Decimal *number, const char *text, const Allocator *allocator);
extern char *decimal_to_text(const Decimal *number, const Allocator *allocator);

/* The sum of finite terms, at a scale that none of them exceeds */
extern char *decimal_sum_to_text(const Decimal *terms, int count, int scale,
								 const Allocator *allocator);

static inline int
decimal_sign(const Decimal *number)
{
	return big_sign(&number->coefficient);
}

#endif
