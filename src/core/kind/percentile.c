/*
 * percentile.c
 *		The kind of state that keeps every value, and the percentiles of those.
 */
#include "core/kind/percentile.h"

static bool
fractions_are_equal(const Fractions *a, const Fractions *b)
{
	if (a->count != b->count || !shapes_are_equal(&a->shape, &b->shape))
		return false;

	/* Of a fraction, only a zero can have a sign. */
	for (int i = 0; i < a->count; i++)
		if (((double_to_bits(a->values[i]) ^ double_to_bits(b->values[i])) & ~SIGN_BIT) != 0)
			return false;
	return true;
}

/* Returns the room for their values, which follows them. */
static double *
create_fractions(PercentileState *state, const Shape *shape, int count, const Allocator *allocator)
{
	Fractions *fractions =
		allocator->allocate(allocator->context, sizeof(Fractions) + count * sizeof(double));
	double *values = (double *) (fractions + 1);

	*fractions = (Fractions){*shape, count, values};
	state->fractions = fractions;
	return values;
}

Status
percentile_set_fractions(State *state, const Fractions *fractions, const Allocator *allocator)
{
	PercentileState *own = (PercentileState *) state;

	if (own->fractions != NULL)
		return fractions_are_equal(own->fractions, fractions) ? STATUS_SUCCESS
															  : STATUS_FRACTIONS_DIFFER;
	memcpy(create_fractions(own, &fractions->shape, fractions->count, allocator), fractions->values,
		   fractions->count * sizeof(double));
	return STATUS_SUCCESS;
}

static Status
percentile_add(State *state, const Input *row, const Allocator *allocator)
{
	return percentile_keep(state, row[0].real, allocator);
}

static bool
percentile_remove(State *state, const Input *row, const Allocator *allocator)
{
	return kept_remove((Kept *) state, kept_row(row[0].real, 0), NULL);
}

static Status
percentile_merge(const StateKind *kind, State *state, const State *other_state,
				 const Allocator *allocator)
{
	const PercentileState *other = (const PercentileState *) other_state;
	Status status = other->fractions != NULL
						? percentile_set_fractions(state, other->fractions, allocator)
						: STATUS_SUCCESS;

	return status == STATUS_SUCCESS ? kept_merge((Kept *) state, &other->kept, allocator) : status;
}

/* What an encoding says of its fractions, before it gives them */
typedef enum FractionsForm
{
	FRACTIONS_UNSET,
	FRACTIONS_SINGLE,
	FRACTIONS_ARRAY
} FractionsForm;

static void
percentile_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const Fractions *fractions = ((const PercentileState *) state)->fractions;

	if (fractions == NULL)
		write_unsigned(writer, FRACTIONS_UNSET);
	else
	{
		write_unsigned(writer, fractions->shape.rank > 0 ? FRACTIONS_ARRAY : FRACTIONS_SINGLE);
		if (fractions->shape.rank > 0)
			write_shape(writer, &fractions->shape);
		for (int i = 0; i < fractions->count; i++)
			write_unsigned(writer, double_to_bits(fractions->values[i]));
	}
	kept_encode((const Kept *) state, writer);
}

static void
percentile_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	uint64_t form = read_unsigned(reader);

	if (reader_require(reader, form <= FRACTIONS_ARRAY, "The form of p is unknown.") &&
		form != FRACTIONS_UNSET)
	{
		Shape shape = form == FRACTIONS_ARRAY ? read_shape(reader, MAX_FRACTIONS) : (Shape){0};
		int count = form == FRACTIONS_ARRAY ? shape_size(&shape) : 1;
		double *values = create_fractions((PercentileState *) state, &shape, count, allocator);

		for (int i = 0; i < count; i++)
		{
			values[i] = bits_to_double(read_unsigned(reader));
			reader_require(reader, is_fraction(values[i]), "A value of p is out of range.");
		}
	}
	kept_decode((Kept *) state, UNTIMED_WIDTH, reader, allocator);
}

const StateKind percentile_kind = {
	.name = "percentile",
	.tag = TAG_PERCENTILE,
	.size = sizeof(PercentileState),
	.ninputs = 1,
	.input = INPUT_DOUBLE,
	.add = percentile_add,
	.remove = percentile_remove,
	.merge = percentile_merge,
	.encode = percentile_encode,
	.decode = percentile_decode,
};

/* Among the sorted values: place + part / 10^scale, where the second term is below 1 */
typedef struct Position
{
	int place;
	UInt128 part;
	int scale;
} Position;

static Position
position_of(DecimalFraction fraction, int64_t count)
{
	UInt128 product = (UInt128) fraction.digits * (uint64_t) (count - 1);
	UInt128 unit = 1;

	/* Any unit above the product gives the same quotient and remainder. */
	for (int i = 0; i < fraction.scale && unit <= product; i++)
		unit *= 10;
	core_assert(product / unit + (product % unit != 0) < (uint64_t) count);
	return (Position){(int) (product / unit), product % unit, fraction.scale};
}

/* (low * 10^scale - (low - high) * part) / 10^scale, with the twos taken out of that power */
static Outcome
interpolate(double low, double high, Position position, const Format *format)
{
	Dyadic ends[2];
	Dyadic fall;
	Dyadic part;
	Dyadic change;
	Dyadic dividend;
	Dyadic divisor;

	if (isnan(low) || isnan(high) || (isinf(low) && isinf(high) && low != high))
		return outcome_value(CANONICAL_NAN);
	if (isinf(low) || isinf(high))
		return outcome_value(isinf(low) ? low : high);

	dyadic_from_double(&ends[0], low, -position.scale);
	dyadic_from_double(&ends[1], high, -position.scale);
	dyadic_subtract(&fall, &ends[0], &ends[1]);
	dyadic_from_limbs(&part, (mp_limb_t[]){(mp_limb_t) position.part, position.part >> LIMB_BITS},
					  2);
	dyadic_multiply(&change, &fall, &part);

	dyadic_from_double(&ends[0], low, 0);
	dyadic_multiply_fives(&ends[0], position.scale);
	dyadic_subtract(&dividend, &ends[0], &change);
	dyadic_set(&divisor, 1, 0);
	dyadic_multiply_fives(&divisor, position.scale);
	return round_quotient(&dividend, &divisor, format);
}

static inline int
upper_place(Position position)
{
	return position.place + (position.part != 0);
}

/* The rows on either side of the position have been selected. */
static Outcome
value_at(const Kept *kept, Position position, const Format *format)
{
	return interpolate(row_value(kept_row_at(kept->rows, position.place)),
					   row_value(kept_row_at(kept->rows, upper_place(position))), position, format);
}

void
find_percentiles(const State *state, const DecimalFraction *fractions, int count, double *results,
				 const Allocator *allocator)
{
	uint64_t *places = allocator->allocate(allocator->context, 2 * sizeof(uint64_t) * count);

	for (int i = 0; i < count; i++)
	{
		Position position = position_of(fractions[i], state->count);

		places[2 * i] = position.place;
		places[2 * i + 1] = upper_place(position);
	}
	sort_rows(places, UNTIMED_WIDTH, 2 * count, allocator);
	kept_select((const Kept *) state, places, 2 * count);
	allocator->release(places);

	for (int i = 0; i < count; i++)
	{
		allow_cancel(allocator);
		results[i] =
			value_at((const Kept *) state, position_of(fractions[i], state->count), &float8_format)
				.value;
	}
}

Outcome
median_formula(const State *state, const Format *format)
{
	Position middle = position_of((DecimalFraction){5, 1}, state->count);

	kept_select((const Kept *) state, (uint64_t[]){middle.place, upper_place(middle)}, 2);
	return value_at((const Kept *) state, middle, format);
}
