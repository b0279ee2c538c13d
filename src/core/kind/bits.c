/*
 * bits.c
 *		The bitwise and, or and exclusive or of integers.
 */
#include "core/kind/statistics.h"

typedef struct Bits
{
	State state;
	int64_t ever_clear;
	int64_t ever_set;
	int64_t parity;
} Bits;

static Status
bits_merge(const StateKind *kind, State *state, const State *other_state,
		   const Allocator *allocator)
{
	Bits *bits = (Bits *) state;
	const Bits *other = (const Bits *) other_state;

	bits->ever_clear |= other->ever_clear;
	bits->ever_set |= other->ever_set;
	bits->parity ^= other->parity;
	return STATUS_SUCCESS;
}

static Status
bits_add(State *state, const Input *row, const Allocator *allocator)
{
	Bits one = {{1}, ~row[0].integer, row[0].integer, row[0].integer};

	return state_count_row(state) ? bits_merge(&bits_kind, state, &one.state, allocator)
								  : STATUS_TOO_MANY_ROWS;
}

static void
bits_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const Bits *bits = (const Bits *) state;

	write_signed(writer, bits->ever_clear);
	write_signed(writer, bits->ever_set);
	write_signed(writer, bits->parity);
}

static void
bits_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	Bits *bits = (Bits *) state;

	bits->ever_clear = read_signed(reader);
	bits->ever_set = read_signed(reader);
	bits->parity = read_signed(reader);
}

const StateKind bits_kind = {
	.name = "bitwise",
	.tag = TAG_BITS,
	.size = sizeof(Bits),
	.ninputs = 1,
	.input = INPUT_INTEGER,
	.add = bits_add,
	.merge = bits_merge,
	.encode = bits_encode,
	.decode = bits_decode,
};

FORMULA(bit_and, outcome_integer(~((const Bits *) state)->ever_clear))
FORMULA(bit_or, outcome_integer(((const Bits *) state)->ever_set))
FORMULA(bit_xor, outcome_integer(((const Bits *) state)->parity))
