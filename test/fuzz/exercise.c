/*
 * Does to the states of an input all that a query could.  The sanitizers and
 * libFuzzer's limits judge every kind; a stored one must also stay readable.
 */
#include "fuzz.h"

#include "core/kind/stored.h"

/* Products double in size with their count.  Past this, they only cost time. */
#define LARGEST_DOUBLED 2048

static void
check(const StateKind *kind, const State *state)
{
	Bytes bytes = encode(kind, state);

	finish_all(kind, state);
	if (kind->stored != NULL)
	{
		assert_bytes(encode(kind, transmit(kind, state)), bytes);
		assert_bytes(parse_text(stored_to_text(kind, state, &arena)), bytes);
	}
}

/* NULL if the merge fails, as it may by a count, a width or a parameter */
static State *
merged(const StateKind *kind, const State *first, const State *second)
{
	State *state = arena_zeroed(kind->size);

	if (state_merge(kind, state, first, &arena) != STATUS_SUCCESS ||
		state_merge(kind, state, second, &arena) != STATUS_SUCCESS)
		return NULL;
	return state;
}

/* Takes any count but zero to the brink of overflow. */
static void
merge_with_itself(const StateKind *kind, const State *state)
{
	for (int i = 0; i < 63 && encode(kind, state).length <= LARGEST_DOUBLED; i++)
	{
		const State *twice = merged(kind, state, state);

		if (twice == NULL)
			break;
		state = twice;
	}
	check(kind, state);
}

static void
merge_and_subtract(const StateKind *kind, const State *first, const State *second)
{
	State *both = merged(kind, first, second);
	State *rest;

	if (both != NULL)
		check(kind, both);
	if (kind->stored == NULL)
		return;

	if (both != NULL)
	{
		kind->stored->subtract(kind, both, second, &arena);
		assert_bytes(encode(kind, both), encode(kind, first));
	}
	rest = transmit(kind, first);
	if (kind->stored->subtract(kind, rest, second, &arena) == STATUS_SUCCESS &&
		kind->stored->contradiction(kind, rest) == NULL)
		check(kind, rest);
}

static void
add_and_remove(const StateKind *kind, State *state, const double *values)
{
	Input row[MAX_INPUTS];

	make_row(kind, values, row);
	if (kind->add(state, row, &arena) != STATUS_SUCCESS)
		return;
	check(kind, state);
	if (kind->remove != NULL && kind->remove(state, row, &arena))
		finish_all(kind, state);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	Preamble preamble;
	size_t split;
	Decoded first;
	Decoded second;

	if (size < sizeof(preamble))
		return 0;
	memcpy(&preamble, data, sizeof(preamble));
	data += sizeof(preamble);
	size -= sizeof(preamble);
	split = size - preamble.second_length % (size + 1);
	first = decode_input((Bytes){data, split});
	second = decode_input((Bytes){data + split, size - split});

	if (first.kind != NULL)
	{
		check(first.kind, first.state);
		merge_with_itself(first.kind, first.state);
		if (second.kind == first.kind)
			merge_and_subtract(first.kind, first.state, second.state);
		add_and_remove(first.kind, first.state, preamble.row);
	}
	return unit_teardown(NULL);
}
