/* Seeded samples of floats that are hard to add up. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "common/basics.h"
#include "common/sample.h"

const SampleRange float8_range = {DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG, DBL_MAX_EXP};
const SampleRange float4_range = {FLT_MANT_DIG, FLT_MIN_EXP - FLT_MANT_DIG, FLT_MAX_EXP};

void
sample_seed(long seed)
{
	srand48(seed);
}

/* Drops all but the leading binary digits of x. */
static double
leading_digits(double x, int digits)
{
	int exponent;
	double fraction = frexp(x, &exponent);

	return ldexp(trunc(ldexp(fraction, digits)), exponent - digits);
}

/* A float of either sign, with random digits between 2^lowest and 2^highest. */
static double
random_float(int digits, int lowest, int highest)
{
	int exponent = lowest + (int) (lrand48() % (highest - digits - lowest + 1));
	double fraction = drand48(); /* only 48 bits, so a second draw follows */

	fraction += ldexp(drand48(), -48);
	return ldexp(trunc(ldexp(fraction, digits)), exponent) * (lrand48() % 2 ? 1 : -1);
}

/*
 * Fills all but a quarter with triples whose sum is zero, and returns how many
 * values that took.  In pairs of x and -x, errors would cancel too.
 */
static size_t
fill_cancelling(double *values, size_t count, int digits, int lowest, int highest)
{
	size_t filled = count / 4 * 3;

	for (size_t i = 0; i < filled; i += 3)
	{
		values[i] = random_float(digits, lowest, highest);
		values[i + 1] = -leading_digits(values[i], digits / 2);
		values[i + 2] = -(values[i] + values[i + 1]);
	}
	return filled;
}

static void
fill_random(double *values, size_t from, size_t to, int digits, int lowest)
{
	for (size_t i = from; i < to; i++)
		values[i] = random_float(digits, lowest, lowest + digits);
}

double *
sample_create(SampleFamily family, const SampleRange *range, size_t count)
{
	double *values = allocate(count, sizeof(double));
	int digits = range->digits;
	size_t filled;

	switch (family)
	{
		case SAMPLE_PRICES:
			for (size_t i = 0; i < count; i++)
				values[i] = leading_digits((double) (lrand48() % 100000) / 100, digits);
			break;
		case SAMPLE_CANCELLING:
			filled = fill_cancelling(values, count, digits, -10, digits + 10);
			fill_random(values, filled, count, digits, -digits);
			break;
		case SAMPLE_WIDE:
			filled = fill_cancelling(values, count, digits, range->lowest, range->highest);
			fill_random(values, filled, count, digits, range->lowest + digits);
			break;
		case SAMPLE_TIE:
		case SAMPLE_ABOVE_TIE:
			fill_cancelling(values + 3, count - 3, digits, -digits, 2 * digits);
			values[0] = ldexp(1, digits);
			values[1] = 1;
			values[2] = family == SAMPLE_ABOVE_TIE ? ldexp(1, range->lowest) : 0;
			break;
		case SAMPLE_SUBNORMAL:
			fill_random(values, 0, count, digits - 1, range->lowest);
			break;
	}
	sample_shuffle(&values, 1, count);
	return values;
}

void
sample_shuffle(double *const *columns, size_t column_count, size_t row_count)
{
	for (size_t row = 1; row < row_count; row++)
	{
		size_t other = (size_t) lrand48() % (row + 1);

		for (size_t column = 0; column < column_count; column++)
		{
			double value = columns[column][row];

			columns[column][row] = columns[column][other];
			columns[column][other] = value;
		}
	}
}
