/* Every statistic of doubles is the exact one, however the rows reached their state. */
#include "oracle.h"

#include "common/core/kinds.h"
#include "core/kernel/kernel.h"
#include "core/kind/extremes.h"
#include "core/kind/norm.h"
#include "core/kind/sums.h"

#define ROUNDS 200

static void
check_every_subject(Rows rows)
{
	for (size_t i = 0; i < subject_count; i++)
		assert_every_route(&subjects[i], rows);
}

TEST(hard_data)
{
	check_every_subject(rows_create(0));
	for (int round = 0; round < ROUNDS; round++)
		check_every_subject(rows_random(round % 3 == 0));
}

TEST(every_two_rows_of_special_values)
{
	static const double values[] = {NAN, INFINITY, -INFINITY, 0.0, -0.0, 1, -2};
	const int n = lengthof(values);
	Rows rows = rows_create(2);

	for (int choice = 0; choice < n * n * n * n; choice++)
	{
		for (int cell = 0, rest = choice; cell < 4; cell++, rest /= n)
			rows.columns[cell / 2][cell % 2] = values[rest % n];
		for (const Subject *subject = subjects; subject < subjects + subject_count; subject++)
			if (subject->ncolumns == 2 || choice < n * n)
				assert_statistics(subject, build_by_row(subject, rows_for(subject, rows)),
								  rows_for(subject, rows), "of special values");
	}
}

TEST(blocks_of_negative_zeros)
{
	Rows rows = rows_create(2 * BLOCK_WORTHWHILE);

	for (int i = 1; i < rows.count; i++)
		rows.columns[0][i] = rows.columns[1][i] = -0.0;
	check_every_subject(rows_slice(rows, 1, rows.count));
	check_every_subject(rows);
}

static bool
has_inverse(const Subject *subject)
{
	return subject->kind != &extremes_kind && subject->parameter != INFINITY;
}

TEST(removal_equals_recomputation)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows earlier = rows_random(true);
		Rows later = one_in(10) ? rows_create(0) : rows_random(round % 3 == 0);

		for (const Subject *subject = subjects; subject < subjects + subject_count; subject++)
		{
			Rows leaving = rows_for(subject, earlier);
			Rows staying = rows_for(subject, later);
			State *state = routes[round % ROUTE_COUNT].build(subject, leaving);

			add_rows(subject, state, staying);
			rows_shuffle(leaving);
			assert_int_equal(remove_rows(subject, state, leaving), has_inverse(subject));
			if (!has_inverse(subject))
				continue;
			assert_statistics(subject, state, staying, "after removal");

			/* An emptied norm remembers the p that its first row fixed. */
			if (staying.count > 0 || subject->kind != &norm_kind)
				assert_bytes(encode(subject->kind, state),
							 encode(subject->kind, build_by_row(subject, staying)));
		}
	}
}

/* The state of 2^bits - 1 copies of the rows, by doubling and adding one */
static State *
build_copies(const Subject *subject, Rows rows, int bits)
{
	State *state = build_by_row(subject, rows);

	for (int i = 1; i < bits; i++)
	{
		assert_int_equal(state_merge(subject->kind, state, transmit(subject->kind, state), &arena),
						 STATUS_SUCCESS);
		add_rows(subject, state, rows);
	}
	assert_int_equal(state->count, ((UINT64_C(1) << bits) - 1) * rows.count);
	return transmit(subject->kind, state);
}

/* Copies change none of these, and make the widest totals that a formula has to hold. */
TEST(statistics_of_very_many_rows)
{
	static const Statistic *const unchanged[] = {
		&avg_statistic,
		&var_pop_statistic,
		&stddev_pop_statistic,
		&corr_statistic,
		&covar_pop_statistic,
		&regr_slope_statistic,
		&regr_r2_statistic,
		&regr_intercept_statistic,
		&weighted_avg_statistic,
		&skewness_pop_statistic,
		&kurtosis_pop_statistic,
		&cosine_similarity_statistic,
		&weighted_var_pop_statistic,
		&weighted_stddev_pop_statistic,
		&harmonic_mean_statistic,
	};
	double y[] = {DBL_MAX, -DBL_TRUE_MIN, 0.1, DBL_MAX};
	double x[] = {-DBL_MAX, DBL_TRUE_MIN, -DBL_MAX, -0x1p1000};

	for (int round = 0; round < 12; round++)
	{
		Rows drawn = round == 0 ? (Rows){lengthof(x), {y, x}} : rows_random(false);

		for (const Subject *subject = subjects; subject < subjects + subject_count; subject++)
		{
			Rows rows = rows_for(subject, rows_slice(drawn, 0, MIN(drawn.count, 4)));
			const State *few = build_by_row(subject, rows);
			const State *many = build_copies(subject, rows, round % 2 == 0 ? 61 : 34);

			assert_statistics(subject, few, rows, "by row");
			finish_all(subject->kind, many);
			for (size_t i = 0; i < lengthof(unchanged); i++)
				if (state_holds(subject->kind, unchanged[i]))
					assert_outcome(state_finish(many, unchanged[i], &float8_format),
								   state_finish(few, unchanged[i], &float8_format), "%s of copies",
								   unchanged[i]->name);
		}
	}
}

TEST(count_stops_at_its_limit)
{
	double values[] = {DBL_MAX, -DBL_MAX, -INFINITY, NAN};
	Rows more = rows_create(BLOCK_CAPACITY);
	const double *columns[] = {more.columns[0], more.columns[1]};

	for (const Subject *subject = subjects; subject < subjects + subject_count; subject++)
		for (size_t i = 0; i < lengthof(values); i++)
		{
			const StateKind *kind = subject->kind;
			Rows one = rows_for(subject, (Rows){1, {&values[i], &values[i]}});
			const Input row[MAX_INPUTS] = {{.real = one.columns[0][0]},
										   {.real = one.columns[1][0]}};
			State *state = build_copies(subject, one, 63);

			assert_int_equal(kind->add(state, row, &arena), STATUS_TOO_MANY_ROWS);
			assert_int_equal(
				state_add_columns(kind, state, columns, subject->ncolumns, more.count, &arena),
				STATUS_TOO_MANY_ROWS);
			assert_int_equal(state_merge(kind, state, build_by_row(subject, more), &arena),
							 STATUS_TOO_MANY_ROWS);
			assert_int_equal(state->count, INT64_MAX);
		}
}

TEST(parameters_must_agree)
{
	static const struct
	{
		Subject subject;
		double other;
		Status status;
	} cases[] = {
		{{&norm_kind, 1, 1}, 2, STATUS_P_DIFFERS},
		{{&norm_kind, 1, 2.5}, 3, STATUS_P_DIFFERS},
		{{&extremes_kind, 1, NAN_OMIT}, NAN_LARGEST, STATUS_POLICY_DIFFERS},
	};

	/* Also when every row was skipped */
	for (int count = 0; count <= 1; count++)
		for (size_t i = 0; i < lengthof(cases); i++)
		{
			const StateKind *kind = cases[i].subject.kind;
			State *state = build_by_row(&cases[i].subject, rows_create(count));
			State *other = build_by_row(&(Subject){kind, 1, cases[i].other}, rows_create(count));

			assert_int_equal(kind->set_parameter(state, cases[i].other), cases[i].status);
			assert_int_equal(state_merge(kind, state, transmit(kind, other), &arena),
							 cases[i].status);
		}
}

/* Long enough for a block.  -0 is no negative value; the other tests have it. */
TEST(negatives_are_refused)
{
	static const struct
	{
		Subject subject;
		Status status;
	} cases[] = {
		{{&weighted_stats_kind, 2, 0}, STATUS_NEGATIVE_WEIGHT},
		{{&geometric_kind, 1, 0}, STATUS_NEGATIVE_VALUE},
		{{&harmonic_kind, 1, 0}, STATUS_NEGATIVE_VALUE},
	};
	static const double negatives[] = {-1, -DBL_TRUE_MIN, -INFINITY};
	Rows rows = rows_create(2 * BLOCK_WORTHWHILE);
	const double *columns[] = {rows.columns[0], rows.columns[0]};

	for (size_t i = 0; i < lengthof(cases); i++)
		for (size_t j = 0; j < lengthof(negatives); j++)
		{
			const Subject *subject = &cases[i].subject;

			rows.columns[0][rows.count - 1] = negatives[j];
			assert_int_equal(state_add_columns(subject->kind, arena_zeroed(subject->kind->size),
											   columns, subject->ncolumns, rows.count, &arena),
							 cases[i].status);
		}
}

/* Fourth powers of the largest and the least double lie 8,392 bits apart. */
TEST(ends_of_the_exponent_range)
{
	static const double ends[] = {DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, -DBL_TRUE_MIN, DBL_MIN, 1};

	for (int round = 0; round < ROUNDS / 4; round++)
	{
		Rows rows = rows_create(one_in(4) ? 2 * BLOCK_WORTHWHILE : random_between(3, 6));
		int first = random_between(0, lengthof(ends) - 2);
		int last = random_between(first + 1, lengthof(ends) - 1);

		for (int cell = 0; cell < MAX_INPUTS * rows.count; cell++)
			rows.columns[cell % 2][cell / 2] = ends[random_between(first, last)];
		assert_every_route(&(Subject){&moments_kind, 1, 0}, rows);
		assert_every_route(&(Subject){&weighted_stats_kind, 2, 0}, rows);
		assert_every_route(&(Subject){&pair_kind, 2, 0}, rows);
		assert_every_route(&(Subject){&geometric_kind, 1, 0}, rows);
	}
}

/* Integers that are doubles too must give the totals of a pair, on either side. */
TEST(integer_pair_is_a_pair)
{
	static const StateKind *const kinds[] = {&integer_pair_kind, &integer_y_pair_kind,
											 &integers_pair_kind};
	const Subject *pair = &(Subject){&pair_kind, 2, 0};

	for (int round = 0; round < 3 * ROUNDS; round++)
	{
		const Subject *subject = &(Subject){kinds[round % lengthof(kinds)], 2, 0};
		Rows rows = rows_random(true);
		Rows inputs = rows;
		int staying = random_between(0, rows.count);
		State *state;

		for (int column = 0; column < MAX_INPUTS; column++)
		{
			if (!input_is_integer(subject->kind, column))
				continue;
			inputs.columns[column] = rows_create(rows.count).columns[column];
			for (int i = 0; i < rows.count; i++)
			{
				int64_t x = (int64_t) (random_limb() >> 11 << 11) >> random_between(0, 63);

				rows.columns[column][i] = (double) x;
				inputs.columns[column][i] = bits_to_double((uint64_t) x);
			}
		}
		state = transmit(subject->kind, routes[round % ROUTE_COUNT].build(subject, inputs));
		assert_true(remove_rows(subject, state, rows_slice(inputs, staying, rows.count)));
		assert_statistics(pair, state, rows_slice(rows, 0, staying), "with integers");
	}
}

/* These do not change when x is shifted, here to where doubles are 256 to 2,048 apart. */
TEST(integer_pair_keeps_every_bit)
{
	static const Statistic *const unchanged[] = {&regr_slope_statistic, &regr_sxx_statistic,
												 &corr_statistic, &covar_samp_statistic};
	static const int64_t origins[] = {INT64_MIN, 1760000000000000000, INT64_MAX - 1000};

	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = rows_random(false);
		Rows shifted = {rows.count, {rows.columns[0], rows_create(rows.count).columns[1]}};
		const State *near;
		const State *far;

		for (int i = 0; i < rows.count; i++)
		{
			int x = random_between(0, 1000);

			rows.columns[1][i] = x;
			shifted.columns[1][i] = bits_to_double(origins[round % lengthof(origins)] + x);
		}
		near = build_by_row(&(Subject){&pair_kind, 2, 0}, rows);
		far = build_by_row(&(Subject){&integer_pair_kind, 2, 0}, shifted);
		for (size_t i = 0; i < lengthof(unchanged); i++)
			assert_outcome(state_finish(far, unchanged[i], &float8_format),
						   state_finish(near, unchanged[i], &float8_format), "%s",
						   unchanged[i]->name);
	}
}

TEST(shortcut_adds_a_row_or_nothing)
{
	const Subject *subject = &(Subject){&sum_kind, 1, 0};
	int taken = 0;

	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = rows_random(true);
		State *state = arena_zeroed(sum_kind.size);

		for (int i = 0; i < rows.count; i++)
		{
			if (sum_try_add(state, rows.columns[0][i]))
				taken++;
			else
				add_rows(subject, state, rows_slice(rows, i, i + 1));
		}
		assert_statistics(subject, state, rows, "by the shortcut");
	}
	assert_true(taken > 0);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(hard_data),
		CASE(every_two_rows_of_special_values),
		CASE(blocks_of_negative_zeros),
		CASE(removal_equals_recomputation),
		CASE(statistics_of_very_many_rows),
		CASE(count_stops_at_its_limit),
		CASE(parameters_must_agree),
		CASE(negatives_are_refused),
		CASE(ends_of_the_exponent_range),
		CASE(integer_pair_is_a_pair),
		CASE(integer_pair_keeps_every_bit),
		CASE(shortcut_adds_a_row_or_nothing),
	};

	return RUN_TESTS(tests);
}
