/*
 * sums.c
 *		Merging and encoding of the states that are made of sums.
 */
#include "core/kind/sums.h"

#include <math.h>
#include <sys/param.h>

static SumsExtras *
ready_extras(Sums *sums, const Allocator *allocator)
{
	if (sums->extras == NULL)
		sums->extras = allocate_zeroed(allocator, sizeof(SumsExtras));
	return sums->extras;
}

void
sums_count_special(Sums *sums, int column, Special special, int64_t rows,
				   const Allocator *allocator)
{
	core_assert(column < MAX_INPUTS);
	if (rows != 0)
		ready_extras(sums, allocator)->specials[column][special] += rows;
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

	for (Special special = 0; special < SPECIAL_COUNT && sums->extras != NULL; special++)
	{
		int64_t count = sums_special(sums, column, special);

		if (count < 0 || count > rows)
			return -1;
		rows -= count;
	}
	return rows;
}

static void
raise_fives(const SumsLayout *layout, Sums *sums, int fives, const Allocator *allocator)
{
	core_assert(layout->values == ALSO_DECIMALS && fives <= MAX_FIVES);
	for (int i = 0; i < layout->ntotals; i++)
	{
		Dyadic total;

		accumulator_read(&sums->totals[i], &total);
		dyadic_multiply_fives(&total, layout->totals[i].degree * (fives - sums_fives(sums)));
		accumulator_clear(&sums->totals[i], allocator);
		accumulator_add_dyadic(&sums->totals[i], &total, allocator);
	}
	ready_extras(sums, allocator)->fives = fives;
}

/* The fewest fives for each value that give a total of this degree so many */
static inline int
fives_for_values(int fives, int degree)
{
	return (fives + degree - 1) / degree;
}

void
sums_add_fraction(const SumsLayout *layout, Sums *sums, int total, Dyadic *number, int fives,
				  const Allocator *allocator)
{
	int degree = layout->totals[total].degree;

	if (fives > degree * sums_fives(sums))
		raise_fives(layout, sums, fives_for_values(fives, degree), allocator);
	if (fives < degree * sums_fives(sums))
		dyadic_multiply_fives(number, degree * sums_fives(sums) - fives);
	accumulator_add_dyadic(&sums->totals[total], number, allocator);
}

/* No special count exceeds the count of rows, which the caller has checked for overflow. */
static void
combine(const SumsLayout *layout, Sums *sums, const Sums *other, int direction,
		const Allocator *allocator)
{
	for (int column = 0; column < layout->ncolumns && other->extras != NULL; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
			sums_count_special(sums, column, special,
							   direction * sums_special(other, column, special), allocator);

	for (int i = 0; i < layout->ntotals; i++)
	{
		Dyadic total;

		accumulator_read(&other->totals[i], &total);
		if (direction < 0)
			dyadic_negate(&total);
		sums_add_fraction(layout, sums, i, &total, layout->totals[i].degree * sums_fives(other),
						  allocator);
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
		int fives = layout->totals[i].degree * sums_fives(sums);
		Dyadic total;

		accumulator_read(&sums->totals[i], &total);
		if (layout->values == ALSO_DECIMALS)
			write_unsigned(writer, fives - dyadic_remove_fives(&total, fives));
		write_dyadic(writer, &total);
	}
}

bool
within_reach(const Dyadic *total, int64_t rows, int fives, int degree)
{
	Unpacked largest = unpack_double(DBL_MAX);
	Dyadic factor;
	Dyadic bounds[MAX_DEGREE + 1];

	core_assert(degree >= 1 && degree <= MAX_DEGREE);
	if (dyadic_is_zero(total) || (rows > 0 && dyadic_highest_bit(total) < OVERFLOW_BIT - 1))
		return true;
	dyadic_set(&factor, largest.significand, largest.exponent);
	dyadic_multiply_fives(&factor, fives);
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
		if (!within_reach(&totals[i], rows[layout->totals[i].column], sums_fives(sums),
						  layout->totals[i].degree))
			return "A total is larger than its rows could make it.";

	return layout->contradiction != NULL ? layout->contradiction(sums, totals, layout->values)
										 : NULL;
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
	SumsExtras extras;
	bool has_extras;
	Dyadic totals[MAX_TOTALS];
} Parsed;

static inline void
read_total(Reader *reader, Dyadic *total, int degree, int extra_bits)
{
	read_dyadic(reader, total, degree * LOWEST_BIT, degree * OVERFLOW_BIT + 63 + extra_bits);
}

/* Each total is encoded with the fewest fives that will do.  This brings all to a common number. */
static void
read_decimal_totals(const SumsLayout *layout, Reader *reader, Parsed *parsed)
{
	int fives[MAX_TOTALS];

	for (int i = 0; i < layout->ntotals; i++)
	{
		int degree = layout->totals[i].degree;
		uint64_t count = read_unsigned(reader);

		fives[i] = reader_require(reader, count <= (uint64_t) degree * MAX_FIVES,
								  "A total is outside the range of the format.")
					   ? (int) count
					   : 0;

		/*
		 * The total may be longer by the bits of 5^fives.  Allowing no more than that keeps it
		 * within a Dyadic when it is raised below.
		 */
		read_total(reader, &parsed->totals[i], degree,
				   (fives[i] * MAX_FIVES_BITS + MAX_FIVES - 1) / MAX_FIVES);
		if (reader->problem != NULL ||
			!reader_require(reader,
							fives[i] == 0 || dyadic_remove_fives(&parsed->totals[i], 1) == 0,
							"A total is not in its shortest form."))
			return;
		parsed->extras.fives = MAX(parsed->extras.fives, fives_for_values(fives[i], degree));
	}
	for (int i = 0; i < layout->ntotals; i++)
		dyadic_multiply_fives(&parsed->totals[i],
							  layout->totals[i].degree * parsed->extras.fives - fives[i]);
	parsed->has_extras = true;
}

static ALWAYS_INLINE bool
parse(const SumsLayout *layout, int64_t count, Reader *reader, Parsed *parsed)
{
	const char *problem;

	core_assert(layout->ncolumns <= MAX_INPUTS && layout->ntotals <= MAX_TOTALS);
	parsed->has_extras = false;
	parsed->extras.fives = 0;
	for (int column = 0; column < layout->ncolumns; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
		{
			parsed->extras.specials[column][special] = read_count(reader);
			parsed->has_extras |= parsed->extras.specials[column][special] != 0;
		}

	if (layout->values == ALSO_DECIMALS)
		read_decimal_totals(layout, reader, parsed);
	else
		for (int i = 0; i < layout->ntotals; i++)
			read_total(reader, &parsed->totals[i], layout->totals[i].degree, 0);
	if (reader->problem != NULL)
		return false;
	problem = contradiction(layout, &(Sums){{count}, parsed->has_extras ? &parsed->extras : NULL},
							parsed->totals);
	return reader_require(reader, problem == NULL, problem);
}

static ALWAYS_INLINE void
add_parsed(const SumsLayout *layout, Sums *sums, Parsed *parsed, const Allocator *allocator)
{
	for (int column = 0; column < layout->ncolumns && parsed->has_extras; column++)
		for (Special special = 0; special < SPECIAL_COUNT; special++)
			sums_count_special(sums, column, special, parsed->extras.specials[column][special],
							   allocator);
	for (int i = 0; i < layout->ntotals; i++)
		sums_add_fraction(layout, sums, i, &parsed->totals[i],
						  layout->totals[i].degree * parsed->extras.fives, allocator);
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
