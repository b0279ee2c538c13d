/* An array state is a sum state for each element. */
#include "oracle.h"

#include "core/kind/array_state.h"
#include "core/kind/stored.h"

#define ROUNDS 100

/* Each row is an array of both columns and a NULL. */
static void
apply_rows(State *state, Rows rows, bool removing)
{
	for (int i = 0; i < rows.count; i++)
	{
		ArrayRow array = {{2, {1, 3}},
						  (double[]){rows.columns[0][i], rows.columns[1][i], 7},
						  &(uint8_t){0x3},
						  NULL};
		Input input = {.pointer = &array};

		if (removing)
			assert_true(array_kind.remove(state, &input, &arena));
		else
			assert_int_equal(array_kind.add(state, &input, &arena), STATUS_SUCCESS);
	}
}

static State *
state_of(Rows rows)
{
	State *state = arena_zeroed(array_kind.size);

	apply_rows(state, rows, false);
	return state;
}

TEST(elements_meet_the_oracle)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = rows_random(one_in(2));
		int middle = random_between(0, rows.count);
		State *state = state_of(rows_slice(rows, 0, middle));
		State *rest = transmit(&array_kind, state_of(rows_slice(rows, middle, rows.count)));
		ElementRoom room;

		assert_int_equal(state_merge(&array_kind, state, rest, &arena), STATUS_SUCCESS);
		for (int i = 0; i < MAX_INPUTS; i++)
			assert_statistics(&(Subject){&sum_kind, 1, 0},
							  array_state_element((ArrayState *) state, i, &room),
							  (Rows){rows.count, {rows.columns[i], rows.columns[i]}}, "in arrays");
		assert_int_equal(array_state_element((ArrayState *) state, 2, &room)->count, 0);
		assert_bytes(parse_text(stored_to_text(&array_kind, state, &arena)),
					 encode(&array_kind, state));
		assert_survives_damage(&array_kind, state);
	}
}

TEST(rows_leave_no_trace)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = rows_random(true);
		int staying = random_between(1, rows.count);
		Rows leaving = rows_slice(rows, staying, rows.count);
		Bytes expected = encode(&array_kind, state_of(rows_slice(rows, 0, staying)));
		State *removed = state_of(rows);
		State *subtracted = state_of(rows);

		apply_rows(removed, leaving, true);
		assert_bytes(encode(&array_kind, removed), expected);
		assert_int_equal(
			array_kind.stored->subtract(&array_kind, subtracted, state_of(leaving), &arena),
			STATUS_SUCCESS);
		assert_null(array_kind.stored->contradiction(&array_kind, subtracted));
		assert_bytes(encode(&array_kind, subtracted), expected);
	}
}

/* The rank and the lengths follow the count; then each element's count, specials and total. */
TEST(bytes_by_hand)
{
	Rows rows = {2, {(double[]){1, 2}, (double[]){NAN, -768}}};

	assert_bytes(encode(&array_kind, state_of(rows_create(0))), (Bytes) BYTES(1, 21, 0));
	assert_bytes(encode(&array_kind, state_of(rows)),
				 (Bytes) BYTES(1, 21, 2, 2, 1, 3, 2, 0, 0, 0, 0, 2, 0, 3, 2, 1, 0, 0, 0, 1, 2, 3, 0,
							   0, 0, 0, 0, 0));
}

TEST(only_an_empty_state_takes_another_shape)
{
	Rows rows = rows_create(1);
	State *state = state_of(rows);
	Input flat = {.pointer = &(ArrayRow){{1, {3}}, (double[]){1, 2, 3}, NULL, NULL}};
	Input huge = {.pointer = &(ArrayRow){{1, {MAX_STATE_ELEMENTS + 1}}, NULL, NULL, NULL}};

	assert_int_equal(array_kind.add(state, &flat, &arena), STATUS_SHAPE_DIFFERS);
	assert_false(array_kind.remove(state, &flat, &arena));
	array_kind.stored->subtract(&array_kind, state, state_of(rows), &arena);
	assert_int_equal(array_kind.add(state, &huge, &arena), STATUS_TOO_MANY_ELEMENTS);
	assert_int_equal(array_kind.add(state, &flat, &arena), STATUS_SUCCESS);
	assert_string_equal(
		stored_to_text(&array_kind, state, &arena),
		"(v1 array count=1 shape=3 [count=1 sum=1] [count=1 sum=2] [count=1 sum=3])");
	assert_int_equal(state_merge(&array_kind, state, state_of(rows), &arena), STATUS_SHAPE_DIFFERS);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(elements_meet_the_oracle),
		CASE(rows_leave_no_trace),
		CASE(bytes_by_hand),
		CASE(only_an_empty_state_takes_another_shape),
	};

	return RUN_TESTS(tests);
}
