/* An array state of reals gives the same results and bytes, whether it is compact or not. */
#include "exact.h"
#include "oracle.h"

#include "common/float_modes.h"
#include "core/kernel/kernel.h"
#include "core/kind/array_state.h"

#define ROUNDS 600
#define MAX_ROWS 12

/* Enough elements for whole vectors and a tail */
#define SIZE 11

typedef float Row[SIZE];

/* The ways in which a state can hold its sums, from the smallest */
typedef enum Form
{
	FORM_TOTALS,
	FORM_REMAINDERS,
	FORM_EXPANDED,
	FORM_COUNT
} Form;

static const Shape shape = {1, {SIZE}};

static Form
form_of(const State *state)
{
	const CompactSums *compact = ((const ArrayState *) state)->compact;

	if (compact == NULL)
		return FORM_EXPANDED;
	return compact->remainders != NULL ? FORM_REMAINDERS : FORM_TOTALS;
}

static void
add_reals(State *state, const float *reals)
{
	Input input = {.pointer = &(ArrayRow){shape, .reals = reals}};

	assert_int_equal(array_kind.add(state, &input, &arena), STATUS_SUCCESS);
}

static State *
state_of(Row *rows, int count)
{
	State *state = arena_zeroed(array_kind.size);

	for (int i = 0; i < count; i++)
		add_reals(state, rows[i]);
	return state;
}

/* Rows of doubles never make a compact state. */
static State *
expanded_state_of(Row *rows, int count)
{
	State *state = arena_zeroed(array_kind.size);

	for (int i = 0; i < count; i++)
	{
		double values[SIZE];

		for (int index = 0; index < SIZE; index++)
			values[index] = rows[i][index];
		array_kind.add(state, &(Input){.pointer = &(ArrayRow){shape, .values = values}}, &arena);
	}
	return state;
}

/* Returns whether the quick way gave results, which must then be MPFR's. */
static bool
check_finish(const CompactSums *compact, const Statistic *statistic, const Format *format,
			 FloatMode mode)
{
	double results[SIZE];
	bool finished;

	set_float_mode(mode);
	finished = compact_sums_finish(compact, statistic, format, results);
	set_float_mode(MODE_DEFAULT);
	for (int i = 0; i < compact->size && finished; i++)
	{
		bool is_sum = statistic == &sum_statistic;
		bool is_minus_zero =
			is_sum && compact->minus_zeros != NULL && compact->minus_zeros[i] == compact->rows;
		RATIONAL(exact);
		RATIONAL(operand);

		mpq_set_d(exact, compact->totals[i]);
		mpq_set_d(operand, compact->remainders != NULL ? compact->remainders[i] : 0);
		mpq_add(exact, exact, operand);
		mpq_set_si(operand, is_sum ? 1 : compact->rows, 1);
		mpq_div(exact, exact, operand);
		assert_outcome(outcome_value(results[i]),
					   is_minus_zero ? outcome_value(-0.0) : rational_round(exact, format),
					   "%s in %s", statistic->name, format->name);
	}
	return finished;
}

static void
check_state(const State *state, Row *rows, int count)
{
	const ArrayState *array = (const ArrayState *) state;
	int index = random_between(0, SIZE - 1);
	Rows column = rows_create(count);
	ElementRoom room;

	for (int i = 0; i < count; i++)
		column.columns[0][i] = rows[i][index];
	assert_statistics(&(Subject){&sum_kind, 1, 0}, array_state_element(array, index, &room), column,
					  "of reals");
	assert_bytes(encode(&array_kind, state), encode(&array_kind, expanded_state_of(rows, count)));
	for (int i = 0; i < FORMAT_COUNT * MODE_COUNT && array->compact != NULL; i++)
	{
		check_finish(array->compact, &sum_statistic, formats[i % FORMAT_COUNT], i / FORMAT_COUNT);
		check_finish(array->compact, &avg_statistic, formats[i % FORMAT_COUNT], i / FORMAT_COUNT);
	}
}

/* Reals of few or many digits, over a narrow or a wide range, at either end of theirs or between */
static int
fill_randomly(Row *rows)
{
	static const int tops[] = {-140, -120, -20, 0, 15, 127};
	static const float specials[] = {0, -0.0F, -0.0F, NAN, INFINITY, -INFINITY};
	int count = random_between(1, MAX_ROWS);
	int top = tops[random_between(0, lengthof(tops) - 1)];
	int bottom = MAX(top - (1 << random_between(0, 8)), -149);
	int digits = one_in(2) ? FLT_MANT_DIG : random_between(1, FLT_MANT_DIG);
	int nspecials = one_in(8) ? (int) lengthof(specials) : random_between(0, 3);

	for (int i = 0; i < count * SIZE; i++)
	{
		uint64_t bits = double_to_bits(random_double(bottom, top));
		float real = (float) bits_to_double(bits & UINT64_MAX << (DBL_MANT_DIG - digits));

		rows[i / SIZE][i % SIZE] =
			nspecials > 0 && one_in(3) ? specials[random_between(0, nspecials - 1)] : real;
	}
	return count;
}

TEST(every_form_meets_the_oracle)
{
	int seen[FORM_COUNT] = {0};

	for (int round = 0; round < ROUNDS; round++)
	{
		Row rows[MAX_ROWS];
		int count = fill_randomly(rows);
		State *state;

		kernel_use_simd(one_in(2));
		state = state_of(rows, count);
		seen[form_of(state)]++;
		check_state(state, rows, count);
	}
	for (Form form = 0; form < FORM_COUNT; form++)
		assert_true(seen[form] > ROUNDS / 50);
}

/* The mode may change between any two steps. */
static void
enter_any_mode(void)
{
	set_float_mode(one_in(3) ? random_between(0, MODE_COUNT - 1) : MODE_DEFAULT);
}

TEST(parts_travel_and_merge_in_any_mode)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Row rows[MAX_ROWS];
		int count = fill_randomly(rows);
		State *state = arena_zeroed(array_kind.size);

		for (int first = 0, length; first < count; first += length)
		{
			State *part;

			length = random_between(1, count - first);
			enter_any_mode();
			part = state_of(rows + first, length);
			enter_any_mode();
			if (one_in(2))
				part = transmit(&array_kind, part);
			if (length == 1 && one_in(2))
				add_reals(state, rows[first]);
			else
				assert_int_equal(state_merge(&array_kind, state, part, &arena), STATUS_SUCCESS);
		}
		set_float_mode(MODE_DEFAULT);
		check_state(state, rows, count);
	}
}

TEST(rows_leave_no_trace)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Row rows[MAX_ROWS];
		int count = fill_randomly(rows);
		State *removed = state_of(rows, count);
		State *subtracted = state_of(rows, count);
		Input last = {.pointer = &(ArrayRow){shape, .reals = rows[count - 1]}};

		if (count == 1)
			continue;
		assert_true(array_kind.remove(removed, &last, &arena));
		check_state(removed, rows, count - 1);
		array_kind.stored->subtract(&array_kind, subtracted, state_of(rows + count - 1, 1), &arena);
		check_state(subtracted, rows, count - 1);
	}
}

/* Each case stands at each position in turn, among ones. */
TEST(forms_give_way_at_their_last_bit)
{
	static const struct
	{
		float values[3];
		Form form;
	} cases[] = {
		{{1, 0x1p-52F, 0}, FORM_TOTALS},
		{{1, 0x1p-53F, 0}, FORM_REMAINDERS},
		{{0x1p-53F, 1, 0}, FORM_REMAINDERS},
		{{1, -0x1p-53F, 0}, FORM_TOTALS},
		{{1, 0x1p-60F, -1}, FORM_REMAINDERS},
		{{1, 0x1p-60F, 0x1p-112F}, FORM_REMAINDERS},
		{{1, 0x1p-60F, 0x1p-113F}, FORM_EXPANDED},
		{{1, 0x1p-24F, 0x1p-100F}, FORM_REMAINDERS},
		{{1, 0x3p-24F, -0x1p-100F}, FORM_REMAINDERS},
		{{FLT_MAX, FLT_MAX, -FLT_TRUE_MIN}, FORM_REMAINDERS},
		{{-FLT_MAX, -0.0F, FLT_TRUE_MIN}, FORM_REMAINDERS},
		{{FLT_MAX, 0x1p103F, 0}, FORM_TOTALS},
		{{FLT_MAX, 0x1p103F, -1}, FORM_REMAINDERS},
		{{-FLT_TRUE_MIN, 0, 0}, FORM_TOTALS},
		{{-0.0F, -0.0F, -0.0F}, FORM_TOTALS},
		{{-0.0F, -1, 1}, FORM_TOTALS},
		{{INFINITY, 1, 1}, FORM_EXPANDED},
		{{1, 1, NAN}, FORM_EXPANDED},
	};

	for (size_t i = 0; i < lengthof(cases) * SIZE; i++)
	{
		Row rows[3];
		State *state;

		for (int cell = 0; cell < 3 * SIZE; cell++)
			rows[cell / SIZE][cell % SIZE] =
				cell % SIZE == (int) (i % SIZE) ? cases[i / SIZE].values[cell / SIZE] : 1;
		state = state_of(rows, 3);
		assert_int_equal(form_of(state), cases[i / SIZE].form);
		check_state(state, rows, 3);
	}
}

TEST(compact_rows_are_limited)
{
	Row zeros = {0};
	State *state = state_of(&zeros, 1);
	State *merged = state_of(&zeros, 1);
	ElementRoom room;

	state->count = ((ArrayState *) state)->compact->rows = MAX_COMPACT_ROWS - 1;
	add_reals(state, zeros);
	assert_int_equal(form_of(state), FORM_TOTALS);
	assert_int_equal(form_of(transmit(&array_kind, state)), FORM_TOTALS);

	state_merge(&array_kind, merged, state, &arena);
	add_reals(state, zeros);
	assert_int_equal(form_of(merged), FORM_EXPANDED);
	assert_int_equal(form_of(state), FORM_EXPANDED);
	assert_int_equal(form_of(transmit(&array_kind, state)), FORM_EXPANDED);
	assert_int_equal(array_state_element((ArrayState *) state, 0, &room)->count,
					 MAX_COMPACT_ROWS + 1);
	assert_bytes(encode(&array_kind, merged), encode(&array_kind, state));
}

/* A tie of the format: between subnormals, just below overflow, or anywhere between */
static double
random_tie(const Format *format)
{
	int highest_unit = format->overflow_bit - format->precision;
	int bits = one_in(4) ? random_between(0, format->precision) : format->precision;
	int64_t halves = (int64_t) ((random_limb() | SIGN_BIT) >> (63 - bits)) | 1;
	int unit = one_in(4) ? highest_unit : random_between(format->lowest_bit, highest_unit);

	return ldexp((double) (one_in(2) ? halves : -halves),
				 (bits < format->precision ? format->lowest_bit : unit) - 1);
}

/* Without a remainder only an overflow may be declined, and with one a tie must be. */
TEST(averages_on_and_beside_ties)
{
	CompactSums *compact = compact_sums_create(1, &arena);

	for (int round = 0; round < 100 * ROUNDS; round++)
	{
		const Format *format = formats[random_between(1, FORMAT_COUNT - 1)];
		double tie = random_tie(format);
		double remainder;

		compact->rows = one_in(2) ? MAX_COMPACT_ROWS - random_between(0, 99)
								  : random_between(1, 1 << random_between(0, 27));
		compact->totals[0] =
			bits_to_double(double_to_bits(tie * compact->rows) + random_between(-6, 6));
		compact->remainders = NULL;
		assert_true(check_finish(compact, &avg_statistic, format, MODE_DEFAULT) ||
					ilogb(tie) == format->overflow_bit - 1);
		assert_true(check_finish(compact, &avg_statistic, &float8_format, MODE_DEFAULT));

		remainder = ldexp(random_double(-6, 2), ilogb(compact->totals[0]) - FRACTION_BITS);
		compact->remainders = &remainder;
		check_finish(compact, &avg_statistic, format, MODE_DEFAULT);
		compact->totals[0] = tie * compact->rows;
		remainder /= 0x1p20;
		assert_false(check_finish(compact, &avg_statistic, format, MODE_DEFAULT));
	}
}

TEST(doubles_round_as_mpfr_does)
{
	for (int round = 0; round < 100 * ROUNDS; round++)
	{
		const Format *format = formats[random_between(1, FORMAT_COUNT - 1)];
		double value =
			one_in(4) ? random_double(LOWEST_BIT, OVERFLOW_BIT - 1)
					  : bits_to_double(double_to_bits(random_tie(format)) + random_between(-1, 1));
		Status status;
		RATIONAL(exact);

		mpq_set_d(exact, value);
		status = round_doubles(&value, 1, format);
		assert_outcome(status == STATUS_SUCCESS ? outcome_value(value) : outcome_failure(status),
					   rational_round(exact, format), "double in %s", format->name);
	}
}

TEST(doubles_are_written_as_dyadics_are)
{
	for (int round = 0; round < 20 * ROUNDS; round++)
	{
		int64_t significand = (int64_t) random_limb() >> random_between(9, 63);
		int exponent = random_between(-160, 130);
		uint8_t expected[16];
		Writer general = {expected, sizeof(expected), 0};
		Dyadic number;
		Reader reader;
		double value;
		bool fits;

		dyadic_set(&number, significand, exponent);
		write_dyadic(&general, &number);
		fits = significand == 0 ||
			   (dyadic_highest_bit(&number) - dyadic_lowest_bit(&number) < DBL_MANT_DIG &&
				dyadic_lowest_bit(&number) >= -149 && dyadic_highest_bit(&number) < 128);
		reader = reader_over(expected, general.length - 1);
		assert_false(try_read_double(&reader, &value, -149, 128));
		reader = reader_over(expected, general.length);
		assert_int_equal(try_read_double(&reader, &value, -149, 128), fits);
		if (!fits)
			continue;
		assert_true(reader_finish(&reader) && value == ldexp((double) significand, exponent));

		for (size_t capacity = 1; capacity <= sizeof(expected); capacity++)
		{
			Writer writer = {arena_zeroed(capacity), capacity, 0};

			write_double(&writer, value);
			assert_int_equal(writer.length, general.length);
			if (capacity >= general.length)
				assert_memory_equal(writer.data, expected, general.length);
		}
	}
}

/* Bytes that are merged into an expanded state go through the general decoder. */
TEST(both_decoders_accept_the_same_bytes)
{
	for (int round = 0; round < 20 * ROUNDS; round++)
	{
		Row rows[MAX_ROWS] = {0};
		Bytes bytes = encode(&array_kind, state_of(rows, fill_randomly(rows)));
		uint8_t *damaged = memcpy(arena_zeroed(bytes.length), bytes.data, bytes.length);
		Reader reader = reader_over(damaged, bytes.length);
		const char *problem = NULL;
		State *decoded;
		State *merged = expanded_state_of(rows, 1);

		/* The version, the tag, the count and the shape take five bytes, and stay whole. */
		damaged[random_between(5, (int) bytes.length - 1)] =
			(uint8_t) random_between(0, one_in(2) ? 3 : UINT8_MAX);
		decoded = try_decode(&array_kind, (Bytes){damaged, bytes.length}, &problem);

		array_kind.stored->subtract(&array_kind, merged, expanded_state_of(rows, 1), &arena);
		state_decode_tag(&reader);
		array_kind.stored->merge_encoded(&array_kind, merged, &reader, &arena);
		assert_int_equal(form_of(merged), FORM_EXPANDED);
		assert_int_equal(reader_finish(&reader), decoded != NULL);
		if (decoded != NULL)
			assert_bytes(encode(&array_kind, decoded), encode(&array_kind, merged));
		else
			assert_string_equal(problem, reader.problem);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(every_form_meets_the_oracle),
		CASE(parts_travel_and_merge_in_any_mode),
		CASE(rows_leave_no_trace),
		CASE(forms_give_way_at_their_last_bit),
		CASE(compact_rows_are_limited),
		CASE(averages_on_and_beside_ties),
		CASE(doubles_round_as_mpfr_does),
		CASE(doubles_are_written_as_dyadics_are),
		CASE(both_decoders_accept_the_same_bytes),
	};

	return RUN_TESTS(tests);
}
