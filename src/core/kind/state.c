/*
 * state.c
 *		The operations that are the same for every kind of state.
 */
#include "core/kind/state.h"

#include "core/kernel/kernel.h"

static Status
add_one_by_one(const StateKind *kind, State *state, const double *const *columns, int ncolumns,
			   int count, const Allocator *allocator)
{
	Status status = STATUS_SUCCESS;

	for (int i = 0; i < count && status == STATUS_SUCCESS; i++)
	{
		Input row[MAX_INPUTS] = {{.real = columns[0][i]}, {.real = columns[ncolumns - 1][i]}};

		status = kind->add(state, row, allocator);
	}
	return status;
}

Status
state_add_columns(const StateKind *kind, State *state, const double *const *columns, int ncolumns,
				  size_t count, const Allocator *allocator)
{
	Status status = STATUS_SUCCESS;

	core_assert(ncolumns >= kind->ninputs && ncolumns <= MAX_INPUTS);
	for (size_t done = 0; done < count && status == STATUS_SUCCESS; done += BLOCK_CAPACITY)
	{
		int length = count - done < BLOCK_CAPACITY ? (int) (count - done) : BLOCK_CAPACITY;
		const double *block[MAX_INPUTS] = {columns[0] + done, columns[ncolumns - 1] + done};

		if (length < BLOCK_WORTHWHILE || kind->add_block == NULL ||
			!kind->add_block(state, block, length, allocator))
			status = add_one_by_one(kind, state, block, ncolumns, length, allocator);
	}
	return status;
}

Status
state_merge(const StateKind *kind, State *state, const State *other, const Allocator *allocator)
{
	int64_t count;
	Status status;

	core_assert(state != other && state->count >= 0 && other->count >= 0);
	if (__builtin_add_overflow(state->count, other->count, &count))
		return STATUS_TOO_MANY_ROWS;
	status = kind->merge(kind, state, other, allocator);
	state->count = count;
	return status;
}

void
state_encode(const StateKind *kind, const State *state, Writer *writer)
{
	core_assert(kind->tag != TAG_NONE && state->count >= 0);
	write_unsigned(writer, FORMAT_VERSION);
	write_unsigned(writer, kind->tag);
	state_encode_untagged(kind, state, writer);
}

uint64_t
state_decode_tag(Reader *reader)
{
	reader_require(reader, read_unsigned(reader) == FORMAT_VERSION, UNKNOWN_VERSION);
	return read_unsigned(reader);
}

void
state_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	state_decode_untagged(kind, state, reader, allocator);
	reader_finish(reader);
}
