/* No floating-point mode changes a state or a result. */
#include "oracle.h"

#include "common/float_modes.h"
#include "core/kind/product.h"
#include "core/kind/sums.h"
#include "core/number/float_mode.h"

#define ROUNDS 60

static void
enter_mode(int round)
{
	set_float_mode(1 + round % (MODE_COUNT - 1));
}

TEST(modes_are_recognised)
{
	for (FloatMode mode = 0; mode < MODE_COUNT; mode++)
	{
		bool exists = set_float_mode(mode);
		bool nearest = rounds_to_nearest();
		bool is_default = float_mode_is_default();

		set_float_mode(MODE_DEFAULT);
		if (!exists)
			print_message("Skipped: this processor has no mode %d\n", (int) mode);
		assert_int_equal(nearest, mode == MODE_DEFAULT || mode == MODE_FLUSH_TO_ZERO);
		assert_int_equal(is_default, mode == MODE_DEFAULT || !exists);
	}
}

TEST(states_in_every_mode)
{
	for (int round = 0; round < ROUNDS; round++)
		for (const Subject *subject = subjects; subject < subjects + subject_count; subject++)
		{
			Rows rows = rows_for(subject, rows_random(one_in(3)));
			const State *state;

			enter_mode(round);
			state = routes[random_between(0, ROUTE_COUNT - 1)].build(subject, rows);
			set_float_mode(MODE_DEFAULT);
			assert_statistics(subject, state, rows, "in another mode");
		}
}

TEST(subnormals_by_hand)
{
	static const struct
	{
		Subject subject;
		const Statistic *statistic;
		double rows[2][MAX_INPUTS];
		double result;
	} cases[] = {
		{{&dot_kind, 2, 0}, &dot_statistic, {{INFINITY, -0x1p-1074}, {1, 1}}, -INFINITY},
		{{&sum_kind, 1, 0}, &avg_statistic, {{0x3p-1074}, {0x4p-1074}}, 0x4p-1074},
		{{&product_kind, 1, 0}, &product_statistic, {{0x5p-1074}, {0.5}}, 0x2p-1074},
	};

	for (size_t i = 0; i < lengthof(cases) * (MODE_COUNT - 1); i++)
	{
		const __typeof__(cases[0]) *edge = &cases[i / (MODE_COUNT - 1)];
		Rows rows = rows_create(2);
		Outcome outcome;

		for (int cell = 0; cell < 2 * MAX_INPUTS; cell++)
			rows.columns[cell % 2][cell / 2] = edge->rows[cell / 2][cell % 2];
		enter_mode((int) i);
		outcome = state_finish(build_by_row(&edge->subject, rows), edge->statistic, &float8_format);
		set_float_mode(MODE_DEFAULT);
		assert_outcome(outcome, outcome_value(edge->result), "%s", edge->statistic->name);
	}
}

TEST(reals_both_ways)
{
	for (int round = 0; round < 100 * ROUNDS; round++)
	{
		volatile float real = (float) random_double(-152, one_in(2) ? -120 : 126);
		volatile double expected = real;
		volatile double wide;
		volatile float narrow;

		enter_mode(round);
		wide = widen_real(real);
		narrow = narrow_to_real(wide);
		set_float_mode(MODE_DEFAULT);
		assert_int_equal(double_to_bits(wide), double_to_bits(expected));
		assert_int_equal(double_to_bits(narrow), double_to_bits(expected));
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(modes_are_recognised),
		CASE(states_in_every_mode),
		CASE(subnormals_by_hand),
		CASE(reals_both_ways),
	};

	return RUN_TESTS(tests);
}
