/*
 * integers.c
 *		Reductions of 64-bit integers whose intermediate values never overflow.
 */
#include "core/integers.h"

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
	state->count--;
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

static void
fold_encode(const StateKind *kind, const State *state, Writer *writer)
{
	Wide value = ((const IntegerFold *) state)->value;

	write_signed(writer, (int64_t) (value >> LIMB_BITS));
	write_signed(writer, (int64_t) value);
}

static void
fold_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	uint64_t high = (uint64_t) read_signed(reader);
	Wide value = (Wide) join_limbs(high, (uint64_t) read_signed(reader));
	Wide reach = (Wide) state->count << 63;

	/* This bound survives every merge, and keeps 128 bits from overflowing. */
	reader_require(reader, value >= -reach && value <= reach,
				   "A total is larger than its rows could make it.");
	((IntegerFold *) state)->value = value;
}

const StateKind integer_sum_kind = {
	.name = "integer sum",
	.tag = TAG_INTEGER_SUM,
	.size = sizeof(IntegerFold),
	.add = integer_sum_add,
	.remove = integer_sum_remove,
	.merge = integer_sum_merge,
	.encode = fold_encode,
	.decode = fold_decode,
};

static Outcome
integer_fold_formula(const State *state, const Format *format)
{
	Wide value = ((const IntegerFold *) state)->value;

	return value == (int64_t) value ? outcome_integer((int64_t) value)
									: outcome_failure(STATUS_OVERFLOW);
}

DEFINE_STATISTIC(integer_fold, 1 << TAG_INTEGER_SUM)
