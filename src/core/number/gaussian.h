/*
 * gaussian.h
 *		Complex numbers whose parts are integers of any size.
 */
#ifndef TREDUCE_GAUSSIAN_H
#define TREDUCE_GAUSSIAN_H

#include "core/number/big_integer.h"
#include "core/number/rounding.h"

typedef struct Gaussian
{
	BigInteger real;
	BigInteger imaginary;
} Gaussian;

/* The limbs of the longer part */
extern int gaussian_length(const Gaussian *number);

extern Gaussian gaussian_copy(const Gaussian *number, const Allocator *allocator);
extern void gaussian_release(Gaussian *number, const Allocator *allocator);
extern void gaussian_multiply(Gaussian *number, const Gaussian *factor, const Allocator *allocator);

/* The product of at least one factor */
extern Gaussian gaussian_product(const Gaussian *factors, int count, const Allocator *allocator);

/* Each part times 2^exponent, rounded once */
extern Outcome gaussian_round(const Gaussian *number, int64_t exponent, const Format *format);

/* The bound on an estimate's error holds for so many factors. */
#define ESTIMATE_MAX_FACTORS (1 << 25)

/* The leading limbs of a product, which nearly always decide how its parts round */
typedef struct Estimate
{
	Gaussian leading;
	int64_t exponent; /* of their last place; zero while nothing was cut off */
	bool off_axis;	  /* some factor had neither part zero */
} Estimate;

extern Estimate estimate_of_one(const Allocator *allocator);

extern void estimate_multiply(Estimate *estimate, const Gaussian *factor,
							  const Allocator *allocator);

/* What gaussian_round() would give for the whole product, or else STATUS_UNDECIDED */
extern Outcome estimate_round(const Estimate *estimate, int64_t exponent, const Format *format);

#endif
