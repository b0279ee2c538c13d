/*
 * integers.c
 *		Reductions of 64-bit integers whose intermediate values never overflow.
 */
#include "core/kind/integers.h"

static Status
integer_sum_add(State *state, const Input *row, const Allocator *allocator)
{
	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	((IntegerFold *) state)->value += row[0].integer;
	return STATUS_SUCCESS;
}

static bool
integer_sum_remove(State *state, const Input *row, const Allocator *allocator)
{
	if (!state_uncount_row(state))
		return false;
	((IntegerFold *) state)->value -= row[0].integer;
	return true;
}

static Status
integer_sum_merge(const StateKind *kind, State *state, const State *other,
				  const Allocator *allocator)
{
	((IntegerFold *) state)->value += ((const IntegerFold *) other)->value;
	return STATUS_SUCCESS;
}

/* Past 64 bits a product can only stay too large or become zero, so it need not grow. */
#define SATURATED (((Int128) 1 << 63) + 1)

static void
multiply_by(IntegerFold *fold, Int128 factor)
{
	Int128 product = fold->state.count > 0 ? fold->value * factor : factor;

	if (product > SATURATED || product < -SATURATED)
		product = product > 0 ? SATURATED : -SATURATED;
	core_assert(factor >= -SATURATED && factor <= SATURATED);
	fold->value = product;
}

static Status
integer_product_add(State *state, const Input *row, const Allocator *allocator)
{
	multiply_by((IntegerFold *) state, row[0].integer);
	return state_count_row(state) ? STATUS_SUCCESS : STATUS_TOO_MANY_ROWS;
}

static Status
integer_product_merge(const StateKind *kind, State *state, const State *other,
					  const Allocator *allocator)
{
	if (other->count > 0)
		multiply_by((IntegerFold *) state, ((const IntegerFold *) other)->value);
	return STATUS_SUCCESS;
}

static void
fold_encode(const StateKind *kind, const State *state, Writer *writer)
{
	Int128 value = ((const IntegerFold *) state)->value;

	write_signed(writer, (int64_t) (value >> LIMB_BITS));
	write_signed(writer, (int64_t) value);
}

static void
fold_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	uint64_t high = (uint64_t) read_signed(reader);
	Int128 value = (Int128) join_limbs(high, (uint64_t) read_signed(reader));
	Int128 reach = kind == &integer_product_kind ? SATURATED : (Int128) state->count << 63;

	/* This bound survives every merge, and keeps 128 bits from overflowing. */
	reader_require(reader, value >= -reach && value <= reach,
				   "A total is larger than its rows could make it.");
	((IntegerFold *) state)->value = value;
}

const StateKind integer_sum_kind = {
	.name = "integer sum",
	.tag = TAG_INTEGER_SUM,
	.size = sizeof(IntegerFold),
	.ninputs = 1,
	.input = INPUT_INTEGER,
	.add = integer_sum_add,
	.remove = integer_sum_remove,
	.merge = integer_sum_merge,
	.encode = fold_encode,
	.decode = fold_decode,
};

const StateKind integer_product_kind = {
	.name = "integer product",
	.tag = TAG_INTEGER_PRODUCT,
	.size = sizeof(IntegerFold),
	.ninputs = 1,
	.input = INPUT_INTEGER,
	.add = integer_product_add,
	.merge = integer_product_merge,
	.encode = fold_encode,
	.decode = fold_decode,
};

static Outcome
fold_value(const State *state)
{
	Int128 value = ((const IntegerFold *) state)->value;

	return value == (int64_t) value ? outcome_integer((int64_t) value)
									: outcome_failure(STATUS_OVERFLOW);
}

Outcome
integer_avg_formula(const State *state, const Format *format)
{
	Int128 value = ((const IntegerFold *) state)->value;
	UInt128 magnitude = value < 0 ? -(UInt128) value : (UInt128) value;
	Dyadic sum;
	Dyadic count;

	dyadic_from_limbs(
		&sum, (mp_limb_t[]){(mp_limb_t) magnitude, (mp_limb_t) (magnitude >> LIMB_BITS)}, 2);
	sum.negative = value < 0;
	dyadic_set(&count, state->count, 0);
	return round_quotient(&sum, &count, format);
}

FORMULA(integer_sum, fold_value(state))
FORMULA(integer_product, fold_value(state))
