/*
 * power_sum.h
 *		Sums of |x|^p, and their p-th roots, for any p from 1 to 100.
 */
#ifndef TREDUCE_POWER_SUM_H
#define TREDUCE_POWER_SUM_H

#include "core/format/wire.h"
#include "core/number/rounding.h"

#define POWER_BINS 3

/*
 * Terms are cut at multiples of 64 bits, and bins[i] totals the pieces at
 * position top - i.  No carry passes between bins, so forgetting the lower
 * ones gives the same result in any order.  All zero bytes are an empty sum.
 */
typedef struct PowerSum
{
	int64_t top;
	UInt128 bins[POWER_BINS];
} PowerSum;

/* x is finite and positive. */
extern void power_sum_add(PowerSum *sum, double x, double p);
extern void power_sum_merge(PowerSum *sum, const PowerSum *other);

/* Within one unit in the last place */
extern Outcome power_sum_root(const PowerSum *sum, double p, const Format *format);

extern void power_sum_encode(const PowerSum *sum, Writer *writer);
extern void power_sum_decode(PowerSum *sum, Reader *reader);

#endif
