/*
 * norm.c
 *		The p-norm of a column: exact for p of 1, 2 and infinity.
 */
#include "core/kind/norm.h"

#include "core/kernel/kernel.h"
#include "core/kind/power_sum.h"
#include "core/kind/sums.h"

#define DEFAULT_P 2

typedef struct Norm
{
	union
	{
		State state;
		char sums[SUMS_SIZE(1)]; /* a state of the kind that exact_kind() gives */
	};
	double p; /* 0 until it is set, or the first row arrives */

	/* For the other values of p */
	uint64_t largest; /* as a bit pattern, so that NaN is above infinity */
	PowerSum powers;
} Norm;

/* The 1-norm is a sum of |x|, and the 2-norm comes from the dot product of |x| with itself. */
static const StateKind *
exact_kind(const Norm *norm)
{
	if (norm->p == 1)
		return &sum_kind;
	return norm->p == 2 ? &dot_kind : NULL;
}

static Status
norm_set_parameter(State *state, double p)
{
	Norm *norm = (Norm *) state;

	core_assert(norm_allows(p));
	if (norm->p != 0 && norm->p != p)
		return STATUS_P_DIFFERS;
	norm->p = p;
	return STATUS_SUCCESS;
}

static Norm *
started_norm(State *state)
{
	Norm *norm = (Norm *) state;

	if (norm->p == 0)
		norm->p = DEFAULT_P;
	return norm;
}

static Status
norm_add(State *state, const Input *row, const Allocator *allocator)
{
	Norm *norm = started_norm(state);
	double size = fabs(row[0].real);

	if (exact_kind(norm) != NULL)
		return exact_kind(norm)->add(state, (Input[]){{.real = size}, {.real = size}}, allocator);

	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	if (double_to_bits(size) > norm->largest)
		norm->largest = double_to_bits(size);
	if (norm->p != INFINITY && is_finite_nonzero(size))
		power_sum_add(&norm->powers, size, norm->p);
	return STATUS_SUCCESS;
}

static bool
norm_remove(State *state, const Input *row, const Allocator *allocator)
{
	const StateKind *kind = exact_kind((Norm *) state);
	double size = fabs(row[0].real);

	return kind != NULL &&
		   kind->remove(state, (Input[]){{.real = size}, {.real = size}}, allocator);
}

static bool
norm_add_block(State *state, const double *const *columns, int count, const Allocator *allocator)
{
	const StateKind *kind = exact_kind(started_norm(state));
	double sizes[BLOCK_CAPACITY];
	const double *values = columns[0];

	core_assert(count <= BLOCK_CAPACITY);
	if (kind == &sum_kind)
	{
		for (int i = 0; i < count; i++)
			sizes[i] = fabs(values[i]);
		values = sizes;
	}
	return kind != NULL &&
		   kind->add_block(state, (const double *[]){values, values}, count, allocator);
}

static Status
norm_merge(const StateKind *kind, State *state, const State *other_state,
		   const Allocator *allocator)
{
	Norm *norm = (Norm *) state;
	const Norm *other = (const Norm *) other_state;

	if (other->p == 0)
		return STATUS_SUCCESS;
	if (kind->set_parameter(state, other->p) != STATUS_SUCCESS)
		return STATUS_P_DIFFERS;
	if (exact_kind(norm) != NULL)
		return sums_merge(exact_kind(norm), state, other_state, allocator);

	if (other->largest > norm->largest)
		norm->largest = other->largest;
	power_sum_merge(&norm->powers, &other->powers);
	return STATUS_SUCCESS;
}

static void
norm_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const Norm *norm = (const Norm *) state;

	write_unsigned(writer, double_to_bits(norm->p));
	if (exact_kind(norm) != NULL)
		sums_encode(exact_kind(norm), state, writer);
	else
	{
		write_unsigned(writer, norm->largest);
		power_sum_encode(&norm->powers, writer);
	}
}

static void
norm_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	Norm *norm = (Norm *) state;

	norm->p = bits_to_double(read_unsigned(reader));
	reader_require(reader, norm_allows(norm->p) || (norm->p == 0 && state->count == 0),
				   "The norm's p is out of range.");
	if (exact_kind(norm) != NULL)
		sums_decode(exact_kind(norm), state, reader, allocator);
	else
	{
		norm->largest = (uint64_t) read_count(reader);
		power_sum_decode(&norm->powers, reader);
	}
}

const StateKind norm_kind = {
	.name = "norm",
	.tag = TAG_NORM,
	.size = sizeof(Norm),
	.ninputs = 1,
	.input = INPUT_DOUBLE,
	.set_parameter = norm_set_parameter,
	.add = norm_add,
	.remove = norm_remove,
	.add_block = norm_add_block,
	.merge = norm_merge,
	.encode = norm_encode,
	.decode = norm_decode,
};

Outcome
norm_formula(const State *state, const Format *format)
{
	const Norm *norm = (const Norm *) state;
	const Sums *sums = (const Sums *) state;
	Dyadic total;
	Dyadic one;

	if (exact_kind(norm) == NULL)
	{
		if (norm->largest >= INFINITY_BITS)
			return outcome_value(norm->largest > INFINITY_BITS ? CANONICAL_NAN : INFINITY);
		if (norm->p == INFINITY)
			return outcome_value(bits_to_double(norm->largest));
		return power_sum_root(&norm->powers, norm->p, format);
	}

	if (norm->p == 1 || !sums_finite(sums, 0))
		return sum_formula(state, format);
	accumulator_read(&sums->totals[0], &total);
	dyadic_set(&one, 1, 0);
	return round_root(&total, &one, format);
}
