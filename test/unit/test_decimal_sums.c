/* The states of decimals hold them exactly, alone and mixed with floats. */
#include <string.h>

#include "common/core/kinds.h"
#include "core/kind/statistics.h"
#include "core/kind/stored.h"
#include "core/number/decimal.h"
#include "exact.h"

#define ROUNDS 300
#define MOST_ROWS 12

static const StateKind *const kinds[] = {&decimal_sum_kind, &decimal_stats_kind,
										 &decimal_moments_kind};

/* A decimal, or else a float */
typedef struct Row
{
	bool is_float;
	double real;
	Decimal decimal;
} Row;

static Row
decimal_row(const char *digits, int scale)
{
	Row row = {0};

	decimal_from_text(&row.decimal, digits, &arena);
	row.decimal.scale = scale;
	return row;
}

/* Short ones mostly have the usual scale.  Long ones reach both ends of a state's range. */
static Row
random_row(int usual_scale, bool is_wild)
{
	int scale = is_wild && one_in(2) ? random_between(0, MAX_FIVES) : usual_scale;
	int length = is_wild && one_in(2) ? random_between(1, 308 + scale) : random_between(1, 20);
	char *digits = arena_zeroed(length + 2);

	if (is_wild && one_in(4))
		return (Row){.is_float = true, .real = random_double(LOWEST_BIT, OVERFLOW_BIT - 1)};
	digits[0] = one_in(2) ? '-' : '0';
	for (int i = 1; i <= length; i++)
		digits[i] = (char) ('0' + (one_in(4) ? 0 : random_between(0, 9)));
	return decimal_row(digits, scale);
}

static void
rational_of(mpq_t result, const Row *row)
{
	if (row->is_float)
	{
		mpq_set_d(result, row->real);
		return;
	}
	mpq_set_z(result, BIG_VIEW(&row->decimal.coefficient));
	mpz_ui_pow_ui(mpq_denref(result), 10, row->decimal.scale);
	mpq_canonicalize(result);
}

static State *
state_of(const StateKind *kind, const Row *rows, int count)
{
	State *state = arena_zeroed(kind->size);
	State *floats = arena_zeroed(kind->size);

	for (const Row *row = rows; row < rows + count; row++)
		assert_int_equal(row->is_float
							 ? kind->extends->add(floats, &(Input){.real = row->real}, &arena)
							 : kind->add(state, &(Input){.pointer = &row->decimal}, &arena),
						 STATUS_SUCCESS);
	assert_int_equal(state_merge(kind, state, floats, &arena), STATUS_SUCCESS);
	return state;
}

/* The mean of (x - centre)^degree */
static void
moment(mpq_t result, const Row *rows, int count, const mpq_t centre, int degree)
{
	RATIONAL(term);

	mpq_set_ui(result, 0, 1);
	for (int i = 0; i < count; i++)
	{
		rational_of(term, &rows[i]);
		mpq_sub(term, term, centre);
		mpz_pow_ui(mpq_numref(term), mpq_numref(term), degree);
		mpz_pow_ui(mpq_denref(term), mpq_denref(term), degree);
		mpq_add(result, result, term);
	}
	mpq_set_ui(term, count, 1);
	mpq_div(result, result, term);
}

static void
assert_statistic(const StateKind *kind, const State *state, const Statistic *statistic,
				 const mpq_t expected)
{
	for (int i = 0; i < FORMAT_COUNT && state_holds(kind, statistic); i++)
		assert_outcome(state_finish(state, statistic, formats[i]),
					   rational_round(expected, formats[i]), "%s of a %s state", statistic->name,
					   kind->name);
}

static void
assert_statistics(const StateKind *kind, const State *state, const Row *rows, int count)
{
	RATIONAL(mean);
	RATIONAL(variance);
	RATIONAL(higher);
	RATIONAL(value);

	moment(mean, rows, count, value, 1);
	assert_statistic(kind, state, &avg_statistic, mean);
	mpq_set_ui(value, count, 1);
	mpq_mul(value, value, mean);
	assert_statistic(kind, state, &sum_statistic, value);

	moment(variance, rows, count, mean, 2);
	assert_statistic(kind, state, &var_pop_statistic, variance);
	mpq_set(value, variance);
	rational_root(value);
	assert_statistic(kind, state, &stddev_pop_statistic, value);
	if (mpq_sgn(variance) == 0)
		return;

	moment(higher, rows, count, mean, 3);
	mpq_abs(value, higher);
	mpq_mul(value, value, higher);
	for (int i = 0; i < 3; i++)
		mpq_div(value, value, variance);
	rational_root(value);
	assert_statistic(kind, state, &skewness_pop_statistic, value);

	moment(higher, rows, count, mean, 4);
	mpq_div(higher, higher, variance);
	mpq_div(higher, higher, variance);
	mpq_set_ui(value, 3, 1);
	mpq_sub(value, higher, value);
	assert_statistic(kind, state, &kurtosis_pop_statistic, value);
}

static int
draw_rows(Row *rows)
{
	int count = random_between(2, MOST_ROWS);
	int scale = random_between(0, 6);
	bool is_wild = one_in(2);

	for (int i = 0; i < count; i++)
		rows[i] = random_row(scale, is_wild);
	return count;
}

TEST(statistics_are_exact)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		const StateKind *kind = kinds[round % lengthof(kinds)];
		Row rows[MOST_ROWS];
		int count = draw_rows(rows);
		const State *state = state_of(kind, rows, count);

		assert_statistics(kind, state, rows, count);
		assert_statistics(kind, transmit(kind, state), rows, count);
		assert_bytes(parse_text(stored_to_text(kind, state, &arena)), encode(kind, state));
	}
}

/* Rows that have left leave no trace of their scale. */
TEST(same_rows_give_same_bytes)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		const StateKind *kind = kinds[round % lengthof(kinds)];
		Row rows[MOST_ROWS];
		int count = draw_rows(rows);
		int cut = random_between(1, count - 1);
		State *head = state_of(kind, rows, cut);
		State *whole = state_of(kind, rows + cut, count - cut);

		assert_int_equal(state_merge(kind, whole, transmit(kind, head), &arena), STATUS_SUCCESS);
		assert_bytes(encode(kind, whole), encode(kind, state_of(kind, rows, count)));
		for (int i = cut; i < count; i++)
			if (rows[i].is_float || one_in(2))
				kind->stored->subtract(kind, whole, state_of(kind, &rows[i], 1), &arena);
			else
				assert_true(kind->remove(whole, &(Input){.pointer = &rows[i].decimal}, &arena));
		assert_null(kind->stored->contradiction(kind, whole));
		assert_bytes(encode(kind, whole), encode(kind, head));
	}
}

/* Copies change no mean, and these make the widest totals that a formula has to hold. */
TEST(widest_totals)
{
	const StateKind *kind = &decimal_moments_kind;
	Row rows[] = {{.is_float = true, .real = DBL_MAX},
				  {.is_float = true, .real = -DBL_TRUE_MIN},
				  decimal_row("1", MAX_FIVES),
				  {.is_float = true, .real = -0x1p1020}};
	State *few = state_of(kind, rows, lengthof(rows));
	State *many = transmit(kind, few);

	assert_statistics(kind, few, rows, lengthof(rows));
	for (int i = 0; i < 60; i++)
		assert_int_equal(state_merge(kind, many, transmit(kind, many), &arena), STATUS_SUCCESS);
	finish_all(kind, many);
	assert_outcome(state_finish(many, &skewness_pop_statistic, &float8_format),
				   state_finish(few, &skewness_pop_statistic, &float8_format), "skewness");
	assert_bytes(parse_text(stored_to_text(kind, many, &arena)), encode(kind, many));
}

TEST(range_is_that_of_the_value)
{
	static const struct
	{
		const char *leading;
		int zeros;
		int scale;
		Status status;
	} cases[] = {
		{"1", 0, 400, STATUS_SUCCESS},
		{"1", 0, 401, STATUS_OUT_OF_RANGE},
		{"2", 0, 401, STATUS_OUT_OF_RANGE},
		{"5", 0, 401, STATUS_OUT_OF_RANGE},
		{"1", 9000, 9400, STATUS_SUCCESS},
		{"0", 0, DECIMAL_MAX_SCALE, STATUS_SUCCESS},
		{"-17976931348623157", 292 + 400, 400, STATUS_SUCCESS},
		{"-17976931348623158", 292 + 400, 400, STATUS_OUT_OF_RANGE},
		{"1", 100000, 0, STATUS_OUT_OF_RANGE},
	};

	for (size_t i = 0; i < lengthof(cases); i++)
	{
		size_t length = strlen(cases[i].leading);
		char *digits = memcpy(arena_zeroed(length + cases[i].zeros + 1), cases[i].leading, length);
		Row row;

		memset(digits + length, '0', cases[i].zeros);
		row = decimal_row(digits, cases[i].scale);
		assert_int_equal(decimal_moments_kind.add(arena_zeroed(decimal_moments_kind.size),
												  &(Input){.pointer = &row.decimal}, &arena),
						 cases[i].status);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(statistics_are_exact),
		CASE(same_rows_give_same_bytes),
		CASE(widest_totals),
		CASE(range_is_that_of_the_value),
	};

	return RUN_TESTS(tests);
}
