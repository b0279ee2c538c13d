/*
 * centre.c
 *		From totals about zero to totals about the mean, with no division.
 */
#include "core/kind/centre.h"

void
centre_totals(Dyadic *result, int64_t rows, const Dyadic *x, const Dyadic *y, const Dyadic *xy)
{
	Dyadic scaled;
	Dyadic product;

	dyadic_multiply_count(&scaled, xy, rows);
	dyadic_multiply(&product, x, y);
	dyadic_subtract(result, &scaled, &product);
}

void
centre_weighted(Dyadic *result, const Dyadic *totals)
{
	Dyadic scaled;
	Dyadic square;

	dyadic_multiply(&scaled, &totals[WEIGHTED_WEIGHTS], &totals[WEIGHTED_SQUARES]);
	dyadic_multiply(&square, &totals[WEIGHTED_PRODUCTS], &totals[WEIGHTED_PRODUCTS]);
	dyadic_subtract(result, &scaled, &square);
}

/* The binomial expansion of sum((rows * x - sum(x))^degree) / rows, by Horner's rule */
void
centre_powers(Dyadic *result, int64_t rows, const Dyadic *totals, int degree)
{
	int binomial = 1;

	core_assert(degree <= MAX_DEGREE);
	dyadic_set(result, 1, 0);
	for (int power = 1; power <= degree; power++)
	{
		Dyadic term;
		Dyadic earlier;

		binomial = binomial * (degree - power + 1) / power;
		dyadic_multiply_count(&term, &totals[power - 1], binomial);
		for (int i = 1; i < power; i++)
			dyadic_multiply_count(&term, &term, rows);
		dyadic_multiply(&earlier, result, &totals[0]);
		dyadic_subtract(result, &term, &earlier);
	}
}
