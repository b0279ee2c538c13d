/* A state has one encoding, and the decoder refuses all else. */
#include "oracle.h"

#include "core/kind/sums.h"

#define ROUNDS 150

/* Version 1, the tag of a sum, a count of rows, and no NaN, +Infinity, -Infinity or -0 */
#define SUM_OF(count) 1, 1, count, 0, 0, 0, 0
#define NINE(byte) byte, byte, byte, byte, byte, byte, byte, byte, byte

/*
 * A total is its length, the power of 256 of its last byte, and its bytes.  The
 * first two are signed: n is written as 2n, and -n as 2n - 1, seven bits a byte.
 */
TEST(bytes_by_hand)
{
	static const Subject subject = {&sum_kind, 1, 0};
	struct
	{
		int count;
		double values[7];
		Bytes bytes;
	} cases[] = {
		{0, {0}, BYTES(SUM_OF(0), 0)},
		{2, {5, -5}, BYTES(SUM_OF(2), 0)},
		{1, {1}, BYTES(SUM_OF(1), 2, 0, 0x01)},
		{2, {256, 2.5}, BYTES(SUM_OF(2), 6, 1, 0x01, 0x02, 0x80)},
		{1, {-768}, BYTES(SUM_OF(1), 1, 2, 0x03)},
		{2, {0x1p64, -1}, BYTES(SUM_OF(2), 16, 0, 255, 255, 255, 255, 255, 255, 255, 255)},
		/* 2^-1074 is 0x40 * 256^-135, and 269 is 13 + 2 * 128. */
		{1, {DBL_TRUE_MIN}, BYTES(SUM_OF(1), 2, 0x8D, 2, 0x40)},
		/* 2^1024 - 2^971 ends at 256^121, and 242 is 114 + 128. */
		{1, {DBL_MAX}, BYTES(SUM_OF(1), 14, 0xF2, 1, 255, 255, 255, 255, 255, 255, 0xF8)},
		{7, {NAN, INFINITY, INFINITY, -0.0, -0.0, -0.0, 0}, BYTES(1, 1, 7, 1, 2, 0, 3, 0)},
	};

	for (size_t i = 0; i < lengthof(cases); i++)
	{
		Rows rows = {cases[i].count, {cases[i].values, cases[i].values}};
		const char *problem;
		const State *decoded = try_decode(&sum_kind, cases[i].bytes, &problem);

		assert_bytes(encode(&sum_kind, build_by_row(&subject, rows)), cases[i].bytes);
		assert_null(problem);
		assert_statistics(&subject, decoded, rows, "written by hand");
	}
}

/* The special counts come column by column, and then the totals. */
TEST(bytes_of_moments_by_hand)
{
	double y[] = {3, -0.0};
	double x[] = {-2, INFINITY};
	Rows rows = {2, {y, x}};

	assert_bytes(encode(&stats_kind, build_by_row(&(Subject){&stats_kind, 1, 0}, rows)),
				 (Bytes) BYTES(1, 2, 2, 0, 0, 0, 1, 2, 0, 3, 2, 0, 9));
	assert_bytes(encode(&pair_kind, build_by_row(&(Subject){&pair_kind, 2, 0}, rows)),
				 (Bytes) BYTES(1, 3, 2, 0, 0, 0, 1, 0, 1, 0, 0, 2, 0, 3, 1, 0, 2, 2, 0, 9, 2, 0, 4,
							   1, 0, 6));
	assert_bytes(encode(&moments_kind, build_by_row(&(Subject){&moments_kind, 1, 0}, rows)),
				 (Bytes) BYTES(1, 19, 2, 0, 0, 0, 1, 2, 0, 3, 2, 0, 9, 2, 0, 27, 2, 0, 81));

	/* The second product is -0 * Infinity, which is NaN. */
	x[0] = 2;
	assert_bytes(
		encode(&weighted_stats_kind, build_by_row(&(Subject){&weighted_stats_kind, 2, 0}, rows)),
		(Bytes) BYTES(1, 20, 2, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 6, 2, 0, 2, 2, 0, 18));
}

TEST(refusals_by_hand)
{
	const struct
	{
		const char *reason;
		Bytes bytes;
	} cases[] = {
		{"version", BYTES(0, 1, 0, 0, 0, 0, 0, 0)},
		{"version", BYTES(2, 1, 0, 0, 0, 0, 0, 0)},
		{"More data", BYTES(SUM_OF(0), 0, 0)},
		{"integer is not in its shortest", BYTES(1, 1, 0x81, 0, 0, 0, 0, 0, 0)},
		{"integer is not in its shortest", BYTES(SUM_OF(0), 0x80, 0)},
		{"integer is out of range", BYTES(1, 1, NINE(0x80), 2, 0, 0, 0, 0, 0)},
		{"integer is out of range", BYTES(1, 1, NINE(0x80), 0x81, 1, 0, 0, 0, 0, 0)},
		{"count is out of range", BYTES(1, 1, NINE(0x80), 1, 0, 0, 0, 0, 0)},
		{"special values", BYTES(1, 1, 1, 1, 0, 0, 1, 0)},
		{"special values", BYTES(1, 1, 1, NINE(0xFF) & 0x7F, NINE(0xFF) & 0x7F, 2, 0, 0)},
		{"total is not in its shortest", BYTES(SUM_OF(1), 4, 0, 0, 1)},
		{"total is not in its shortest", BYTES(SUM_OF(1), 4, 1, 1, 0)},
		{"total is not in its shortest", BYTES(SUM_OF(1), 1, 0, 0)},
		{"outside the range", BYTES(SUM_OF(1), 2, 0x8D, 2, 0x20)},	   /* 2^-1075 */
		{"outside the range", BYTES(SUM_OF(1), 2, 0x8F, 2, 0x80)},	   /* 2^-1081 */
		{"outside the range", BYTES(SUM_OF(1), 2, 0x8E, 2, 0x80)},	   /* 2^1087 */
		{"outside the range", BYTES(SUM_OF(1), NINE(0xFF), 1, 0, 1)},  /* -2^63 bytes */
		{"outside the range", BYTES(SUM_OF(1), 2, NINE(0xFF), 1, 1)},  /* at 256^(-2^63) */
		{"larger than its rows", BYTES(SUM_OF(0), 2, 0, 1)},		   /* no rows */
		{"larger than its rows", BYTES(1, 1, 1, 1, 0, 0, 0, 2, 0, 1)}, /* only a NaN */
		{"larger than its rows", BYTES(SUM_OF(1), 14, 0xF2, 1, 255, 255, 255, 255, 255, 255, 0xF9)},
	};

	for (size_t i = 0; i < lengthof(cases); i++)
	{
		const char *problem;

		try_decode(&sum_kind, cases[i].bytes, &problem);
		if (problem == NULL || strstr(problem, cases[i].reason) == NULL)
			fail_msg("case %zu: \"%s\" lacks \"%s\"", i, problem ? problem : "", cases[i].reason);
	}
}

TEST(integers_round_trip)
{
	for (int round = 0; round < 20 * ROUNDS; round++)
	{
		uint64_t value = random_limb();
		uint8_t data[20];
		Writer writer = {data, sizeof(data), 0};
		Reader reader;

		write_unsigned(&writer, value);
		write_signed(&writer, (int64_t) value);
		reader = (Reader){data, data + writer.length, NULL};
		assert_int_equal(read_unsigned(&reader), value);
		assert_int_equal(read_signed(&reader), value);
		assert_null(reader.problem);
		assert_ptr_equal(reader.next, reader.end);
	}
}

TEST(same_rows_give_same_bytes)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows drawn = rows_random(one_in(2));

		for (const Subject *subject = subjects; subject < subjects + subject_count; subject++)
		{
			Rows rows = rows_for(subject, drawn);
			Bytes first = encode(subject->kind, build_by_row(subject, rows));

			for (int route = 0; route < ROUTE_COUNT; route++)
			{
				rows_shuffle(rows);
				assert_bytes(encode(subject->kind, routes[route].build(subject, rows)), first);
			}
		}
	}
}

TEST(truncation_and_damage)
{
	for (int round = 0; round < ROUNDS / 5; round++)
	{
		Rows rows = rows_random(one_in(2));

		for (const Subject *subject = subjects; subject < subjects + subject_count; subject++)
			assert_survives_damage(subject->kind, build_by_row(subject, rows_for(subject, rows)));
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(bytes_by_hand),	   CASE(bytes_of_moments_by_hand),	CASE(refusals_by_hand),
		CASE(integers_round_trip), CASE(same_rows_give_same_bytes), CASE(truncation_and_damage),
	};

	return RUN_TESTS(tests);
}
