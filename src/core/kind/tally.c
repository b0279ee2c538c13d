/*
 * tally.c
 *		The rare step of a tally, which stays out of line.
 */
#include "core/kind/tally.h"

#include <math.h>

void
tally_special(Sums *sums, int column, double value, int direction, const Allocator *allocator)
{
	if (isnan(value))
		sums_count_special(sums, column, SPECIAL_NAN, direction, allocator);
	else if (isinf(value))
		sums_count_special(sums, column, value > 0 ? SPECIAL_INFINITY : SPECIAL_MINUS_INFINITY,
						   direction, allocator);
	else if (signbit(value))
		sums_count_special(sums, column, SPECIAL_MINUS_ZERO, direction, allocator);
}
