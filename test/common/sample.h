/* Seeded samples of floats that are hard to add up. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <stddef.h>

/* The floats of so many binary digits, from 2^lowest to just under 2^highest. */
typedef struct SampleRange
{
	int digits;
	int lowest;
	int highest;
} SampleRange;

extern const SampleRange float8_range;
extern const SampleRange float4_range;

typedef enum SampleFamily
{
	SAMPLE_PRICES,	   /* whole cents, up to 1,000 */
	SAMPLE_CANCELLING, /* large values that cancel, and small ones that remain */
	SAMPLE_WIDE,	   /* the same over the whole range of exponents */
	SAMPLE_TIE,		   /* a sum halfway between two floats, the lower one even */
	SAMPLE_ABOVE_TIE,  /* the same plus the smallest subnormal */
	SAMPLE_SUBNORMAL,
} SampleFamily;

extern void sample_seed(long seed);

/* At least 4 values of the range, in random order, for the caller to free. */
extern double *sample_create(SampleFamily family, const SampleRange *range, size_t count);

/* Puts the rows in a random order, the same for each column. */
extern void sample_shuffle(double *const *columns, size_t column_count, size_t row_count);

#endif
