/* Products and dot products of decimals are exact, at the scale of numeric's arithmetic. */
#include "exact.h"
#include "oracle.h"

#include "core/number/decimal.h"

#define ROUNDS 400

static const Subject product = {&decimal_product_kind, 1, 0};
static const Subject dot = {&decimal_dot_kind, 2, 0};

static const Decimal *
decimal_at(Rows rows, int column, int row)
{
	return (Input){.real = rows.columns[column][row]}.pointer;
}

/* Reads text, in which "e" and a number stand for that many zeros, or places after the point. */
static double
cell_from_text(const char *text)
{
	Decimal *number = arena_zeroed(sizeof(Decimal));
	size_t length = strcspn(text, "e");
	long exponent = text[length] == 'e' ? strtol(text + length + 1, NULL, 10) : 0;
	char *digits = memcpy(arena_zeroed(length + MAX(exponent, 0) + 1), text, length);

	memset(digits + length, '0', MAX(exponent, 0));
	decimal_from_text(number, digits, &arena);
	number->scale += (int) MAX(-exponent, 0);
	return (Input){.pointer = number}.real;
}

static void
rational_from_decimal(mpq_t result, const Decimal *number)
{
	assert_int_equal(number->class, DECIMAL_FINITE);
	mpq_set_num(result, BIG_VIEW(&number->coefficient));
	mpz_ui_pow_ui(mpq_denref(result), 10, number->scale);
	mpq_canonicalize(result);
}

static Rows
random_decimals(void)
{
	Rows rows = rows_create(random_between(1, 25));

	for (int cell = 0; cell < MAX_INPUTS * rows.count; cell++)
	{
		char text[64];

		snprintf(text, sizeof(text), "%s%ju%.*se%d", one_in(2) ? "-" : "",
				 (uintmax_t) (one_in(50) ? 0 : random_limb() | 8) >> random_between(0, 3),
				 random_between(0, 12), "953674316406", random_between(-9, 3));
		rows.columns[cell % MAX_INPUTS][cell / MAX_INPUTS] = cell_from_text(text);
	}
	return rows;
}

static void
assert_reduction(const Subject *reduction, const State *state, Rows rows)
{
	char *text;
	Decimal result;
	int scale = 0;
	RATIONAL(expected);
	RATIONAL(x);
	RATIONAL(y);

	mpq_set_ui(expected, reduction == &product, 1);
	for (int i = 0; i < rows.count; i++)
	{
		rational_from_decimal(x, decimal_at(rows, 0, i));
		rational_from_decimal(y, decimal_at(rows, 1, i));
		if (reduction == &product)
		{
			mpq_mul(expected, expected, x);
			scale += decimal_at(rows, 0, i)->scale;
		}
		else
		{
			mpq_mul(x, x, y);
			mpq_add(expected, expected, x);
			scale = MAX(scale, decimal_at(rows, 0, i)->scale + decimal_at(rows, 1, i)->scale);
		}
	}

	assert_int_equal(reduction->kind->finish_decimal(state, &text, &arena), STATUS_SUCCESS);
	decimal_from_text(&result, text, &arena);
	assert_int_equal(result.scale, scale);
	rational_from_decimal(x, &result);
	assert_true(mpq_equal(x, expected));
}

TEST(text_both_ways)
{
	static const struct
	{
		const char *text;
		long coefficient;
		int scale;
	} cases[] = {
		{"0", 0, 0},		  {"0.000", 0, 3},	 {"-7", -7, 0},		{"1200", 1200, 0},
		{"12.50", 1250, 2},	  {"-0.25", -25, 2}, {"0.0031", 31, 4}, {"Infinity", 1, 0},
		{"-Infinity", -1, 0}, {"NaN", 1, 0},
	};

	for (size_t i = 0; i < lengthof(cases); i++)
	{
		Decimal number;

		decimal_from_text(&number, cases[i].text, &arena);
		assert_int_equal(mpz_get_si(BIG_VIEW(&number.coefficient)), cases[i].coefficient);
		assert_int_equal(number.scale, cases[i].scale);
		assert_string_equal(decimal_to_text(&number, &arena), cases[i].text);
	}
}

TEST(random_rows)
{
	for (int round = 0; round < 2 * ROUNDS; round++)
	{
		const Subject *reduction = round < ROUNDS ? &product : &dot;
		Rows rows = random_decimals();
		const State *state = routes[round % ROUTE_COUNT].build(reduction, rows);

		assert_reduction(reduction, state, rows);
		if (round % 10 == 0)
			assert_survives_damage(reduction->kind, state);
	}
}

/* A removal that is declined must leave the state as it was. */
TEST(dot_removal_equals_recomputation)
{
	int removed = 0;

	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = random_decimals();
		Rows special = rows_create(1);
		State *state = routes[round % ROUTE_COUNT].build(&dot, rows);

		special.columns[0][0] = cell_from_text(one_in(2) ? "NaN" : "-Infinity");
		special.columns[1][0] = cell_from_text("2");
		add_rows(&dot, state, special);
		assert_true(remove_rows(&dot, state, special));

		while (rows.count > 1 && remove_rows(&dot, state, rows_slice(rows, 0, 1)))
		{
			rows = rows_slice(rows, 1, rows.count);
			removed++;
		}
		assert_reduction(&dot, state, rows);
	}
	assert_true(removed > ROUNDS);
}

TEST(edges_by_hand)
{
	static const struct
	{
		const Subject *reduction;
		const char *result; /* NULL for an overflow */
		const char *columns[MAX_INPUTS][6];
	} cases[] = {
		{&product, "-3.000", {{"1.5", "-2.00"}}},
		{&product, "0.00", {{"-1.5", "0.0"}}},
		{&product, "NaN", {{"NaN", "0"}}},
		{&product, "NaN", {{"Infinity", "0"}}},
		{&product, "Infinity", {{"-Infinity", "-2"}}},
		{&product, "-Infinity", {{"Infinity", "-0.5"}}},
		{&product, NULL, {{"3e100000", "7e100000"}}},
		{&product, "0", {{"3e100000", "7e100000", "0"}}},
		{&product, "1e-16383", {{"2e-16000", "5e-384"}}},
		{&product, NULL, {{"2e-16000", "3e-384"}}},
		{&product, "3e-16383", {{"3e-16383", "1e-16383", "1e16383"}}},
		{&dot, "NaN", {{"Infinity", "1"}, {"0", "1"}}},
		{&dot, "NaN", {{"Infinity", "-1"}, {"1", "Infinity"}}},
		{&dot, "NaN", {{"1", "Infinity"}, {"NaN", "1"}}},
		{&dot, "-Infinity", {{"Infinity", "5"}, {"-0.1", "1"}}},
		{&dot, "0.25", {{"1e100000", "-1e100000", "0.5"}, {"1e100000", "1e100000", "0.5"}}},
		{&dot, "-0.999", {{"-1", "0.001"}, {"1", "1"}}},
		{&dot, "0.00", {{"-1", "0.5"}, {"1", "2.0"}}},
		{&dot, "-9e131071", {{"-9e131071"}, {"1"}}},
		{&dot, NULL, {{"9e131071", "1e131071"}, {"1", "1"}}},
		{&dot, NULL, {{"2e-16000"}, {"3e-384"}}},
		{&dot, "1e-16383", {{"2e-16000", "4e-16000"}, {"3e-384", "1e-384"}}},
	};

	for (size_t i = 0; i < lengthof(cases) * ROUTE_COUNT; i++)
	{
		const __typeof__(cases[0]) *edge = &cases[i / ROUTE_COUNT];
		const Subject *subject = edge->reduction;
		Rows rows = rows_create(lengthof(edge->columns[0]));
		char *result;

		for (rows.count = 0; edge->columns[0][rows.count] != NULL; rows.count++)
			for (int column = 0; column < MAX_INPUTS; column++)
				if (edge->columns[column][rows.count] != NULL)
					rows.columns[column][rows.count] =
						cell_from_text(edge->columns[column][rows.count]);
		rows_shuffle(rows);

		assert_int_equal(edge->reduction->kind->finish_decimal(
							 routes[i % ROUTE_COUNT].build(subject, rows), &result, &arena),
						 edge->result != NULL ? STATUS_SUCCESS : STATUS_OVERFLOW);
		if (edge->result != NULL)
			assert_string_equal(
				result,
				decimal_to_text((Input){.real = cell_from_text(edge->result)}.pointer, &arena));
	}
}

/* One row of a large scale, or of many digits, does not make each later row allocate as much. */
TEST(dot_rows_cost_their_own_digits)
{
	Rows rows = rows_create(3000);
	State *state;

	for (int i = 0; i < rows.count; i++)
	{
		rows.columns[0][i] = cell_from_text(i == 0 ? "1e-16000" : i == 1 ? "1e90000" : "7.5");
		rows.columns[1][i] = cell_from_text(i % 2 == 0 ? "3" : "-2");
	}
	state = build_by_row(&dot, rows_slice(rows, 0, 2));
	arena_bytes = 0;
	add_rows(&dot, state, rows_slice(rows, 2, rows.count));
	assert_in_range(arena_bytes, 1, 100 * rows.count);
	assert_reduction(&dot, state, rows);
}

/* Short products at distant scales, so that borrows and carries cross long runs of digits */
TEST(dot_of_distant_scales)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = rows_create(random_between(1, 8));

		for (int cell = 0; cell < MAX_INPUTS * rows.count; cell++)
		{
			char text[64];

			snprintf(text, sizeof(text), "%s%.*se-%d", one_in(2) ? "-" : "", random_between(1, 20),
					 one_in(2) ? "10000000000000000000" : "99999999999999999999",
					 one_in(2) ? random_between(0, 20) : random_between(0, 900));
			rows.columns[cell % MAX_INPUTS][cell / MAX_INPUTS] = cell_from_text(text);
		}
		assert_reduction(&dot, build_by_row(&dot, rows), rows);
	}
}

TEST(dot_forgets_a_long_row_that_left_the_frame)
{
	Rows rows = rows_create(2);
	State *state;
	char *result;

	rows.columns[0][0] = cell_from_text("1e90000");
	rows.columns[0][1] = rows.columns[1][0] = rows.columns[1][1] = cell_from_text("3");
	state = build_by_row(&dot, rows);
	assert_true(remove_rows(&dot, state, rows_slice(rows, 0, 1)));
	arena_bytes = 0;
	assert_int_equal(decimal_dot_kind.finish_decimal(state, &result, &arena), STATUS_SUCCESS);
	assert_string_equal(result, "9");
	assert_in_range(arena_bytes, 1, 1000);
}

/* Threes never cancel, so the state gives up on them; a zero still wins. */
TEST(product_that_outgrows_any_numeric)
{
	Rows rows = rows_create(2);
	State *state;
	char *result;

	rows.columns[0][0] = cell_from_text("3");
	rows.columns[0][1] = cell_from_text("0");
	state = build_by_row(&product, rows_slice(rows, 0, 1));
	for (int doubling = 0; doubling < 40; doubling++)
		assert_int_equal(state_merge(&decimal_product_kind, state,
									 transmit(&decimal_product_kind, state), &arena),
						 STATUS_SUCCESS);
	assert_int_equal(decimal_product_kind.finish_decimal(state, &result, &arena), STATUS_OVERFLOW);

	add_rows(&product, state, rows_slice(rows, 1, 2));
	assert_int_equal(decimal_product_kind.finish_decimal(state, &result, &arena), STATUS_SUCCESS);
	assert_string_equal(result, "0");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(text_both_ways),
		CASE(random_rows),
		CASE(dot_removal_equals_recomputation),
		CASE(edges_by_hand),
		CASE(dot_of_distant_scales),
		CASE(dot_forgets_a_long_row_that_left_the_frame),
		CASE(dot_rows_cost_their_own_digits),
		CASE(product_that_outgrows_any_numeric),
	};

	return RUN_TESTS(tests);
}
