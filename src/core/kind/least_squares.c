/*
 * least_squares.c
 *		Solves the normal equations exactly, by the sweep operator on integers.
 *
 * The table starts as the sums of products of the variables: the constant, the predictors, and y.
 * Sweeping all but y leaves the coefficients in y's row, the sum of the squared residuals in its
 * corner, and the negated inverse of the rest.  We keep each entry times the determinant of what
 * has been swept.  It is then a minor of the first table, so every division is exact, as in
 * Bareiss's elimination, and the numbers grow no longer than the result needs.
 */
#include "core/kind/least_squares.h"

#include <sys/param.h>

#include "core/number/big_ratio.h"

#define MAX_VARIABLES (MAX_PREDICTORS + 2)
#define CONSTANT 0

typedef struct Table
{
	int y; /* the last variable, and so the number of coefficients */

	/* Each variable counts in units of a power of two, which makes all the entries integers. */
	int exponents[MAX_VARIABLES];
	BigInteger *entries; /* a triangle */
	BigInteger determinant;
	const Allocator *allocator;
} Table;

static inline BigInteger *
entry(const Table *table, int first, int second)
{
	return &table->entries[triangle_index(first, second)];
}

/* The state has y first, where the table has the constant. */
static void
read_products(const Matrix *matrix, int first, int second, Dyadic *total)
{
	core_assert(first >= second);
	if (first == CONSTANT)
		dyadic_set(total, matrix_column(matrix, 0)->state.count, 0);
	else if (second == CONSTANT)
		accumulator_read(&matrix_column(matrix, first % matrix->width)->totals[0], total);
	else
		accumulator_read(matrix_products(matrix, first % matrix->width, second % matrix->width),
						 total);
}

/* The largest unit that suits the variable's products with itself and with those before it */
static int
choose_exponent(const Table *table, const Matrix *matrix, int variable)
{
	int exponent = OVERFLOW_BIT;

	for (int other = 0; other <= variable; other++)
	{
		Dyadic total;

		read_products(matrix, variable, other, &total);
		if (!dyadic_is_zero(&total))
			exponent = MIN(exponent, other == variable
										 ? dyadic_lowest_bit(&total) >> 1
										 : dyadic_lowest_bit(&total) - table->exponents[other]);
	}
	return exponent;
}

static void
fill_table(Table *table, const Matrix *matrix)
{
	const Allocator *allocator = table->allocator;
	mp_limb_t one;

	table->entries = allocate_zeroed(allocator, triangle_size(table->y + 1) * sizeof(BigInteger));
	table->determinant = big_from_integer(1, &one);
	big_own(&table->determinant, allocator);
	for (int i = 0; i <= table->y; i++)
	{
		table->exponents[i] = i == CONSTANT ? 0 : choose_exponent(table, matrix, i);
		for (int j = 0; j <= i; j++)
		{
			Dyadic total;

			read_products(matrix, i, j, &total);
			*entry(table, i, j) =
				big_from_dyadic(&total, -table->exponents[i] - table->exponents[j], allocator);
		}
	}
}

static void
release_table(Table *table)
{
	for (int i = 0; i < triangle_size(table->y + 1); i++)
		big_release(&table->entries[i], table->allocator);
	big_release(&table->determinant, table->allocator);
	table->allocator->release(table->entries);
}

/* Makes the number number * factor - a * b. */
static void
cross_multiply(BigInteger *number, const BigInteger *factor, const BigInteger *a,
			   const BigInteger *b, const Allocator *allocator)
{
	BigInteger product = big_borrow(a, -1);

	big_multiply(number, factor, allocator);
	big_multiply(&product, b, allocator);
	big_add(number, &product, allocator);
	big_release(&product, allocator);
}

/* Of the inverse only the diagonal is wanted, and nothing else depends on the rest of it. */
static void
sweep(Table *table, int variable)
{
	BigInteger pivot = *entry(table, variable, variable);

	for (int i = 0; i <= table->y; i++)
		for (int j = i < variable ? i : 0; j <= i && i != variable; j++)
			if (j != variable)
			{
				cross_multiply(entry(table, i, j), &pivot, entry(table, i, variable),
							   entry(table, j, variable), table->allocator);
				big_divide_exactly(entry(table, i, j), &table->determinant, table->allocator);
			}
	table->determinant.size = -table->determinant.size;
	*entry(table, variable, variable) = table->determinant;
	table->determinant = pivot;
}

/*
 * A pivot is the sum of the squared residuals of its variable on those before it, times a
 * determinant.  So it is zero just if the variable depends on those, and no rows make it negative.
 */
static Status
sweep_predictors(Table *table)
{
	for (int variable = CONSTANT + 1;; variable++)
	{
		int sign = big_sign(entry(table, variable, variable));

		if (sign < 0)
			return STATUS_CONTRADICTION;
		if (variable == table->y)
			return STATUS_SUCCESS;
		if (sign == 0)
			return STATUS_UNDEFINED;
		sweep(table, variable);
	}
}

/* Keeps a result, or else its failure. */
static void
keep_outcome(Outcome outcome, double *result, Status *status)
{
	*result = outcome.value;
	if (outcome.status != STATUS_SUCCESS)
		*status = outcome.status;
}

/* With n rows and the determinant d, variation / n is to be explained, and corner / d is not. */
static Outcome
find_r2(const Table *table, const BigInteger *variation, const BigInteger *rows)
{
	const Allocator *allocator = table->allocator;
	BigInteger whole = big_borrow(variation, 1);
	BigInteger explained = big_borrow(variation, 1);
	Outcome outcome;

	if (variation->size == 0)
		return outcome_value(1);
	big_multiply(&whole, &table->determinant, allocator);
	cross_multiply(&explained, &table->determinant, entry(table, table->y, table->y), rows,
				   allocator);
	outcome = round_big_ratio(&explained, &whole, 0, round_quotient, allocator);
	big_release(&whole, allocator);
	big_release(&explained, allocator);
	return outcome;
}

static void
find_errors(const Table *table, int64_t spare_rows, Fit *fit, Status *status)
{
	const Allocator *allocator = table->allocator;
	const BigInteger *corner = entry(table, table->y, table->y);
	int exponent = table->exponents[table->y];
	mp_limb_t limb;
	BigInteger divisor = big_from_integer(spare_rows, &limb);

	big_multiply(&divisor, &table->determinant, allocator);
	keep_outcome(round_big_ratio(corner, &divisor, 2 * exponent, round_root, allocator),
				 &fit->residual_stddev, status);

	big_multiply(&divisor, &table->determinant, allocator);
	for (int i = 0; i < table->y; i++)
	{
		BigInteger variance = big_borrow(entry(table, i, i), -1);

		big_multiply(&variance, corner, allocator);
		keep_outcome(round_big_ratio(&variance, &divisor, 2 * (exponent - table->exponents[i]),
									 round_root, allocator),
					 &fit->standard_errors[i], status);
		big_release(&variance, allocator);
	}
	big_release(&divisor, allocator);
}

static Status
solve(Table *table, int64_t count, Fit *fit)
{
	mp_limb_t limb;
	BigInteger rows = big_from_integer(count, &limb);
	BigInteger variation;
	Status status;

	sweep(table, CONSTANT);
	variation = big_borrow(entry(table, table->y, table->y), 1);
	big_own(&variation, table->allocator);
	status = sweep_predictors(table);

	/* With a coefficient for each row, the fit goes through them all. */
	if (status == STATUS_SUCCESS && count == table->y &&
		big_sign(entry(table, table->y, table->y)) != 0)
		status = STATUS_CONTRADICTION;
	if (status == STATUS_SUCCESS)
	{
		for (int i = 0; i < table->y; i++)
			keep_outcome(round_big_ratio(entry(table, table->y, i), &table->determinant,
										 table->exponents[table->y] - table->exponents[i],
										 round_quotient, table->allocator),
						 &fit->coefficients[i], &status);
		keep_outcome(find_r2(table, &variation, &rows), &fit->r2, &status);
		if (fit->has_errors)
			find_errors(table, count - table->y, fit, &status);
	}
	big_release(&variation, table->allocator);
	return status;
}

static bool
is_all_finite(const Matrix *matrix)
{
	for (int i = 0; i < matrix->width; i++)
		if (!sums_finite(matrix_column(matrix, i), 0))
			return false;
	return true;
}

Status
fit_least_squares(const State *state, Fit *fit, const Allocator *allocator)
{
	const Matrix *matrix = settled_matrix(state);
	Table table = {.y = matrix->width, .allocator = allocator};
	Status status;

	if (matrix->width == 0)
		return STATUS_NO_COLUMNS;
	if (matrix->width > MAX_PREDICTORS + 1)
		return STATUS_TOO_MANY_PREDICTORS;
	fit->ncoefficients = matrix->width;
	if (!is_all_finite(matrix))
	{
		fit->has_errors = true;
		fit->r2 = fit->residual_stddev = CANONICAL_NAN;
		for (int i = 0; i < fit->ncoefficients; i++)
			fit->coefficients[i] = fit->standard_errors[i] = CANONICAL_NAN;
		return STATUS_SUCCESS;
	}
	if (state->count < fit->ncoefficients)
		return STATUS_UNDEFINED;

	fit->has_errors = state->count > fit->ncoefficients;
	fill_table(&table, matrix);
	status = solve(&table, state->count, fit);
	release_table(&table);
	return status;
}
