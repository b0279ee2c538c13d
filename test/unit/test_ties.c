/* Each statistic on a tie between two doubles, and just to either side of it. */
#include "oracle.h"

#include "core/kind/norm.h"
#include "core/kind/sums.h"

#define ROUNDS 30
#define MOST_ROWS 48

typedef struct Tie
{
	const Statistic *statistic;
	Subject subject;
	int count;
	double columns[MAX_INPUTS][MOST_ROWS];
} Tie;

/*
 * Appends to y until its squares, with the second of them taken as given, add
 * up to 4^power; then appends each row's negative, which makes both means zero.
 * The correlation is then the dot product over 2^power and the length of x.
 */
static Tie
normalized(Tie tie, int second, int power)
{
	double *y = tie.columns[PAIR_Y];
	UInt128 missing =
		((UInt128) 1 << 2 * power) - (UInt128) y[0] * (UInt128) y[0] - second * second;

	while (missing > 0)
	{
		double root = floor(sqrt((double) missing));

		while ((UInt128) root * (UInt128) root > missing)
			root = floor(nextafter(root, 0));
		missing -= (UInt128) root * (UInt128) root;
		y[tie.count++] = root;
	}
	for (int column = 0; column < MAX_INPUTS; column++)
		for (int i = 0; i < tie.count; i++)
			tie.columns[column][tie.count + i] = -tie.columns[column][i];
	tie.count *= 2;
	return tie;
}

static double
check_tie(Tie *tie, int exponent)
{
	Rows rows = {tie->count, {tie->columns[0], tie->columns[1]}};

	for (int column = 0; column < MAX_INPUTS; column++)
		for (int i = 0; i < rows.count; i++)
			rows.columns[column][i] = ldexp(rows.columns[column][i], exponent);
	assert_every_route(&tie->subject, rows);
	return state_finish(build_by_row(&tie->subject, rows), tie->statistic, &float8_format).value;
}

#define TIE_COUNT 22

/*
 * With a side of 0, both a + b and (u - e)^2 are odd numbers of 54 bits, and so
 * ties.  Each statistic here is one of them times a power of two.
 */
static void
check_side(double m, double u, int side, int exponent, double results[TIE_COUNT])
{
	const Subject stats = {&stats_kind, 1, 0};
	const Subject pair = {&pair_kind, 2, 0};
	double a = 2 * m * m;
	double b = 1 + side * DBL_EPSILON;
	double e = side * 0x1p-300;
	Tie ties[TIE_COUNT] = {
		{&sum_statistic, stats, 2, {{a, b}}},
		{&avg_statistic, stats, 2, {{a, b}}},
		{&var_pop_statistic, stats, 2, {{u, e}}},
		{&var_samp_statistic, stats, 2, {{u, e}}},
		{&stddev_pop_statistic, stats, 2, {{a, -b}}},
		{&stddev_samp_statistic, stats, 4, {{a, -b, -b, -b}}},
		{&covar_pop_statistic, pair, 2, {{a, -b}, {1, -1}}},
		{&covar_samp_statistic, pair, 2, {{a, -b}, {-1, 1}}},
		{&regr_avgx_statistic, pair, 2, {{0}, {a, b}}},
		{&regr_avgy_statistic, pair, 2, {{-a, -b}}},
		{&regr_sxx_statistic, pair, 2, {{0}, {u, e}}},
		{&regr_syy_statistic, pair, 2, {{u, e}}},
		{&regr_sxy_statistic, pair, 2, {{a, -b}, {1, -1}}},
		{&regr_slope_statistic, pair, 2, {{a, -b}, {1, -1}}},
		{&regr_intercept_statistic, pair, 2, {{a, b}, {3, -3}}},
		normalized((Tie){&corr_statistic, pair, 4, {{a, b}, {-1, -1, 1, 1}}}, 1, 54),
		normalized((Tie){&regr_r2_statistic, pair, 4, {{u, e}, {1, 1, 1, 1}}}, 0, 27),
		{&dot_statistic, {&dot_kind, 2, 0}, 2, {{u, e}, {u, 1}}},
		{&weighted_avg_statistic, {&weighted_kind, 2, 0}, 2, {{a, b}, {0.1, 0.1}}},
		{&complex_sum_statistic, {&complex_sum_kind, 2, 0}, 2, {{a, b}, {-b, -a}}},
		{&norm_statistic, {&norm_kind, 1, 1}, 2, {{a, -b}}},
		{&norm_statistic, {&norm_kind, 1, 2}, 3, {{a, 2 * m, b}}},
	};

	for (int i = 0; i < TIE_COUNT; i++)
		results[i] = check_tie(&ties[i], exponent);
}

TEST(on_and_beside_ties)
{
	/* Above this, a square has 54 bits. */
	const int middle = (int) ldexp(M_SQRT2, 26);

	for (int round = 0; round < ROUNDS; round++)
	{
		double m = random_between(1 << 26, middle - 1);
		double u = random_between(middle + 1, (1 << 27) - 1) | 1;
		int exponent = random_between(-400, 400);
		double results[3][TIE_COUNT];

		for (int side = -1; side <= 1; side++)
			check_side(m, u, side, exponent, results[side + 1]);

		/* So small a step changes a result only across a tie. */
		for (int i = 0; i < TIE_COUNT; i++)
			if (results[0][i] == results[2][i])
				fail_msg("case %d is no tie", i);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {CASE(on_and_beside_ties)};

	return RUN_TESTS(tests);
}
