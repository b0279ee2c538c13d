/*
 * centre.h
 *		From totals about zero to totals about the mean, with no division.
 */
#ifndef TREDUCE_CENTRE_H
#define TREDUCE_CENTRE_H

#include "core/kind/sums.h"

/* rows * xy - x * y: rows times the sum of the products of deviations from the means */
extern void centre_totals(Dyadic *result, int64_t rows, const Dyadic *x, const Dyadic *y,
						  const Dyadic *xy);

/* The sum of the weights times the weighted sum of squared deviations */
extern void centre_weighted(Dyadic *result, const Dyadic *totals);

/* rows^degree times that central moment, where totals[i] is the sum of x^(i + 1) */
extern void centre_powers(Dyadic *result, int64_t rows, const Dyadic *totals, int degree);

#endif
