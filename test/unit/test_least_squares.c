/* A fit equals that of Gauss-Jordan elimination in rationals, rounded once. */
#include "exact.h"
#include "tables.h"

#include "core/kind/least_squares.h"
#include "core/number/big_ratio.h"

#define ROUNDS 150

/* The normal equations, then their right side, then the identity that becomes their inverse */
typedef struct System
{
	int size;
	mpq_t *cells;
} System;

static mpq_ptr
cell(System system, int row, int column)
{
	return system.cells[row * (2 * system.size + 1) + column];
}

/* Variable 0 is the constant, and the last one is y. */
static void
read_variable(mpq_t value, Table table, int row, int variable)
{
	mpq_set_d(value, variable == 0 ? 1 : table_row(table, row)[variable % table.width]);
}

static System
normal_equations(Table table)
{
	System system = {table.width,
					 arena_zeroed(sizeof(mpq_t) * table.width * (2 * table.width + 1))};
	RATIONAL(x);
	RATIONAL(y);

	for (int i = 0; i < system.size; i++)
		for (int j = 0; j <= 2 * system.size; j++)
		{
			mpq_init(cell(system, i, j));
			mpq_set_ui(cell(system, i, j), j == system.size + 1 + i, 1);
			for (int row = 0; row < table.count && j <= system.size; row++)
			{
				read_variable(x, table, row, i);
				read_variable(y, table, row, j);
				mpq_mul(x, x, y);
				mpq_add(cell(system, i, j), cell(system, i, j), x);
			}
		}
	return system;
}

/* False if there is no single solution */
static bool
eliminate(System system)
{
	RATIONAL(term);

	for (int pivot = 0; pivot < system.size; pivot++)
	{
		if (mpq_sgn(cell(system, pivot, pivot)) == 0)
			return false;
		for (int j = 2 * system.size; j >= pivot; j--)
			mpq_div(cell(system, pivot, j), cell(system, pivot, j), cell(system, pivot, pivot));
		for (int i = 0; i < system.size; i++)
			for (int j = 2 * system.size; j >= pivot && i != pivot; j--)
			{
				mpq_mul(term, cell(system, i, pivot), cell(system, pivot, j));
				mpq_sub(cell(system, i, j), cell(system, i, j), term);
			}
	}
	return true;
}

/* Row by row: the squares of what the fit leaves of y, and of what its mean does */
static void
add_up_squares(System solved, Table table, mpq_t residual, mpq_t whole)
{
	RATIONAL(mean);
	RATIONAL(rest);
	RATIONAL(term);

	for (int row = 0; row < table.count; row++)
	{
		read_variable(term, table, row, table.width);
		mpq_add(mean, mean, term);
	}
	mpq_set_ui(term, table.count, 1);
	mpq_div(mean, mean, term);
	for (int row = 0; row < table.count; row++)
	{
		read_variable(rest, table, row, table.width);
		mpq_sub(term, rest, mean);
		mpq_mul(term, term, term);
		mpq_add(whole, whole, term);
		for (int i = 0; i < solved.size; i++)
		{
			read_variable(term, table, row, i);
			mpq_mul(term, term, cell(solved, i, solved.size));
			mpq_sub(rest, rest, term);
		}
		mpq_mul(rest, rest, rest);
		mpq_add(residual, residual, rest);
	}
}

static double
rounded(mpq_t number, bool root, Status *status)
{
	Outcome outcome;

	if (root)
		rational_root(number);
	outcome = rational_round(number, &float8_format);
	if (outcome.status != STATUS_SUCCESS)
		*status = outcome.status;
	return outcome.value;
}

static Status
read_solution(System solved, Table table, Fit *fit)
{
	Status status = STATUS_SUCCESS;
	RATIONAL(residual);
	RATIONAL(whole);
	RATIONAL(term);

	add_up_squares(solved, table, residual, whole);
	for (int i = 0; i < solved.size; i++)
		fit->coefficients[i] = rounded(cell(solved, i, solved.size), false, &status);
	mpq_set_ui(term, 1, 1);
	if (mpq_sgn(whole) != 0)
	{
		mpq_div(whole, residual, whole);
		mpq_sub(term, term, whole);
	}
	fit->r2 = rounded(term, false, &status);

	fit->has_errors = table.count > solved.size;
	if (!fit->has_errors)
		return status;
	mpq_set_ui(term, table.count - solved.size, 1);
	mpq_div(residual, residual, term);
	for (int i = 0; i < solved.size; i++)
	{
		mpq_mul(term, residual, cell(solved, i, solved.size + 1 + i));
		fit->standard_errors[i] = rounded(term, true, &status);
	}
	fit->residual_stddev = rounded(residual, true, &status);
	return status;
}

static Status
assert_fit(Table table)
{
	System system = normal_equations(table);
	Fit expected = {0};
	Fit actual = {0};
	Status status = eliminate(system) ? read_solution(system, table, &expected) : STATUS_UNDEFINED;

	for (int i = 0; i < system.size * (2 * system.size + 1); i++)
		mpq_clear(system.cells[i]);
	assert_int_equal(fit_least_squares(table_state(table), &actual, &arena), status);
	if (status != STATUS_SUCCESS)
		return status;
	assert_int_equal(actual.ncoefficients, table.width);
	assert_int_equal(actual.has_errors, expected.has_errors);
	assert_memory_equal(actual.coefficients, expected.coefficients, sizeof(actual.coefficients));
	assert_memory_equal(actual.standard_errors, expected.standard_errors,
						sizeof(actual.standard_errors));
	assert_int_equal(double_to_bits(actual.r2), double_to_bits(expected.r2));
	assert_int_equal(double_to_bits(actual.residual_stddev),
					 double_to_bits(expected.residual_stddev));
	return status;
}

TEST(hard_data)
{
	int seen[STATUS_OVERFLOW + 1] = {0};

	for (int round = 0; round < ROUNDS; round++)
		seen[assert_fit(table_random(random_between(1, 12), random_between(1, 4), false))]++;
	assert_true(seen[STATUS_SUCCESS] > 0 && seen[STATUS_UNDEFINED] > 0 &&
				seen[STATUS_OVERFLOW] > 0);
}

/* The powers of one x are as near to dependent as real data comes. */
TEST(polynomials)
{
	for (int width = 2; width <= 11; width += 3)
	{
		Table table = table_create(40, width);

		for (int row = 0; row < table.count; row++)
		{
			double x = 6 + random_double(-2, 0);

			table_row(table, row)[0] = random_double(-1, 0);
			for (int power = 1; power < width; power++)
				table_row(table, row)[power] = pow(x, power);
		}
		assert_int_equal(assert_fit(table), STATUS_SUCCESS);
	}
}

/* The last predictor is a sum of the others and a constant, or misses that by one in one row. */
TEST(dependence_is_judged_exactly)
{
	for (int round = 0; round < ROUNDS / 5; round++)
	{
		Table table = table_create(20, random_between(3, 7));
		int last = table.width - 1;

		for (int row = 0; row < table.count; row++)
		{
			double *values = table_row(table, row);

			values[0] = random_double(-5, 5);
			values[last] = 3 + (row == 7 && round % 2);
			for (int column = 1; column < last; column++)
			{
				values[column] = (double) (random_bits() >> 15);
				values[last] += values[column];
			}
		}
		assert_int_equal(assert_fit(table), round % 2 ? STATUS_SUCCESS : STATUS_UNDEFINED);
	}
}

static int chunks_held;

static void *
allocate_counted(void *context, size_t size)
{
	chunks_held++;
	return arena.allocate(context, size);
}

static void
release_counted(void *pointer)
{
	chunks_held--;
	arena.release(pointer);
}

/* y is 7 plus each predictor times its number. */
TEST(the_most_predictors_by_hand)
{
	Table table = table_create(80, MAX_PREDICTORS + 1);
	Fit fit;

	for (int row = 0; row < table.count; row++)
	{
		double *values = table_row(table, row);

		values[0] = 7;
		for (int column = 1; column < table.width; column++)
		{
			values[column] = random_between(-9, 9);
			values[0] += column * values[column];
		}
	}
	assert_int_equal(fit_least_squares(table_state(table), &fit,
									   &(Allocator){allocate_counted, release_counted, NULL}),
					 STATUS_SUCCESS);
	for (int i = 0; i < table.width; i++)
		assert_true(fit.coefficients[i] == (i > 0 ? i : 7) && fit.standard_errors[i] == 0);
	assert_true(fit.r2 == 1 && fit.residual_stddev == 0);
	assert_int_equal(chunks_held, 0);
	assert_int_equal(fit_least_squares(table_state(table_create(1, table.width + 1)), &fit, &arena),
					 STATUS_TOO_MANY_PREDICTORS);
}

/* The ratio of two long numbers is a tie or its square, or misses that in its last bit. */
TEST(long_ratios_beside_ties)
{
	for (int round = 0; round < 10 * ROUNDS; round++)
	{
		Dyadic factor = random_dyadic(one_in(2) ? 3 : 40, 0);
		int exponent = 2 * random_between(-1200, 1000) / (round % 2 ? 1 : 2);
		mp_limb_t limbs[2];
		BigInteger tie = big_from_integer((int64_t) (random_bits() >> 10 | 1), &limbs[0]);
		BigInteger miss = big_from_integer(random_between(-1, 1), &limbs[1]);
		BigInteger divisor;
		BigInteger dividend;
		RATIONAL(exact);

		factor.negative = false;
		divisor = big_from_dyadic(&factor, random_between(0, 70), &arena);
		dividend = big_borrow(&divisor, one_in(2) ? 1 : -1);
		for (int power = 0; power <= round % 2; power++)
			big_multiply(&dividend, &tie, &arena);
		big_add(&dividend, &miss, &arena);

		mpz_set(mpq_numref(exact), BIG_VIEW(&dividend));
		mpz_set(mpq_denref(exact), BIG_VIEW(&divisor));
		mpq_canonicalize(exact);
		rational_scale(exact, exponent);
		if (round % 2)
			rational_root(exact);
		assert_outcome(round_big_ratio(&dividend, &divisor, exponent,
									   round % 2 ? round_root : round_quotient, &arena),
					   rational_round(exact, &float8_format), "round %d", round);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(hard_data),
		CASE(polynomials),
		CASE(dependence_is_judged_exactly),
		CASE(the_most_predictors_by_hand),
		CASE(long_ratios_beside_ties),
	};

	return RUN_TESTS(tests);
}
