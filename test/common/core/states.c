/* The ways in which rows can reach a state, and states can travel as bytes. */
#include "common/core/states.h"

#include "core/kernel/kernel.h"
#include "core/kind/stored.h"

Rows
rows_for(const Subject *subject, Rows rows)
{
	int last = subject->ncolumns - 1;
	const double *values = rows.columns[last];

	if (!subject->kind->refuses_negatives)
		return rows;
	rows.columns[last] = arena_zeroed(rows.count * sizeof(double));
	for (int i = 0; i < rows.count; i++)
		rows.columns[last][i] = values[i] < 0 ? -values[i] : values[i];
	rows.columns[1 - last] = memcpy(arena_zeroed(rows.count * sizeof(double)),
									rows.columns[1 - last], rows.count * sizeof(double));
	return rows;
}

static State *
start_state(const Subject *subject)
{
	State *state = arena_zeroed(subject->kind->size);

	if (subject->parameter != 0)
		assert_int_equal(subject->kind->set_parameter(state, subject->parameter), STATUS_SUCCESS);
	return state;
}

static void
fill_inputs(const Subject *subject, Rows rows, int row, Input *inputs)
{
	inputs[0].real = rows.columns[0][row];
	inputs[1].real = rows.columns[subject->ncolumns - 1][row];
}

void
add_rows(const Subject *subject, State *state, Rows rows)
{
	for (int row = 0; row < rows.count; row++)
	{
		Input inputs[MAX_INPUTS];

		fill_inputs(subject, rows, row, inputs);
		assert_int_equal(subject->kind->add(state, inputs, &arena), STATUS_SUCCESS);
	}
}

bool
remove_rows(const Subject *subject, State *state, Rows rows)
{
	for (int row = 0; row < rows.count; row++)
	{
		Input inputs[MAX_INPUTS];

		fill_inputs(subject, rows, row, inputs);
		if (subject->kind->remove == NULL || !subject->kind->remove(state, inputs, &arena))
			return false;
	}
	return true;
}

State *
build_by_row(const Subject *subject, Rows rows)
{
	State *state = start_state(subject);

	add_rows(subject, state, rows);
	return state;
}

static State *
build_by_block(const Subject *subject, Rows rows, bool simd)
{
	const double *columns[] = {rows.columns[0], rows.columns[1]};
	State *state = start_state(subject);

	kernel_use_simd(simd);
	assert_int_equal(
		state_add_columns(subject->kind, state, columns, subject->ncolumns, rows.count, &arena),
		STATUS_SUCCESS);
	return state;
}

static State *
build_by_portable_block(const Subject *subject, Rows rows)
{
	return build_by_block(subject, rows, false);
}

static State *
build_by_simd_block(const Subject *subject, Rows rows)
{
	return build_by_block(subject, rows, true);
}

/* A random tree of merges over parts that may be empty, and may travel as bytes */
static State *
build_tree(const Subject *subject, Rows rows, int depth)
{
	int middle = random_between(0, rows.count);
	State *state;
	State *other;

	if (depth == 0)
		return routes[random_between(0, ROUTE_COUNT - 2)].build(subject, rows);

	state = build_tree(subject, rows_slice(rows, middle, rows.count), random_between(0, depth - 1));
	other = build_tree(subject, rows_slice(rows, 0, middle), depth - 1);
	if (one_in(2))
		other = transmit(subject->kind, other);
	assert_int_equal(state_merge(subject->kind, state, other, &arena), STATUS_SUCCESS);
	return one_in(2) ? transmit(subject->kind, state) : state;
}

static State *
build_by_merges(const Subject *subject, Rows rows)
{
	return build_tree(subject, rows, 3);
}

const Route routes[ROUTE_COUNT] = {
	{"by row", build_by_row},
	{"by portable block", build_by_portable_block},
	{"by SIMD block", build_by_simd_block},
	{"by merges", build_by_merges},
};

/* The buffers have no byte to spare, so that the sanitizer sees any access past the end. */
Bytes
encode(const StateKind *kind, const State *state)
{
	Writer sizer = {0};
	Writer writer;

	state_encode(kind, state, &sizer);
	writer = (Writer){.data = arena_zeroed(sizer.length), .capacity = sizer.length};
	state_encode(kind, state, &writer);
	assert_int_equal(writer.length, sizer.length);
	return (Bytes){writer.data, writer.length};
}

State *
try_decode(const StateKind *kind, Bytes bytes, const char **problem)
{
	const uint8_t *data = memcpy(arena_zeroed(bytes.length), bytes.data, bytes.length);
	Reader reader = {data, data + bytes.length, NULL};
	State *state = arena_zeroed(kind->size);

	if (reader_require(&reader, state_decode_tag(&reader) == kind->tag, "The tag is another's."))
		state_decode(kind, state, &reader, &arena);
	*problem = reader.problem;
	return reader.problem == NULL ? state : NULL;
}

Bytes
parse_text(const char *text)
{
	Writer writer = {arena_zeroed(strlen(text)), strlen(text), 0};

	if (stored_text_to_bytes(text, &writer, &arena) != NULL)
		return (Bytes){0};
	assert_true(writer.length <= writer.capacity);
	return (Bytes){writer.data, writer.length};
}

State *
transmit(const StateKind *kind, const State *state)
{
	const char *problem;
	State *copy = try_decode(kind, encode(kind, state), &problem);

	if (copy == NULL)
		fail_msg("a %s state was refused: %s", kind->name, problem);
	return copy;
}

void
assert_bytes(Bytes actual, Bytes expected)
{
	assert_int_equal(actual.length, expected.length);
	assert_memory_equal(actual.data, expected.data, expected.length);
}
