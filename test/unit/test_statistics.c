/* Every statistic of doubles is the exact one, however the rows reached their state. */
#include "oracle.h"

#include "core/kernel.h"
#include "core/sums.h"

#define ROUNDS 300

static void
check_every_route(Rows rows)
{
	for (size_t s = 0; s < subject_count; s++)
		for (int route = 0; route < ROUTE_COUNT; route++)
		{
			rows_shuffle(rows);
			assert_statistics(&subjects[s], routes[route].build(&subjects[s], rows), rows,
							  routes[route].name);
		}
}

TEST(hard_data)
{
	check_every_route(rows_create(0));
	for (int round = 0; round < ROUNDS; round++)
		check_every_route(rows_random(round % 3 == 0));
}

TEST(nothing_but_negative_zeros)
{
	Rows rows = rows_create(2 * BLOCK_WORTHWHILE);

	for (int i = 1; i < rows.count; i++)
		rows.columns[0][i] = rows.columns[1][i] = -0.0;
	check_every_route(rows_slice(rows, 1, rows.count));
	check_every_route(rows);
}

TEST(removal_equals_recomputation)
{
	for (size_t s = 0; s < subject_count; s++)
	{
		const Subject *subject = &subjects[s];

		for (int round = 0; round < ROUNDS && subject->kind->remove != NULL; round++)
		{
			Rows leaving = rows_random(true);
			Rows staying = rows_random(round % 3 == 0);
			State *state = routes[round % ROUTE_COUNT].build(subject, leaving);

			if (one_in(10))
				staying.count = 0;
			add_rows(subject, state, staying);
			rows_shuffle(leaving);
			assert_true(remove_rows(subject, state, leaving));
			assert_statistics(subject, state, staying, "after removal");
			assert_bytes(encode(subject->kind, state),
						 encode(subject->kind, build_by_row(subject, staying)));
		}
	}
}

/* The state of 2^63 - 1 copies of a value, by doubling and adding one */
static State *
build_fullest(const Subject *subject, double value)
{
	Rows row = {1, {&value, &value}};
	State *state = build_by_row(subject, row);

	for (int bits = 2; bits <= 63; bits++)
	{
		assert_int_equal(state_merge(subject->kind, state, transmit(subject->kind, state), &arena),
						 STATUS_SUCCESS);
		add_rows(subject, state, row);
		assert_int_equal(state->count, (UINT64_C(1) << bits) - 1);
		assert_outcome(state_finish(state, &avg_statistic, &float8_format), outcome_value(value),
					   "mean of 2^%d - 1 rows", bits);
	}
	return transmit(subject->kind, state);
}

TEST(counts_up_to_the_limit)
{
	static const double values[] = {0.1, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, -INFINITY};
	static const Subject subject = {&sum_kind, 1};
	Rows more = rows_create(BLOCK_CAPACITY);
	const double *columns[] = {more.columns[0]};
	const Input row[MAX_INPUTS] = {{.real = 1}};

	for (size_t i = 0; i < lengthof(values); i++)
	{
		State *state = build_fullest(&subject, values[i]);
		Bytes before = encode(&sum_kind, state);

		assert_int_equal(sum_kind.add(state, row, &arena), STATUS_TOO_MANY_ROWS);
		assert_int_equal(state_add_columns(&sum_kind, state, columns, 1, more.count, &arena),
						 STATUS_TOO_MANY_ROWS);
		assert_int_equal(state_merge(&sum_kind, state, build_by_row(&subject, more), &arena),
						 STATUS_TOO_MANY_ROWS);
		assert_bytes(encode(&sum_kind, state), before);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(hard_data),
		CASE(nothing_but_negative_zeros),
		CASE(removal_equals_recomputation),
		CASE(counts_up_to_the_limit),
	};

	return RUN_TESTS(tests);
}
