/* Which definition each statistic of doubles has to meet. */
#include "oracle.h"

#include "core/kind/extremes.h"
#include "core/kind/norm.h"
#include "core/kind/product.h"
#include "core/kind/sums.h"
#include "definitions.h"

const Subject subjects[] = {
	{&sum_kind, 1, 0},
	{&stats_kind, 1, 0},
	{&pair_kind, 2, 0},
	{&dot_kind, 2, 0},
	{&weighted_kind, 2, 0},
	{&weighted_stats_kind, 2, 0},
	{&moments_kind, 1, 0},
	{&harmonic_kind, 1, 0},
	{&complex_sum_kind, 2, 0},
	{&norm_kind, 1, 0},
	{&norm_kind, 1, 1},
	{&norm_kind, 1, 2},
	{&norm_kind, 1, INFINITY},
	{&extremes_kind, 1, 0},
	{&extremes_kind, 1, NAN_LARGEST},
	{&extremes_kind, 1, NAN_OMIT},
	{&extremes_kind, 1, NAN_PROPAGATE},
};
const size_t subject_count = lengthof(subjects);

typedef struct Expectation
{
	const Statistic *statistic;
	Definition *definition;
	Definition *imaginary;
	double parameter;
	bool only_float8; /* it picks a row, or SQL offers it in no other format */
} Expectation;

#define MEETS(name, meaning) .statistic = &name##_statistic, .definition = define_##meaning
#define PLAIN(name) MEETS(name, name)

static const Expectation expectations[] = {
	{PLAIN(sum)},
	{PLAIN(avg)},
	{PLAIN(var_pop)},
	{PLAIN(var_samp)},
	{PLAIN(stddev_pop)},
	{PLAIN(stddev_samp)},
	{PLAIN(covar_pop)},
	{PLAIN(covar_samp)},
	{PLAIN(corr)},
	{PLAIN(regr_avgx)},
	{MEETS(regr_avgy, avg)},
	{PLAIN(regr_sxx)},
	{PLAIN(regr_syy)},
	{PLAIN(regr_sxy)},
	{PLAIN(regr_slope)},
	{PLAIN(regr_intercept)},
	{PLAIN(regr_r2)},
	{PLAIN(dot)},
	{PLAIN(weighted_avg)},
	{PLAIN(weighted_var_pop)},
	{PLAIN(weighted_var_samp)},
	{PLAIN(weighted_stddev_pop)},
	{PLAIN(weighted_stddev_samp)},
	{PLAIN(skewness_pop)},
	{PLAIN(skewness_samp)},
	{PLAIN(kurtosis_pop)},
	{PLAIN(kurtosis_samp)},
	{PLAIN(cosine_similarity)},
	{PLAIN(product)},
	{PLAIN(geometric_mean), .only_float8 = true},
	{PLAIN(harmonic_mean), .only_float8 = true},
	{MEETS(complex_sum, sum), .imaginary = define_second_sum},
	{MEETS(complex_avg, avg), .imaginary = define_regr_avgx},
	{MEETS(complex_product, product_real), .imaginary = define_product_imaginary},
	{MEETS(norm, norm2)},
	{MEETS(norm, norm1), .parameter = 1},
	{MEETS(norm, norm2), .parameter = 2},
	{MEETS(norm, largest_magnitude), .parameter = INFINITY, .only_float8 = true},
	{PLAIN(min), .only_float8 = true},
	{PLAIN(max), .only_float8 = true},
	{PLAIN(min), .parameter = NAN_LARGEST, .only_float8 = true},
	{PLAIN(max), .parameter = NAN_LARGEST, .only_float8 = true},
	{PLAIN(min), .parameter = NAN_OMIT, .only_float8 = true},
	{MEETS(max, max_omitting), .parameter = NAN_OMIT, .only_float8 = true},
	{MEETS(min, min_propagating), .parameter = NAN_PROPAGATE, .only_float8 = true},
	{PLAIN(max), .parameter = NAN_PROPAGATE, .only_float8 = true},
};

static void
check_expectation(const Expectation *expected, const State *state, Rows rows,
				  const char *description)
{
	Outcome outcomes[FORMAT_COUNT];
	Outcome imaginary[FORMAT_COUNT] = {0};

	evaluate(expected->definition, rows, outcomes);
	if (expected->imaginary != NULL)
		evaluate(expected->imaginary, rows, imaginary);
	for (int i = 0; i < (expected->only_float8 ? 1 : FORMAT_COUNT); i++)
	{
		outcomes[i].imaginary = imaginary[i].value;
		if (imaginary[i].status != STATUS_SUCCESS)
			outcomes[i].status = imaginary[i].status;
		assert_outcome(state_finish(state, expected->statistic, formats[i]), outcomes[i],
					   "%s (parameter %g) of %d rows %s, in %s", expected->statistic->name,
					   expected->parameter, rows.count, description, formats[i]->name);
	}
}

void
assert_statistics(const Subject *subject, const State *state, Rows rows, const char *description)
{
	int checked = 0;

	assert_int_equal(state->count, rows.count);
	for (size_t i = 0; i < lengthof(expectations); i++)
		if (state_holds(subject->kind, expectations[i].statistic) &&
			expectations[i].parameter == subject->parameter)
		{
			check_expectation(&expectations[i], state, rows, description);
			checked++;
		}
	assert_true(checked > 0);
}

void
assert_every_route(const Subject *subject, Rows rows)
{
	rows = rows_for(subject, rows);
	for (int route = 0; route < ROUTE_COUNT; route++)
	{
		rows_shuffle(rows);
		assert_statistics(subject, routes[route].build(subject, rows), rows, routes[route].name);
	}
}

/* The sanitizers are the judges of most of this. */
static void
use_damaged(const StateKind *kind, State *state, Bytes bytes)
{
	if (kind->stored != NULL)
		assert_bytes(encode(kind, state), bytes);
	for (size_t i = 0; i < lengthof(expectations); i++)
		if (state_holds(kind, expectations[i].statistic))
			state_finish(state, expectations[i].statistic, &float8_format);
	state_merge(kind, state, transmit(kind, state), &arena);
}

void
assert_survives_damage(const StateKind *kind, const State *state)
{
	Bytes bytes = encode(kind, state);
	uint8_t *copy = memcpy(arena_zeroed(bytes.length + 1), bytes.data, bytes.length);
	const char *problem;

	for (size_t length = 0; length <= bytes.length + 1; length++)
		assert_int_equal(try_decode(kind, (Bytes){copy, length}, &problem) != NULL,
						 length == bytes.length);

	for (int attempt = 0; attempt < 40; attempt++)
	{
		int last = (int) bytes.length - 1;
		int position = random_between(0, one_in(2) && last > 12 ? 12 : last);
		Bytes damaged = {copy, bytes.length};
		State *decoded;

		copy[position] = (uint8_t) random_limb();
		decoded = try_decode(kind, damaged, &problem);
		if (decoded != NULL)
			use_damaged(kind, decoded, damaged);
		copy[position] = bytes.data[position];
	}
}
