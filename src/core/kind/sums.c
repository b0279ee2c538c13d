/*
 * sums.c
 *		Merging and encoding of the states that are made of sums.
 */
#include "core/kind/sums.h"

#include <math.h>

void
sums_count_special(Sums *sums, int column, Special special, int64_t rows,
				   const Allocator *allocator)
{
	core_assert(column < MAX_INPUTS);
	if (rows == 0)
		return;
	if (sums->specials == NULL)
		sums->specials = allocate_zeroed(allocator, MAX_INPUTS * sizeof(*sums->specials));
	sums->specials[column][special] += rows;
}

double
sums_non_finite(const Sums *sums, int column)
{
	bool above = sums_special(sums, column, SPECIAL_INFINITY) > 0;
	bool below = sums_special(sums, column, SPECIAL_MINUS_INFINITY) > 0;

	core_assert(!sums_finite(sums, column));
	if (sums_special(sums, column, SPECIAL_NAN) > 0 || (above && below))
		return CANONICAL_NAN;
	return above ? INFINITY : -INFINITY;
}

int64_t
sums_ordinary_rows(const Sums *sums, int column)
{
	int64_t rows = sums->state.count;

	for (Special special = 0; special < SPECIAL_COUNT && sums->specials != NULL; special++)
	{
		int64_t count = sums->specials[column][special];

		if (count < 0 || count > rows)
			return -1;
		rows -= count;
	}
	return rows;
}

/* No special count exceeds the count of rows, which the caller has checked for overflow. */
static void
combine(const SumsLayout *layout, Sums *sums, const Sums *other, int direction,
		const Allocator *allocator)
{
	for (int column = 0; column < layout->ncolumns && other->specials != NULL; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
			sums_count_special(sums, column, special, direction * other->specials[column][special],
							   allocator);

	for (int i = 0; i < layout->ntotals; i++)
	{
		Dyadic total;

		accumulator_read(&other->totals[i], &total);
		total.negative ^= direction < 0 && !dyadic_is_zero(&total);
		accumulator_add_dyadic(&sums->totals[i], &total, allocator);
	}
}

Status
sums_merge(const StateKind *kind, State *state, const State *other, const Allocator *allocator)
{
	combine(kind->layout, (Sums *) state, (const Sums *) other, 1, allocator);
	return STATUS_SUCCESS;
}

Status
sums_subtract(const StateKind *kind, State *state, const State *other, const Allocator *allocator)
{
	combine(kind->layout, (Sums *) state, (const Sums *) other, -1, allocator);
	state->count -= other->count;
	return STATUS_SUCCESS;
}

void
sums_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const SumsLayout *layout = kind->layout;
	const Sums *sums = (const Sums *) state;

	for (int column = 0; column < layout->ncolumns; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
			write_unsigned(writer, (uint64_t) sums_special(sums, column, special));

	for (int i = 0; i < layout->ntotals; i++)
	{
		Dyadic total;

		accumulator_read(&sums->totals[i], &total);
		write_dyadic(writer, &total);
	}
}

/* Whether |total| <= rows * DBL_MAX^degree */
static bool
within_reach(const Dyadic *total, int64_t rows, int degree)
{
	Unpacked largest = unpack_double(DBL_MAX);
	Dyadic factor;
	Dyadic bounds[MAX_DEGREE + 1];

	core_assert(degree >= 1 && degree <= MAX_DEGREE);
	if (dyadic_is_zero(total) || (rows > 0 && dyadic_highest_bit(total) < OVERFLOW_BIT - 1))
		return true;
	dyadic_set(&factor, largest.significand, largest.exponent);
	dyadic_set(&bounds[0], rows, 0);
	for (int i = 0; i < degree; i++)
		dyadic_multiply(&bounds[i + 1], &bounds[i], &factor);
	return dyadic_compare_magnitudes(total, &bounds[degree]) <= 0;
}

static ALWAYS_INLINE const char *
contradiction(const SumsLayout *layout, const Sums *sums, const Dyadic *totals)
{
	int64_t rows[MAX_INPUTS];

	if (sums->state.count < 0)
		return "The count is negative.";
	for (int column = 0; column < layout->ncolumns; column++)
	{
		rows[column] = sums_ordinary_rows(sums, column);
		if (rows[column] < 0)
			return "The counts of special values do not fit the count of rows.";
	}

	for (int i = 0; i < layout->ntotals; i++)
		if (!within_reach(&totals[i], rows[layout->totals[i].column], layout->totals[i].degree))
			return "A total is larger than its rows could make it.";

	return layout->contradiction != NULL ? layout->contradiction(sums, totals) : NULL;
}

const char *
sums_contradiction(const StateKind *kind, const State *state)
{
	const SumsLayout *layout = kind->layout;
	const Sums *sums = (const Sums *) state;
	Dyadic totals[MAX_TOTALS];

	for (int i = 0; i < layout->ntotals; i++)
		accumulator_read(&sums->totals[i], &totals[i]);
	return contradiction(layout, sums, totals);
}

/* An encoded state that has been read, but not added to an accumulator yet */
typedef struct Parsed
{
	int64_t specials[MAX_INPUTS][SPECIAL_COUNT];
	bool has_specials;
	Dyadic totals[MAX_TOTALS];
} Parsed;

static ALWAYS_INLINE bool
parse(const SumsLayout *layout, int64_t count, Reader *reader, Parsed *parsed)
{
	Sums counts = {{count}, NULL};
	const char *problem;

	core_assert(layout->ncolumns <= MAX_INPUTS && layout->ntotals <= MAX_TOTALS);
	parsed->has_specials = false;
	for (int column = 0; column < layout->ncolumns; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
		{
			parsed->specials[column][special] = read_count(reader);
			parsed->has_specials |= parsed->specials[column][special] != 0;
		}
	if (parsed->has_specials)
		counts.specials = parsed->specials;

	for (int i = 0; i < layout->ntotals; i++)
	{
		int degree = layout->totals[i].degree;

		read_dyadic(reader, &parsed->totals[i], degree * LOWEST_BIT, degree * OVERFLOW_BIT + 63);
	}
	problem = contradiction(layout, &counts, parsed->totals);
	return reader_require(reader, problem == NULL, problem);
}

static ALWAYS_INLINE void
add_parsed(const SumsLayout *layout, Sums *sums, const Parsed *parsed, const Allocator *allocator)
{
	for (int column = 0; column < layout->ncolumns && parsed->has_specials; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
			sums_count_special(sums, column, special, parsed->specials[column][special], allocator);
	for (int i = 0; i < layout->ntotals; i++)
		accumulator_add_dyadic(&sums->totals[i], &parsed->totals[i], allocator);
}

void
sums_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	Parsed parsed;

	if (parse(kind->layout, state->count, reader, &parsed))
		add_parsed(kind->layout, (Sums *) state, &parsed, allocator);
}

Status
sums_merge_encoded(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	int64_t count = read_count(reader);
	Parsed parsed;

	if (!parse(kind->layout, count, reader, &parsed))
		return STATUS_SUCCESS;
	if (count > INT64_MAX - state->count)
		return STATUS_TOO_MANY_ROWS;
	state->count += count;
	add_parsed(kind->layout, (Sums *) state, &parsed, allocator);
	return STATUS_SUCCESS;
}
