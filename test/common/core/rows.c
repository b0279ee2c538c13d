/* Seeded rows of hard data. */
#include "common/core/rows.h"

#include "common/sample.h"
#include "core/kernel/kernel.h"

/* The families that sample.h lacks follow its own. */
enum
{
	FAMILY_CONSTANT = SAMPLE_SUBNORMAL + 1,
	FAMILY_NEARLY_CONSTANT,
	FAMILY_SMALL_INTEGERS,
	FAMILY_ANY_BINADES,
	FAMILY_HUGE,
	FAMILY_COUNT
};

#define SMALLEST_SAMPLE 4

Rows
rows_create(int count)
{
	Rows rows = {.count = count};

	for (int column = 0; column < MAX_INPUTS; column++)
		rows.columns[column] = arena_zeroed(count * sizeof(double));
	return rows;
}

static void
fill_column(double *values, int count)
{
	int family = random_between(0, FAMILY_COUNT - 1);
	int top = random_between(LOWEST_BIT, OVERFLOW_BIT - 2);
	int bottom = (int) fmax(top - random_between(0, 300), LOWEST_BIT);
	double constant = random_double(top, top);

	if (family <= SAMPLE_SUBNORMAL)
	{
		double *sample = sample_create(family, one_in(4) ? &float4_range : &float8_range,
									   count < SMALLEST_SAMPLE ? SMALLEST_SAMPLE : count);

		memcpy(values, sample, count * sizeof(double));
		free(sample);
		return;
	}

	for (int i = 0; i < count; i++)
	{
		if (family == FAMILY_SMALL_INTEGERS)
			values[i] = random_between(-3, 3);
		else if (family == FAMILY_ANY_BINADES)
			values[i] = random_double(bottom, top);
		else if (family == FAMILY_HUGE)
			values[i] = random_double(OVERFLOW_BIT - 3, OVERFLOW_BIT - 1);
		else if (family == FAMILY_NEARLY_CONSTANT && one_in(2))
			values[i] = nextafter(constant, 0);
		else
			values[i] = constant;
	}
}

static void
sprinkle_specials(double *values, int count)
{
	const double specials[] = {NAN, -NAN, INFINITY, -INFINITY, 0.0, -0.0, -0.0};

	while (one_in(2))
		values[random_between(0, count - 1)] = specials[random_between(0, lengthof(specials) - 1)];
}

double *
column_random(int count, bool with_specials)
{
	double *values = arena_zeroed(count * sizeof(double));

	fill_column(values, count);
	if (with_specials)
		sprinkle_specials(values, count);
	return values;
}

Rows
rows_random(bool with_specials)
{
	int most = one_in(3) ? 4 : 4 * BLOCK_WORTHWHILE;
	Rows rows = {.count = random_between(1, one_in(25) ? 3 * BLOCK_CAPACITY : most)};

	for (int column = 0; column < MAX_INPUTS; column++)
		rows.columns[column] = column_random(rows.count, with_specials);

	/* Columns on a line, or as near to one as rounding leaves them */
	if (one_in(6))
	{
		double slope = one_in(2) ? -0.5 : 0.3;

		for (int i = 0; i < rows.count; i++)
			rows.columns[1][i] = slope * rows.columns[0][i];
	}
	return rows;
}

Rows
rows_slice(Rows rows, int first, int end)
{
	return (Rows){end - first, {rows.columns[0] + first, rows.columns[1] + first}};
}

void
rows_shuffle(Rows rows)
{
	sample_shuffle(rows.columns, MAX_INPUTS, rows.count);
}
