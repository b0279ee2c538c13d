/* Big integers agree with GMP's mpz layer, and never make GMP allocate. */
#include "common/core/states.h"
#include "exact.h"

#include "core/kind/product.h"
#include "core/kind/stored.h"
#include "core/number/big_ratio.h"
#include "core/number/decimal.h"

#define ROUNDS 400

#define INTEGER(name)                                                                              \
	mpz_t name __attribute__((cleanup(integer_clear)));                                            \
	mpz_init(name)

static void
integer_clear(mpz_t *number)
{
	mpz_clear(*number);
}

/* Mostly short; otherwise on either side of the lengths at which the method changes */
static BigInteger
random_big(void)
{
	int length = one_in(2) ? random_between(0, 4) : random_between(1, one_in(2) ? 600 : 2500);
	BigInteger number = {arena_zeroed(length * sizeof(mp_limb_t)), one_in(2) ? length : -length, 0};
	bool all_ones = one_in(8);

	for (int i = 0; i < length; i++)
		do
			number.limbs[i] = all_ones ? UINT64_MAX : random_limb();
		while (i == length - 1 && number.limbs[i] == 0);
	return number;
}

static void
assert_big(const BigInteger *actual, const mpz_t expected)
{
	assert_int_equal(big_length(actual), mpz_size(expected));
	assert_int_equal(mpz_cmp(BIG_VIEW(actual), expected), 0);
}

TEST(sums_products_and_shifts)
{
	INTEGER(expected);

	for (int round = 0; round < ROUNDS; round++)
	{
		BigInteger number = random_big();
		BigInteger factor = random_big();
		BigInteger term = one_in(10) ? big_borrow(&number, -1) : random_big();
		int shift = one_in(3) ? 64 * random_between(0, 5) : random_between(0, 400);

		mpz_add(expected, BIG_VIEW(&number), BIG_VIEW(&term));
		big_add(&number, &term, &arena);
		assert_big(&number, expected);

		mpz_mul(expected, expected, BIG_VIEW(&factor));
		big_multiply(&number, &factor, &arena);
		assert_big(&number, expected);

		(round % 2 == 0 ? mpz_mul_2exp : mpz_tdiv_q_2exp)(expected, expected, shift);
		big_shift(&number, round % 2 == 0 ? shift : -shift, &arena);
		assert_big(&number, expected);
	}
}

TEST(exact_quotients)
{
	for (int round = 0; round < ROUNDS / 2; round++)
	{
		BigInteger quotient = random_big();
		BigInteger divisor = random_big();
		BigInteger number = big_borrow(&quotient, 1);

		if (divisor.size == 0)
			continue;
		big_multiply(&number, &divisor, &arena);
		big_divide_exactly(&number, &divisor, &arena);
		assert_big(&number, BIG_VIEW(&quotient));
	}
}

TEST(powers_in_and_out)
{
	INTEGER(expected);
	INTEGER(power);

	for (int round = 0; round < ROUNDS / 2; round++)
	{
		BigInteger number = random_big();
		int twos = random_between(0, 200);
		int fives = random_between(0, one_in(10) ? 40000 : 90);
		int limit = random_between(0, 2 * fives);
		int removed = 0;

		mpz_ui_pow_ui(power, 5, fives);
		mpz_mul(expected, BIG_VIEW(&number), power);
		mpz_mul_2exp(expected, expected, twos);
		big_scale(&number, twos, fives, &arena);
		assert_big(&number, expected);

		for (; removed < limit && mpz_divisible_ui_p(expected, 5); removed++)
			mpz_divexact_ui(expected, expected, 5);
		assert_int_equal(big_remove_fives(&number, limit, &arena), removed);
		for (removed = 0; removed < limit && mpz_even_p(expected); removed++)
			mpz_divexact_ui(expected, expected, 2);
		assert_int_equal(big_remove_twos(&number, limit, &arena), removed);
		assert_big(&number, expected);
	}
}

TEST(digits_both_ways)
{
	for (int round = 0; round < ROUNDS / 2; round++)
	{
		Decimal number = {.coefficient = random_big()};
		char *text = arena_zeroed(20 * big_length(&number.coefficient) + 3);
		Decimal read;

		mpz_get_str(text, 10, BIG_VIEW(&number.coefficient));
		assert_string_equal(decimal_to_text(&number, &arena), text);
		decimal_from_text(&read, text, &arena);
		assert_big(&read.coefficient, BIG_VIEW(&number.coefficient));
	}
}

static size_t gmp_allocations;

static void *
count_allocation(size_t size)
{
	gmp_allocations++;
	return malloc(size);
}

static void
use_longest_decimals(void)
{
	size_t length = 70000;
	Decimal number;
	char *result;
	Rows rows = rows_create(2);
	State *state;

	decimal_from_text(&number, memset(arena_zeroed(length + 1), '7', length), &arena);
	rows.columns[0][0] = rows.columns[0][1] = (Input){.pointer = &number}.real;

	state = build_by_row(&(Subject){&decimal_product_kind, 1, 0}, rows);
	assert_int_equal(decimal_product_kind.finish_decimal(transmit(&decimal_product_kind, state),
														 &result, &arena),
					 STATUS_SUCCESS);
	assert_int_equal(strlen(result), 2 * length);

	number.scale = DECIMAL_MAX_SCALE;
	state = build_by_row(&(Subject){&decimal_dot_kind, 1, 0}, rows);
	assert_int_equal(
		decimal_dot_kind.finish_decimal(transmit(&decimal_dot_kind, state), &result, &arena),
		STATUS_OVERFLOW);
}

/* With its conjugate so far behind each point, only multiplying out shows the zero. */
static void
use_longest_floats(void)
{
	Rows rows = rows_create(600);
	State *state;

	for (int i = 0; i < rows.count / 2; i++)
	{
		rows.columns[0][i] = rows.columns[0][rows.count / 2 + i] = 1;
		rows.columns[1][i] = random_double(-1000, -900);
		rows.columns[1][rows.count / 2 + i] = -rows.columns[1][i];
	}
	state = build_by_row(&(Subject){&complex_product_kind, 2, 0}, rows);
	assert_outcome(state_finish(state, &complex_product_statistic, &float8_format),
				   outcome_value(1), "a product of conjugates");

	rows.columns[0][0] = rows.columns[1][1] = DBL_MAX;
	rows.columns[0][1] = rows.columns[1][0] = DBL_TRUE_MIN;
	state = build_by_row(&(Subject){&pair_kind, 2, 0}, rows);
	assert_int_equal(state_finish(state, &corr_statistic, &float8_format).status, STATUS_SUCCESS);
	assert_non_null(parse_text(stored_to_text(&pair_kind, state, &arena)).data);

	state = build_by_row(&(Subject){&moments_kind, 1, 0}, rows);
	assert_int_equal(state_finish(state, &skewness_samp_statistic, &float8_format).status,
					 STATUS_SUCCESS);
	assert_non_null(parse_text(stored_to_text(&moments_kind, state, &arena)).data);
}

/* The standard errors of a fit can be ratios of numbers this long. */
static void
use_longest_ratios(void)
{
	BigInteger number = {
		memset(arena_zeroed(9000 * sizeof(mp_limb_t)), 0x5A, 9000 * sizeof(mp_limb_t)), 9000, 0};
	BigInteger half = {number.limbs, 4500, 0};

	assert_int_equal(round_big_ratio(&number, &half, -4500 * LIMB_BITS, round_root, &arena).value,
					 1);
	big_divide_exactly(&number, &half, &arena);
	assert_int_equal(number.size, 4501);
}

TEST(gmp_never_allocates)
{
	mp_limb_t *limbs = arena_zeroed(30000 * sizeof(mp_limb_t));

	mp_set_memory_functions(count_allocation, NULL, NULL);
	for (int round = 0; round < ROUNDS; round++)
	{
		BigInteger number = random_big();
		BigInteger factor = random_big();

		big_multiply(&number, &factor, &arena);
	}
	use_longest_decimals();
	use_longest_floats();
	use_longest_ratios();
	assert_int_equal(gmp_allocations, 0);

	/* Left to itself, GMP would have. */
	mpn_mul(limbs + 15000, limbs, 7500, limbs + 7500, 7500);
	assert_true(gmp_allocations > 0);
	mp_set_memory_functions(NULL, NULL, NULL);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(sums_products_and_shifts), CASE(exact_quotients),	   CASE(powers_in_and_out),
		CASE(digits_both_ways),			CASE(gmp_never_allocates),
	};

	return RUN_TESTS(tests);
}
