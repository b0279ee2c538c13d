/* The geometric and the harmonic mean, where they are nearest to a rounding tie. */
#include "oracle.h"

#define ROUNDS 300

static const Subject geometric = {&geometric_kind, 1, 0};
static const Subject harmonic = {&harmonic_kind, 1, 0};

TEST(geometric_mean_of_hard_data)
{
	for (int round = 0; round < ROUNDS; round++)
		assert_every_route(&geometric, rows_random(round % 3 == 0));
}

/* Both means of two neighbouring doubles, taken equally often, lie just below their midpoint. */
TEST(means_of_neighbours)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		double lower = fabs(random_double(LOWEST_BIT + 10, OVERFLOW_BIT - 2));
		Rows rows = rows_create(2 * random_between(1, 40));

		for (int i = 0; i < rows.count; i++)
			rows.columns[0][i] = i % 2 == 0 ? lower : nextafter(lower, INFINITY);
		assert_outcome(
			state_finish(build_by_row(&geometric, rows), &geometric_mean_statistic, &float8_format),
			outcome_value(lower), "geometric mean beside %a", lower);
		assert_outcome(
			state_finish(build_by_row(&harmonic, rows), &harmonic_mean_statistic, &float8_format),
			outcome_value(lower), "harmonic mean beside %a", lower);
	}
}

/* With k ulps between them the geometric mean falls short of a tie by about k^2 / 2^55 ulps. */
TEST(geometric_mean_near_ties)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = rows_create(random_between(2, 8));
		double first = fabs(random_double(-1000, 1000));

		for (int i = 0; i < rows.count; i++)
			rows.columns[0][i] =
				bits_to_double(double_to_bits(first) + (random_bits() >> random_between(34, 63)));
		assert_every_route(&geometric, rows);
	}
}

TEST(means_of_a_constant)
{
	static const double constants[] = {49,			 0.1,	  DBL_MAX,
									   DBL_TRUE_MIN, DBL_MIN, 0x1.fffffffffffffp0};

	for (size_t i = 0; i < lengthof(constants); i++)
	{
		Rows row = {1, {(double[]){constants[i]}, (double[]){0}}};
		State *product = build_by_row(&geometric, row);
		State *reciprocals = build_by_row(&harmonic, row);

		for (int doublings = 0; doublings < 40; doublings++)
		{
			assert_outcome(state_finish(product, &geometric_mean_statistic, &float8_format),
						   outcome_value(constants[i]), "geometric, %d doublings", doublings);
			assert_outcome(state_finish(reciprocals, &harmonic_mean_statistic, &float8_format),
						   outcome_value(constants[i]), "harmonic, %d doublings", doublings);
			state_merge(&geometric_kind, product, transmit(&geometric_kind, product), &arena);
			state_merge(&harmonic_kind, reciprocals, transmit(&harmonic_kind, reciprocals), &arena);
			add_rows(&geometric, product, row);
		}
	}
}

TEST(damaged_geometric_states)
{
	for (int round = 0; round < ROUNDS / 5; round++)
		assert_survives_damage(&geometric_kind,
							   build_by_row(&geometric, rows_for(&geometric, rows_random(true))));
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(geometric_mean_of_hard_data), CASE(means_of_neighbours),
		CASE(geometric_mean_near_ties),	   CASE(means_of_a_constant),
		CASE(damaged_geometric_states),
	};

	return RUN_TESTS(tests);
}
