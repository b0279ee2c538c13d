/*
 * series.c
 *		The kinds of state of a series: one that keeps every row, and one that keeps its two ends.
 */
#include "core/kind/series.h"

#include "core/kind/kept.h"
#include "core/number/accumulator.h"

#define MICROSECONDS_IN_A_SECOND 1000000

typedef struct Series
{
	Kept kept;
	SeriesMethod method;
} Series;

/* Over the steps from each of the ordered rows to the next */
typedef struct StepTotals
{
	int not_finite; /* steps with such a value at either end, which add to nothing else */

	/* The length of each step times the value that it starts with, and that it ends with */
	Accumulator starts;
	Accumulator ends;

	Accumulator resets; /* the values from which a step falls */
} StepTotals;

static inline bool
is_finite_time(int64_t time)
{
	return time != INT64_MIN && time != INT64_MAX;
}

static inline KeptRow
row_of(const Input *row)
{
	return kept_row(row[0].real, row[1].integer);
}

static inline uint64_t
time_between(KeptRow earlier, KeptRow later)
{
	return (uint64_t) row_time(later) - (uint64_t) row_time(earlier);
}

/* A zero is left out, or it would stretch the total down to the subnormals. */
static ALWAYS_INLINE void
add_area(Accumulator *total, Unpacked value, Int128 length, const Allocator *allocator)
{
	if (value.significand != 0 && length != 0)
		accumulator_add_int128(total, length * value.significand, value.exponent, allocator);
}

static void
tally_steps(KeptRows *rows, int first, int end, int direction)
{
	const Allocator *allocator = &rows->allocator;
	const uint64_t *words = kept_words(rows, 0);
	StepTotals *totals;

	if (rows->totals == NULL)
		rows->totals = allocate_zeroed(allocator, sizeof(StepTotals));
	totals = rows->totals;
	for (int i = first + 1; i < end; i++)
	{
		KeptRow earlier = load_row(words, TIMED_WIDTH, i - 1);
		KeptRow later = load_row(words, TIMED_WIDTH, i);
		Int128 length = (Int128) time_between(earlier, later) * direction;
		Unpacked start = unpack_double(row_value(earlier));
		int falls = (uint64_t) later < (uint64_t) earlier;

		if (!isfinite(row_value(earlier)) || !isfinite(row_value(later)))
		{
			totals->not_finite += direction;
			continue;
		}
		add_area(&totals->starts, start, length, allocator);
		add_area(&totals->ends, unpack_double(row_value(later)), length, allocator);

		/* To add nothing is quicker than to guess wrong whether a step falls. */
		if (start.significand != 0)
			accumulator_add(&totals->resets, start.significand * falls * direction, start.exponent,
							allocator);
	}
}

static Status
series_set_method(State *state, double method)
{
	Series *series = (Series *) state;

	if (series->method != METHOD_UNSET && series->method != (SeriesMethod) method)
		return STATUS_METHOD_DIFFERS;
	series->method = (SeriesMethod) method;
	return STATUS_SUCCESS;
}

static Status
series_add(State *state, const Input *row, const Allocator *allocator)
{
	if (!is_finite_time(row[1].integer))
		return STATUS_INFINITE_TIME;
	return kept_add((Kept *) state, TIMED_WIDTH, row_of(row), allocator);
}

static bool
series_remove(State *state, const Input *row, const Allocator *allocator)
{
	return kept_remove((Kept *) state, row_of(row), tally_steps);
}

static Status
series_merge(const StateKind *kind, State *state, const State *other_state,
			 const Allocator *allocator)
{
	const Series *other = (const Series *) other_state;
	Status status =
		other->method != METHOD_UNSET ? series_set_method(state, other->method) : STATUS_SUCCESS;

	return status == STATUS_SUCCESS ? kept_merge((Kept *) state, &other->kept, allocator) : status;
}

static void
series_encode(const StateKind *kind, const State *state, Writer *writer)
{
	write_unsigned(writer, ((const Series *) state)->method);
	kept_encode((const Kept *) state, writer);
}

static void
series_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	uint64_t method = read_unsigned(reader);

	if (reader_require(reader, method <= METHOD_LOCF, "The method is unknown."))
		((Series *) state)->method = (SeriesMethod) method;
	kept_decode((Kept *) state, TIMED_WIDTH, reader, allocator);
}

const StateKind series_kind = {
	.name = "series",
	.tag = TAG_SERIES,
	.size = sizeof(Series),
	.ninputs = 2,
	.input = INPUT_DOUBLE_AND_INTEGER,
	.set_parameter = series_set_method,
	.add = series_add,
	.remove = series_remove,
	.merge = series_merge,
	.encode = series_encode,
	.decode = series_decode,
};

/* All that the formulas need of a series */
typedef struct Outline
{
	KeptRow earliest;
	KeptRow latest;
	const StepTotals *totals;
} Outline;

/* False if a value is not finite */
static bool
outline_series(const State *state, Outline *outline)
{
	static const StepTotals no_steps;
	KeptRows *rows = ((const Kept *) state)->rows;

	kept_order((const Kept *) state, tally_steps);
	*outline = (Outline){kept_row_at(rows, 0), kept_row_at(rows, (int) state->count - 1),
						 rows->totals != NULL ? rows->totals : &no_steps};
	return outline->totals->not_finite == 0 && isfinite(row_value(outline->earliest));
}

/* The area under the series, over a second or else over its whole span */
static Outcome
area_over(const State *state, bool whole_span, const Format *format)
{
	bool is_held = ((const Series *) state)->method == METHOD_LOCF;
	Outline outline;
	mp_limb_t span;
	Dyadic starts;
	Dyadic ends;
	Dyadic doubled;
	Dyadic divisor;

	if (!outline_series(state, &outline))
		return outcome_value(CANONICAL_NAN);
	span = whole_span ? time_between(outline.earliest, outline.latest) : MICROSECONDS_IN_A_SECOND;
	if (span == 0)
		return outcome_failure(STATUS_UNDEFINED);

	/* A value that is held ends its step as it began it. */
	accumulator_read(&outline.totals->starts, &starts);
	accumulator_read(is_held ? &outline.totals->starts : &outline.totals->ends, &ends);
	dyadic_negate(&ends);
	dyadic_subtract(&doubled, &starts, &ends);
	dyadic_from_limbs(&divisor, &span, 1);
	dyadic_multiply_count(&divisor, &divisor, 2);
	return round_quotient(&doubled, &divisor, format);
}

FORMULA(integral, area_over(state, false, format))
FORMULA(time_weighted_avg, area_over(state, true, format))

/*
 * The changes from row to row add up to the last value less the first.  After a reset the new value
 * counts whole, which is the change plus the value before it.
 */
Outcome
counter_delta_formula(const State *state, const Format *format)
{
	Outline outline;
	Dyadic earliest;
	Dyadic latest;
	Dyadic fall;
	Dyadic resets;
	Dyadic delta;

	if (!outline_series(state, &outline))
		return outcome_value(CANONICAL_NAN);
	dyadic_from_double(&earliest, row_value(outline.earliest), 0);
	dyadic_from_double(&latest, row_value(outline.latest), 0);
	dyadic_subtract(&fall, &earliest, &latest);
	accumulator_read(&outline.totals->resets, &resets);
	dyadic_subtract(&delta, &resets, &fall);
	return round_dyadic(&delta, format);
}

/* The two rows mean nothing while the count is zero. */
typedef struct SeriesEnds
{
	State state;
	KeptRow earliest;
	KeptRow latest;
} SeriesEnds;

/* To be called before the new rows are counted */
static inline void
widen_ends(SeriesEnds *ends, KeptRow earliest, KeptRow latest)
{
	if (ends->state.count == 0 || earliest < ends->earliest)
		ends->earliest = earliest;
	if (ends->state.count == 0 || latest > ends->latest)
		ends->latest = latest;
}

static Status
ends_add(State *state, const Input *row, const Allocator *allocator)
{
	if (!is_finite_time(row[1].integer))
		return STATUS_INFINITE_TIME;
	widen_ends((SeriesEnds *) state, row_of(row), row_of(row));
	return state_count_row(state) ? STATUS_SUCCESS : STATUS_TOO_MANY_ROWS;
}

static Status
ends_merge(const StateKind *kind, State *state, const State *other_state,
		   const Allocator *allocator)
{
	const SeriesEnds *other = (const SeriesEnds *) other_state;

	if (other_state->count > 0)
		widen_ends((SeriesEnds *) state, other->earliest, other->latest);
	return STATUS_SUCCESS;
}

static void
write_row(Writer *writer, KeptRow row)
{
	write_signed(writer, row_time(row));
	write_unsigned(writer, double_to_bits(row_value(row)));
}

static KeptRow
read_row(Reader *reader)
{
	int64_t time = read_signed(reader);

	return kept_row(bits_to_double(read_unsigned(reader)), time);
}

static void
ends_encode(const StateKind *kind, const State *state, Writer *writer)
{
	if (state->count == 0)
		return;
	write_row(writer, ((const SeriesEnds *) state)->earliest);
	write_row(writer, ((const SeriesEnds *) state)->latest);
}

static void
ends_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	if (state->count == 0)
		return;
	((SeriesEnds *) state)->earliest = read_row(reader);
	((SeriesEnds *) state)->latest = read_row(reader);
}

const StateKind series_ends_kind = {
	.name = "first and last",
	.tag = TAG_SERIES_ENDS,
	.size = sizeof(SeriesEnds),
	.ninputs = 2,
	.input = INPUT_DOUBLE_AND_INTEGER,
	.add = ends_add,
	.merge = ends_merge,
	.encode = ends_encode,
	.decode = ends_decode,
};

FORMULA(first, outcome_value(row_value(((const SeriesEnds *) state)->earliest)))
FORMULA(last, outcome_value(row_value(((const SeriesEnds *) state)->latest)))
