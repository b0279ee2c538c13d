/*
 * extremes.c
 *		The least and the greatest of floats or of integers.
 */
#include "core/kind/extremes.h"

#include <math.h>

/* To be called before the new rows are counted */
static inline void
widen(Extremes *extremes, int64_t least, int64_t greatest)
{
	bool first = extremes->state.count == extremes->nans;

	core_assert(extremes->nans <= extremes->state.count);
	if (first || least < extremes->least)
		extremes->least = least;
	if (first || greatest > extremes->greatest)
		extremes->greatest = greatest;
}

Status
extremes_set_policy(State *state, double policy)
{
	Extremes *extremes = (Extremes *) state;

	if (extremes->policy != NAN_UNSET && extremes->policy != (NanPolicy) policy)
		return STATUS_POLICY_DIFFERS;
	extremes->policy = (NanPolicy) policy;
	return STATUS_SUCCESS;
}

static Status
integer_extremes_add(State *state, const Input *row, const Allocator *allocator)
{
	widen((Extremes *) state, row[0].integer, row[0].integer);
	return state_count_row(state) ? STATUS_SUCCESS : STATUS_TOO_MANY_ROWS;
}

static Status
extremes_add(State *state, const Input *row, const Allocator *allocator)
{
	Input key = {.integer = flip_negative((int64_t) double_to_bits(row[0].real))};

	if (!isnan(row[0].real))
		return integer_extremes_add(state, &key, allocator);
	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	((Extremes *) state)->nans++;
	return STATUS_SUCCESS;
}

static Status
extremes_merge(const StateKind *kind, State *state, const State *other_state,
			   const Allocator *allocator)
{
	Extremes *extremes = (Extremes *) state;
	const Extremes *other = (const Extremes *) other_state;

	if (other->state.count > other->nans)
		widen(extremes, other->least, other->greatest);
	extremes->nans += other->nans;
	return other->policy != NAN_UNSET ? extremes_set_policy(state, other->policy) : STATUS_SUCCESS;
}

static void
extremes_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const Extremes *extremes = (const Extremes *) state;

	write_unsigned(writer, extremes->policy);
	write_unsigned(writer, (uint64_t) extremes->nans);
	write_signed(writer, extremes->least);
	write_signed(writer, extremes->greatest);
}

static void
extremes_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	Extremes *extremes = (Extremes *) state;
	uint64_t policy = read_unsigned(reader);

	if (reader_require(reader, policy <= NAN_PROPAGATE, "The policy for NaN is unknown."))
		extremes->policy = (NanPolicy) policy;
	extremes->nans = read_count(reader);
	extremes->least = read_signed(reader);
	extremes->greatest = read_signed(reader);
	reader_require(reader, extremes->nans <= state->count, "There are more NaNs than rows.");
}

const StateKind extremes_kind = {
	.name = "extremes",
	.tag = TAG_EXTREMES,
	.size = sizeof(Extremes),
	.ninputs = 1,
	.input = INPUT_DOUBLE,
	.set_parameter = extremes_set_policy,
	.add = extremes_add,
	.merge = extremes_merge,
	.encode = extremes_encode,
	.decode = extremes_decode,
};

const StateKind integer_extremes_kind = {
	.name = "integer_extremes",
	.tag = TAG_INTEGER_EXTREMES,
	.size = sizeof(Extremes),
	.ninputs = 1,
	.input = INPUT_INTEGER,
	.set_parameter = extremes_set_policy,
	.add = integer_extremes_add,
	.merge = extremes_merge,
	.encode = extremes_encode,
	.decode = extremes_decode,
};

bool
extreme_is_nan(const Extremes *extremes, bool greatest)
{
	if (extremes->nans == extremes->state.count)
		return true;
	if (extremes->nans == 0 || extremes->policy == NAN_OMIT)
		return false;
	return greatest || extremes->policy == NAN_PROPAGATE;
}

static Outcome
float_extreme(const State *state, bool greatest)
{
	const Extremes *extremes = (const Extremes *) state;
	int64_t key = greatest ? extremes->greatest : extremes->least;

	if (extreme_is_nan(extremes, greatest))
		return outcome_value(CANONICAL_NAN);
	return outcome_value(bits_to_double((uint64_t) flip_negative(key)));
}

FORMULA(min, float_extreme(state, false))
FORMULA(max, float_extreme(state, true))
FORMULA(integer_min, outcome_integer(((const Extremes *) state)->least))
FORMULA(integer_max, outcome_integer(((const Extremes *) state)->greatest))
