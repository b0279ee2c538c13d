/* Percentiles and series meet their definitions, however rows come and go. */
#include "exact.h"
#include "oracle.h"

#include "common/float_modes.h"
#include "core/kind/percentile.h"
#include "core/kind/series.h"

#define ROUNDS 200
#define NFRACTIONS 6

static const Subject percentiles = {&percentile_kind, 1, 0};
static const Subject ends = {&series_ends_kind, 2, 0};
static const Subject series[] = {{&series_kind, 2, METHOD_UNSET},
								 {&series_kind, 2, METHOD_LINEAR},
								 {&series_kind, 2, METHOD_LOCF}};

typedef struct Reading
{
	int64_t time;
	double value;
} Reading;

static int
compare_readings(const void *left, const void *right)
{
	const Reading *a = left;
	const Reading *b = right;

	if (a->time != b->time)
		return a->time < b->time ? -1 : 1;
	if (isnan(a->value) || isnan(b->value))
		return (isnan(a->value) != 0) - (isnan(b->value) != 0);
	if (a->value != b->value)
		return a->value < b->value ? -1 : 1;
	return (signbit(b->value) != 0) - (signbit(a->value) != 0);
}

static Reading *
sorted_readings(Rows rows, bool timed)
{
	Reading *readings = arena_zeroed(rows.count * sizeof(Reading));

	for (int i = 0; i < rows.count; i++)
		readings[i] = (Reading){timed ? (int64_t) double_to_bits(rows.columns[1][i]) : 0,
								isnan(rows.columns[0][i]) ? CANONICAL_NAN : rows.columns[0][i]};
	qsort(readings, rows.count, sizeof(Reading), compare_readings);
	return readings;
}

/* The times are all the same, or often so, or apart by up to the whole range of an integer. */
static Rows
random_series(void)
{
	Rows rows = rows_random(one_in(3));
	int bits = (int[]){0, 2, 30, 64}[random_between(0, 3)];

	for (int i = 0; i < rows.count; i++)
	{
		int64_t time = bits > 0 ? (int64_t) random_bits() >> (LIMB_BITS - bits) : 7;

		rows.columns[1][i] = bits_to_double(time == INT64_MIN || time == INT64_MAX ? 0 : time);
	}
	return rows;
}

static Outcome
define_percentile(const Reading *sorted, int count, DecimalFraction fraction)
{
	double low;
	double high;
	long place;
	RATIONAL(position);
	RATIONAL(result);
	RATIONAL(term);

	mpz_set_ui(mpq_numref(position), fraction.digits);
	mpz_mul_ui(mpq_numref(position), mpq_numref(position), count - 1);
	mpz_ui_pow_ui(mpq_denref(position), 10, fraction.scale);
	mpz_tdiv_qr(mpq_numref(term), mpq_numref(position), mpq_numref(position), mpq_denref(position));
	mpq_canonicalize(position);
	place = mpz_get_si(mpq_numref(term));
	low = sorted[place].value;
	high = sorted[place + (mpq_sgn(position) != 0)].value;
	if (!isfinite(low) || !isfinite(high))
		return outcome_value(isnan(low + high) ? CANONICAL_NAN : low + high);

	mpq_set_d(term, low);
	mpq_set_d(result, high);
	mpq_sub(result, result, term);
	mpq_mul(result, result, position);
	mpq_add(result, result, term);
	return rational_round(result, &float8_format);
}

static DecimalFraction
random_fraction(void)
{
	int length = random_between(0, 17);
	uint64_t limit = 1;

	for (int i = 0; i < length; i++)
		limit *= 10;
	return (DecimalFraction){random_bits() % (limit + 1),
							 length + (one_in(6) ? random_between(0, 323) : 0)};
}

/* The first question selects, and the second sorts. */
static void
assert_percentiles(const State *state, Rows rows)
{
	const Reading *sorted = sorted_readings(rows, false);
	DecimalFraction fractions[NFRACTIONS];
	double results[NFRACTIONS];
	int count = one_in(3) ? 0 : random_between(1, NFRACTIONS);

	assert_int_equal(state->count, rows.count);
	for (int i = 0; i < count; i++)
		fractions[i] = random_fraction();
	set_float_mode(random_between(0, MODE_COUNT - 1));
	if (count > 0)
		find_percentiles(state, fractions, count, results, &arena);
	set_float_mode(MODE_DEFAULT);
	for (int i = 0; i < count; i++)
		assert_outcome(outcome_value(results[i]),
					   define_percentile(sorted, rows.count, fractions[i]), "%lue-%d of %d rows",
					   (unsigned long) fractions[i].digits, fractions[i].scale, rows.count);
	assert_outcome(state_finish(state, &median_statistic, &float8_format),
				   define_percentile(sorted, rows.count, (DecimalFraction){5, 1}),
				   "median of %d rows", rows.count);
}

static void
time_between(mpq_t microseconds, Reading earlier, Reading later)
{
	RATIONAL(start);

	mpq_set_si(microseconds, later.time, 1);
	mpq_set_si(start, earlier.time, 1);
	mpq_sub(microseconds, microseconds, start);
}

static void
add_step(mpq_t area, mpq_t delta, Reading earlier, Reading later, bool is_held)
{
	RATIONAL(from);
	RATIONAL(to);
	RATIONAL(term);
	RATIONAL(length);

	mpq_set_d(from, earlier.value);
	mpq_set_d(to, later.value);
	mpq_add(term, from, is_held ? from : to);
	rational_scale(term, -1);
	time_between(length, earlier, later);
	mpq_mul(term, term, length);
	mpq_add(area, area, term);

	mpq_sub(term, to, from);
	mpq_add(delta, delta, mpq_sgn(term) >= 0 ? term : to);
}

static Outcome
round_ratio(const mpq_t dividend, const mpq_t divisor)
{
	RATIONAL(ratio);

	if (mpq_sgn(divisor) == 0)
		return outcome_failure(STATUS_UNDEFINED);
	mpq_div(ratio, dividend, divisor);
	return rational_round(ratio, &float8_format);
}

static void
assert_series(const Subject *subject, const State *state, Rows rows)
{
	const Statistic *const statistics[] = {&integral_statistic, &time_weighted_avg_statistic,
										   &counter_delta_statistic};
	const Reading *sorted = sorted_readings(rows, true);
	bool is_finite = true;
	RATIONAL(area);
	RATIONAL(delta);
	RATIONAL(second);
	RATIONAL(span);

	for (int i = 0; i < rows.count; i++)
		is_finite &= isfinite(sorted[i].value) != 0;
	for (int i = 1; i < rows.count && is_finite; i++)
		add_step(area, delta, sorted[i - 1], sorted[i], subject->parameter == METHOD_LOCF);
	mpq_set_ui(second, 1000000, 1);
	time_between(span, sorted[0], sorted[rows.count - 1]);

	assert_int_equal(state->count, rows.count);
	for (size_t i = 0; i < lengthof(statistics); i++)
	{
		Outcome expected = i == 2 ? rational_round(delta, &float8_format)
								  : round_ratio(area, i == 0 ? second : span);
		Outcome actual;

		set_float_mode(random_between(0, MODE_COUNT - 1));
		actual = state_finish(state, statistics[i], &float8_format);
		set_float_mode(MODE_DEFAULT);
		assert_outcome(actual, is_finite ? expected : outcome_value(CANONICAL_NAN), "%s of %d rows",
					   statistics[i]->name, rows.count);
	}
}

static void
assert_results(const Subject *subject, const State *state, Rows rows)
{
	if (subject == &percentiles)
		assert_percentiles(state, rows);
	else if (subject == &ends)
	{
		const Reading *sorted = sorted_readings(rows, true);

		assert_outcome(state_finish(state, &first_statistic, &float8_format),
					   outcome_value(sorted[0].value), "first");
		assert_outcome(state_finish(state, &last_statistic, &float8_format),
					   outcome_value(sorted[rows.count - 1].value), "last");
	}
	else
		assert_series(subject, state, rows);
}

static void
put_in_order(Rows rows, bool timed, bool descending)
{
	const Reading *sorted = sorted_readings(rows, timed);

	for (int i = 0; i < rows.count; i++)
	{
		rows.columns[0][descending ? rows.count - 1 - i : i] = sorted[i].value;
		rows.columns[1][descending ? rows.count - 1 - i : i] = bits_to_double(sorted[i].time);
	}
}

TEST(every_route)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		const Subject *const chosen[] = {&percentiles, &ends, &series[round % lengthof(series)]};
		Rows rows = random_series();

		for (size_t i = 0; i < lengthof(chosen) * ROUTE_COUNT; i++)
		{
			const Subject *subject = chosen[i / ROUTE_COUNT];

			rows_shuffle(rows);
			assert_results(subject, routes[i % ROUTE_COUNT].build(subject, rows), rows);
		}
	}
}

/* As workers send them, when they share a table that is in order of time */
TEST(sorted_partials_stay_sorted)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = random_series();
		Rows halves[] = {rows_slice(rows, 0, rows.count / 2),
						 rows_slice(rows, rows.count / 2, rows.count)};
		State *state;

		put_in_order(halves[0], true, false);
		put_in_order(halves[1], true, false);
		state = build_by_row(series, halves[0]);
		assert_int_equal(state_merge(&series_kind, state, build_by_row(series, halves[1]), &arena),
						 STATUS_SUCCESS);
		assert_true(
			rows_are_sorted(kept_words(((Kept *) state)->rows, 0), TIMED_WIDTH, rows.count));
		assert_series(series, state, rows);
	}
}

/* Each end of the frame moves by a few rows or by many, through rows in any order. */
TEST(moving_frames)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		const Subject *subject = one_in(2) ? &percentiles : &series[round % lengthof(series)];
		Rows rows = random_series();
		int step = 1 + rows.count / (one_in(2) ? 3 : 20);
		State *state = build_by_row(subject, rows_slice(rows, 0, 0));

		if (one_in(2))
			put_in_order(rows, subject != &percentiles, one_in(2));
		for (int first = 0, end = 0; end < rows.count;)
		{
			int leaving = one_in(2) ? 0 : random_between(0, MIN(end - first, step));
			int coming = random_between(1, MIN(rows.count - end, step));

			assert_true(remove_rows(subject, state, rows_slice(rows, first, first + leaving)));
			add_rows(subject, state, rows_slice(rows, end, end + coming));
			first += leaving;
			end += coming;
			assert_results(subject, state, rows_slice(rows, first, end));
		}
	}
}

static int64_t steps_tallied;
static int64_t steps_held;

static void
count_steps(KeptRows *rows, int first, int end, int direction)
{
	steps_tallied += end - first - 1;
	steps_held += (int64_t) direction * (end - first - 1);
}

/* Whichever way time runs, and if rows of one time come in any order, and in a moving frame */
TEST(a_running_result_takes_a_few_steps_for_each_row)
{
	const int count = 20000;

	for (int variant = 0; variant < 4; variant++)
	{
		KeptRow *rows = arena_zeroed(count * sizeof(KeptRow));
		int frame = variant >= 2 ? 1000 : count;
		Kept kept = {0};

		steps_tallied = steps_held = 0;
		for (int i = 0; i < count; i++)
		{
			rows[i] = kept_row(random_double(-3, 3), (variant % 2 ? -i : i) / 50);
			if (i >= frame)
				assert_true(kept_remove(&kept, rows[i - frame], count_steps));
			assert_int_equal(kept_add(&kept, TIMED_WIDTH, rows[i], &arena), STATUS_SUCCESS);
			kept_order(&kept, count_steps);
		}
		assert_int_equal(steps_held, frame - 1);
		assert_in_range(steps_tallied, count - 1, 6 * count);
		assert_in_range(kept.rows->capacity, frame, 4 * frame);
	}
}

/* More rows than a tally gets at once: x = t has the area (n - 1)^2 / 2, and no reset. */
TEST(a_long_series_by_hand)
{
	const int64_t count = 1100001;
	State *state = arena_zeroed(series_kind.size);

	for (int64_t i = 0; i < count; i++)
		series_kind.add(state, (Input[]){{.real = (double) i}, {.integer = i * 1000000}}, &arena);
	assert_outcome(state_finish(state, &integral_statistic, &float8_format), outcome_value(6.05e11),
				   "integral");
	assert_outcome(state_finish(state, &counter_delta_statistic, &float8_format),
				   outcome_value(1100000), "delta");
}

TEST(a_row_that_was_never_added_stays)
{
	State *state = arena_zeroed(percentile_kind.size);

	assert_false(percentile_kind.remove(state, &(Input){.real = 1}, &arena));
	percentile_kind.add(state, &(Input){.real = 0.0}, &arena);
	assert_false(percentile_kind.remove(state, &(Input){.real = -0.0}, &arena));
	assert_false(percentile_kind.remove(state, &(Input){.real = 1}, &arena));
	assert_int_equal(state->count, 1);
}

/* The states only claim to be full, so any use of their rows would be an overflow. */
TEST(the_limit_comes_before_the_memory)
{
	const Subject *const chosen[] = {&percentiles, series};
	const int64_t limits[] = {134217600, 67108800};

	for (size_t i = 0; i < lengthof(chosen); i++)
	{
		const StateKind *kind = chosen[i]->kind;
		State *full = build_by_row(chosen[i], rows_create(1));
		State *other = build_by_row(chosen[i], rows_create(1));

		full->count = limits[i];
		arena_allocations = 0;
		assert_int_equal(kind->add(full, (Input[]){{0}, {0}}, &arena), STATUS_TOO_MANY_VALUES);
		assert_int_equal(state_merge(kind, other, full, &arena), STATUS_TOO_MANY_VALUES);
		assert_int_equal(arena_allocations, 0);
	}
}

TEST(partials_keep_their_parameters)
{
	const Fractions some[] = {{{0}, 1, (double[]){0.5}},
							  {{1, {1}}, 1, (double[]){0.5}},
							  {{1, {2}}, 2, (double[]){0.5, 0}},
							  {{1, {2}}, 2, (double[]){0.5, 1}},
							  {{2, {2, 1}}, 2, (double[]){0.5, 1}}};
	Rows rows = rows_create(3);

	for (size_t i = 0; i < lengthof(some) * lengthof(some); i++)
	{
		State *state = build_by_row(&percentiles, rows);
		State *other = build_by_row(&percentiles, rows_slice(rows, 0, (int) i % 3));

		percentile_set_fractions(state, &some[i / lengthof(some)], &arena);
		percentile_set_fractions(other, &some[i % lengthof(some)], &arena);
		assert_survives_damage(&percentile_kind, other);
		assert_int_equal(
			state_merge(&percentile_kind, state, transmit(&percentile_kind, other), &arena),
			i / lengthof(some) == i % lengthof(some) ? STATUS_SUCCESS : STATUS_FRACTIONS_DIFFER);
	}
	assert_int_equal(state_merge(&series_kind, build_by_row(&series[METHOD_LINEAR], rows),
								 transmit(&series_kind, build_by_row(&series[METHOD_LOCF], rows)),
								 &arena),
					 STATUS_METHOD_DIFFERS);
	assert_survives_damage(&series_kind, build_by_row(series, rows));
	assert_survives_damage(&series_ends_kind, build_by_row(&ends, rows));
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(every_route),
		CASE(sorted_partials_stay_sorted),
		CASE(moving_frames),
		CASE(a_running_result_takes_a_few_steps_for_each_row),
		CASE(a_long_series_by_hand),
		CASE(a_row_that_was_never_added_stays),
		CASE(the_limit_comes_before_the_memory),
		CASE(partials_keep_their_parameters),
	};

	return RUN_TESTS(tests);
}
