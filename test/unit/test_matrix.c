/* A matrix state has the true totals, and one encoding and one text, however its rows came. */
#include "exact.h"
#include "oracle.h"
#include "tables.h"

#include "common/float_modes.h"
#include "core/kind/stored.h"

#define ROUNDS 100

static Table
random_table(void)
{
	int most = one_in(4) ? 3 * GRAM_CAPACITY : 40;

	return table_random(random_between(1, most), random_between(1, 6), one_in(3));
}

static void
assert_products(const State *state, Table table, int first, int second)
{
	RATIONAL(total);
	RATIONAL(x);
	RATIONAL(y);

	for (int row = 0; row < table.count; row++)
	{
		const double *values = table_row(table, row);

		if (!isfinite(values[first]) || !isfinite(values[second]))
			continue;
		mpq_set_d(x, values[first]);
		mpq_set_d(y, values[second]);
		mpq_mul(x, x, y);
		mpq_add(total, total, x);
	}
	assert_total(matrix_products(settled_matrix(state), first, second), total);
}

/* With either kernel, and in any floating-point mode */
static void
assert_totals(Table table)
{
	const State *state;

	kernel_use_simd(one_in(2));
	set_float_mode(one_in(4) ? random_between(1, MODE_COUNT - 1) : MODE_DEFAULT);
	state = table_state(table);
	settled_matrix(state);
	set_float_mode(MODE_DEFAULT);
	for (int i = 0; i < table.width; i++)
		for (int j = 0; j <= i; j++)
			assert_products(state, table, i, j);
}

TEST(products_of_hard_data)
{
	for (int round = 0; round < ROUNDS; round++)
		assert_totals(random_table());
}

/* From one slice to more than may be cut, near either end of what is safe, and in several panels */
TEST(products_of_every_number_of_slices)
{
	for (int round = 0; round < ROUNDS / 2; round++)
	{
		Table table = round == 0 ? table_create(60, 50) : table_create(random_between(9, 90), 5);

		for (int column = 0; column < table.width; column++)
		{
			int top = one_in(3) ? (one_in(2) ? 478 : -420) + random_between(-9, 3) : 0;
			int bottom = top - (one_in(2) ? random_between(0, 20) : random_between(0, 150));
			bool is_short = one_in(4);

			for (int row = 0; row < table.count; row++)
				table_row(table, row)[column] =
					is_short ? ldexp(random_between(-9, 9), top - 3) : random_double(bottom, top);
		}
		assert_totals(table);
	}
}

/* The first digits are the largest that there are, and all but one row of a full block have them.
 */
TEST(products_at_the_limit_of_a_double)
{
	for (int round = 0; round < 8; round++)
	{
		Table table = table_create(3 * GRAM_CAPACITY, 2);

		for (int cell = 0; cell < 2 * table.count; cell++)
			table.cells[cell] = (cell % 2 ? -1 : 1) * (cell % 998 < 2 ? 1 - 0x1p-22 : 1 - 0x1p-53);
		assert_totals(table);
	}
}

TEST(each_two_columns_meet_the_definitions_of_a_pair)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Table table = random_table();
		int y = random_between(0, table.width - 1);
		int x = random_between(0, table.width - 1);
		Rows rows = rows_create(table.count);
		PairRoom room;

		for (int row = 0; row < table.count; row++)
		{
			rows.columns[PAIR_Y][row] = table_row(table, row)[y];
			rows.columns[PAIR_X][row] = table_row(table, row)[x];
		}
		assert_statistics(&(Subject){&pair_kind, 2, 0},
						  matrix_pair(settled_matrix(table_state(table)), y, x, &room), rows,
						  "of a matrix");
	}
}

TEST(same_rows_give_same_bytes)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Table table = random_table();
		Table head = table_slice(table, 0, random_between(0, table.count - 1));
		Table tail = table_slice(table, head.count, table.count);
		Bytes whole = encode(&matrix_kind, table_state(table));
		Bytes of_tail = encode(&matrix_kind, table_state(tail));
		State *state = table_state(tail);

		assert_int_equal(
			state_merge(&matrix_kind, state, transmit(&matrix_kind, table_state(head)), &arena),
			STATUS_SUCCESS);
		assert_bytes(encode(&matrix_kind, state), whole);
		assert_bytes(parse_text(stored_to_text(&matrix_kind, state, &arena)), whole);
		assert_int_equal(matrix_subtract(&matrix_kind, state, table_state(head), &arena),
						 STATUS_SUCCESS);
		assert_null(matrix_kind.stored->contradiction(&matrix_kind, state));
		assert_bytes(encode(&matrix_kind, state), of_tail);

		state = table_state(table);
		for (int row = 0; row < head.count; row++)
			assert_true(matrix_remove(
				state, &(Input){.pointer = &(MatrixRow){table.width, table_row(table, row)}},
				&arena));
		assert_bytes(encode(&matrix_kind, state), of_tail);
		if (round % 10 == 0)
			assert_survives_damage(&matrix_kind, table_state(table_random(9, 2, true)));
	}
}

/* After the width come each column's special counts, its sum, and its products. */
TEST(bytes_and_text_by_hand)
{
	const State *state = table_state((Table){3, 2, (double[]){3, -2, -0.0, 4, 0.5, INFINITY}});

	assert_bytes(encode(&matrix_kind, state),
				 (Bytes) BYTES(1, 34, 3, 2, 0, 0, 0, 1, 4, 1, 3, 0x80, 4, 1, 9, 0x40, 0, 1, 0, 0, 2,
							   0, 2, 1, 0, 6, 2, 0, 20));
	assert_string_equal(stored_to_text(&matrix_kind, state, &arena),
						"(v1 matrix count=3 columns=2 [1: neg_zero=1 sum=3.5 products=9.25]"
						" [2: inf=1 sum=2 products=-6, 20])");
}

TEST(widths_are_checked_before_memory_is_taken)
{
	Table wide = table_create(1, MAX_MATRIX_COLUMNS + 1);
	State *state = table_state(table_create(1, 2));
	State *other = table_state(table_create(1, 3));
	State *empty = arena_zeroed(matrix_kind.size);
	const char *problem;

	arena_bytes = 0;
	assert_int_equal(
		matrix_add(empty, &(Input){.pointer = &(MatrixRow){wide.width, wide.cells}}, &arena),
		STATUS_TOO_MANY_COLUMNS);
	assert_int_equal(state_merge(&matrix_kind, state, other, &arena), STATUS_LENGTH_DIFFERS);

	/* This claims 1,000 columns. */
	assert_null(try_decode(&matrix_kind, (Bytes) BYTES(1, 34, 1, 0xE8, 7, 0, 0, 0), &problem));
	assert_in_range(arena_bytes, 0, 100);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(products_of_hard_data),
		CASE(products_of_every_number_of_slices),
		CASE(products_at_the_limit_of_a_double),
		CASE(each_two_columns_meet_the_definitions_of_a_pair),
		CASE(same_rows_give_same_bytes),
		CASE(bytes_and_text_by_hand),
		CASE(widths_are_checked_before_memory_is_taken),
	};

	return RUN_TESTS(tests);
}
