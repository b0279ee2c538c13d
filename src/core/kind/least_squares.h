/*
 * least_squares.h
 *		The first column of a matrix state, regressed on the others and on a constant.
 */
#ifndef TREDUCE_LEAST_SQUARES_H
#define TREDUCE_LEAST_SQUARES_H

#include "core/kind/matrix.h"

#define MAX_PREDICTORS 64

typedef struct Fit
{
	int ncoefficients; /* of which the intercept is the first */
	double coefficients[MAX_PREDICTORS + 1];
	double r2;

	/* Without more rows than coefficients, nothing is known of the errors. */
	bool has_errors;
	double standard_errors[MAX_PREDICTORS + 1];
	double residual_stddev;
} Fit;

/*
 * The state has at least one row.  Linearly dependent predictors are STATUS_UNDEFINED.  All the
 * memory that this takes is given back.
 */
extern Status fit_least_squares(const State *state, Fit *fit, const Allocator *allocator);

#endif
