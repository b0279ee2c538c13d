/*
 * array_state.c
 *		The stored kind that keeps a sum state for each element of an array.
 *
 * array/elementwise.c also keeps a state for each element, and shares element_states.h with this
 * file.  It cannot take this kind's place: users keep these states, so their encoding is fixed and
 * names no op or type of the server's.  They also need subtraction, a text form and a check of
 * their consistency, which most of the kinds that it holds do not have.
 */
#include "core/kind/array_state.h"

#include "core/kind/array_text.h"

#define ELEMENT_COUNT_TOO_HIGH "An element has more rows than the state."

/* Room for the encoding of an element of ordinary data */
#define USUAL_ELEMENT_BYTES 24

/* Counts more rows, and gives an empty state their shape, but no room for their sums yet. */
static Status
admit(ArrayState *array, const Shape *shape, int64_t rows, const Allocator *allocator)
{
	if (rows > INT64_MAX - array->state.count)
		return STATUS_TOO_MANY_ROWS;
	if (!shapes_are_equal(&array->shape, shape))
	{
		if (array->state.count > 0)
			return STATUS_SHAPE_DIFFERS;
		if (shape_size(shape) > MAX_STATE_ELEMENTS)
			return STATUS_TOO_MANY_ELEMENTS;

		/* Compact sums cannot lose their rows, so an empty state has none. */
		core_assert(array->compact == NULL);
		if (array->elements != NULL)
			allocator->release(array->elements);
		array->shape = *shape;
		array->elements = NULL;
	}
	array->state.count += rows;
	return STATUS_SUCCESS;
}

/* The state must have been expanded. */
static inline State *
element_at(const ArrayState *array, int index)
{
	core_assert(array->elements != NULL);
	return sum_state_at(array->elements, index);
}

/* Makes sure that each element has a sum state of its own. */
static void
expand(ArrayState *array, const Allocator *allocator)
{
	if (array->elements != NULL)
		return;
	array->elements = allocate_zeroed(allocator, shape_size(&array->shape) * SUMS_SIZE(1));
	if (array->compact == NULL)
		return;
	for (int i = 0; i < array->compact->size; i++)
		compact_sums_expand(array->compact, i, (Sums *) element_at(array, i), allocator);
	compact_sums_release(array->compact, allocator);
	array->compact = NULL;
}

static inline double
value_at(const ArrayRow *row, int index)
{
	return row->reals != NULL ? widen_real(row->reals[index]) : row->values[index];
}

/* False if the state has been expanded already, or its shape has no elements */
static bool
need_compact(ArrayState *array, const Allocator *allocator)
{
	if (array->compact == NULL && array->elements == NULL && shape_size(&array->shape) > 0)
		array->compact = compact_sums_create(shape_size(&array->shape), allocator);
	return array->compact != NULL;
}

static bool
try_add_compactly(ArrayState *array, const ArrayRow *row, const Allocator *allocator)
{
	return row->reals != NULL && row->present == NULL && need_compact(array, allocator) &&
		   compact_sums_try_add(array->compact, row->reals, allocator);
}

static Status
add_to_elements(ArrayState *array, const ArrayRow *row, const Allocator *allocator)
{
	int size = shape_size(&row->shape);

	expand(array, allocator);
	if (row->reals != NULL)
		return sums_add_across(array->elements, row->reals, true, row->present, 0, size, allocator);
	return sums_add_across(array->elements, row->values, false, row->present, 0, size, allocator);
}

static Status
array_add(State *state, const Input *input, const Allocator *allocator)
{
	const ArrayRow *row = input->pointer;
	ArrayState *array = (ArrayState *) state;
	Status status = admit(array, &row->shape, 1, allocator);

	if (status == STATUS_SUCCESS && !try_add_compactly(array, row, allocator))
		status = add_to_elements(array, row, allocator);
	return status;
}

/* After the last row any shape may follow, which needs a fresh state.  False spoils this one. */
static bool
array_remove(State *state, const Input *input, const Allocator *allocator)
{
	const ArrayRow *row = input->pointer;
	ArrayState *array = (ArrayState *) state;
	int size = shape_size(&row->shape);

	if (state->count <= 1 || !shapes_are_equal(&array->shape, &row->shape))
		return false;
	expand(array, allocator);
	state->count--;
	for (int i = 0; i < size; i++)
	{
		State *element = element_at(array, i);

		if (element_is_present(row->present, i) &&
			!sum_kind.remove(element, &(Input){.real = value_at(row, i)}, allocator))
			return false;
		if (element->count > state->count)
			return false;
	}
	return true;
}

typedef Status Combination(const StateKind *kind, State *state, const State *other,
						   const Allocator *allocator);

static Status
combine(State *state, const State *other_state, Combination *combination,
		const Allocator *allocator)
{
	ArrayState *array = (ArrayState *) state;
	const ArrayState *other = (const ArrayState *) other_state;
	int size = shape_size(&other->shape);
	ElementRoom room;
	Status status;

	if (other_state->count == 0)
		return STATUS_SUCCESS;
	status = admit(array, &other->shape, 0, allocator);
	if (status == STATUS_SUCCESS)
		expand(array, allocator);
	for (int i = 0; i < size && status == STATUS_SUCCESS; i++)
		status = combination(&sum_kind, element_at(array, i), array_state_element(other, i, &room),
							 allocator);
	return status;
}

static Status
array_merge(const StateKind *kind, State *state, const State *other, const Allocator *allocator)
{
	ArrayState *array = (ArrayState *) state;
	const ArrayState *addend = (const ArrayState *) other;

	if (addend->compact != NULL && admit(array, &addend->shape, 0, allocator) == STATUS_SUCCESS &&
		need_compact(array, allocator) &&
		compact_sums_try_merge(array->compact, addend->compact, allocator))
		return STATUS_SUCCESS;
	return combine(state, other, state_merge, allocator);
}

static Status
array_subtract(const StateKind *kind, State *state, const State *other, const Allocator *allocator)
{
	Status status = combine(state, other, sums_subtract, allocator);

	state->count -= other->count;
	return status;
}

static const char *
array_contradiction(const StateKind *kind, const State *state)
{
	const ArrayState *array = (const ArrayState *) state;
	const char *problem = state->count < 0 ? "The count is negative." : NULL;
	int size = shape_size(&array->shape);

	for (int i = 0; i < size && problem == NULL; i++)
	{
		ElementRoom room;
		const State *element = array_state_element(array, i, &room);

		problem = element->count > state->count ? ELEMENT_COUNT_TOO_HIGH
												: sums_contradiction(&sum_kind, element);
	}
	return problem;
}

static void
array_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const ArrayState *array = (const ArrayState *) state;
	int size = shape_size(&array->shape);

	if (state->count == 0)
		return;
	write_shape(writer, &array->shape);
	if (array->compact != NULL && array->compact->remainders == NULL)
	{
		compact_sums_encode(array->compact, writer);
		return;
	}
	for (int i = 0; i < size; i++)
	{
		ElementRoom room;

		state_encode_untagged(&sum_kind, array_state_element(array, i, &room), writer);
	}
}

static size_t
array_encoding_room(const State *state)
{
	return (size_t) shape_size(&((const ArrayState *) state)->shape) * USUAL_ELEMENT_BYTES;
}

/* Reads what follows the count of a state with so many rows. */
static Status
merge_elements(ArrayState *array, int64_t rows, Reader *reader, const Allocator *allocator)
{
	Shape shape = rows > 0 ? read_shape(reader, MAX_STATE_ELEMENTS) : (Shape){0};
	int size = shape_size(&shape);
	Status status = shape.rank > 0 ? admit(array, &shape, rows, allocator) : STATUS_SUCCESS;

	if (shape.rank == 0 || status != STATUS_SUCCESS)
		return status;
	if (array->compact == NULL && array->elements == NULL && size > 0)
	{
		array->compact = compact_sums_try_decode(reader, size, rows, allocator);
		if (array->compact != NULL)
			return STATUS_SUCCESS;
	}

	expand(array, allocator);
	for (int i = 0; i < size && status == STATUS_SUCCESS && reader->problem == NULL; i++)
	{
		State *element = element_at(array, i);
		int64_t before = element->count;

		status = sums_merge_encoded(&sum_kind, element, reader, allocator);
		reader_require(reader, element->count - before <= rows, ELEMENT_COUNT_TOO_HIGH);
	}
	return status;
}

static Status
array_merge_encoded(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	return merge_elements((ArrayState *) state, read_count(reader), reader, allocator);
}

/* A merge into an empty state cannot fail. */
static void
array_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	int64_t rows = state->count;

	state->count = 0;
	merge_elements((ArrayState *) state, rows, reader, allocator);
}

static const StoredMethods stored_arrays = {
	.subtract = array_subtract,
	.contradiction = array_contradiction,
	.merge_encoded = array_merge_encoded,
	.print = array_print,
	.parse = array_parse,
};

const StateKind array_kind = {
	.name = "array",
	.tag = TAG_ARRAY,
	.size = sizeof(ArrayState),
	.ninputs = 1,
	.input = INPUT_POINTER,
	.stored = &stored_arrays,
	.add = array_add,
	.remove = array_remove,
	.merge = array_merge,
	.encode = array_encode,
	.decode = array_decode,
	.encoding_room = array_encoding_room,
};
