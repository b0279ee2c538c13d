/*
 * array_state.c
 *		The stored kind that keeps a sum state for each element of an array.
 */
#include "core/kind/array_state.h"

#include "core/kind/array_text.h"

#define ELEMENT_COUNT_TOO_HIGH "An element has more rows than the state."

/* Counts more rows, and gives an empty state their shape. */
static Status
admit(ArrayState *array, const Shape *shape, int64_t rows, const Allocator *allocator)
{
	size_t size = (size_t) shape_size(shape) * sum_kind.size;

	if (rows > INT64_MAX - array->state.count)
		return STATUS_TOO_MANY_ROWS;
	if (!shapes_are_equal(&array->shape, shape))
	{
		if (array->state.count > 0)
			return STATUS_SHAPE_DIFFERS;
		if (shape_size(shape) > MAX_STATE_ELEMENTS)
			return STATUS_TOO_MANY_ELEMENTS;
		if (array->elements != NULL)
			allocator->release(array->elements);
		array->shape = *shape;
		array->elements = memset(allocator->allocate(allocator->context, size), 0, size);
	}
	array->state.count += rows;
	return STATUS_SUCCESS;
}

static inline bool
is_present(const ArrayRow *row, int index)
{
	return row->present == NULL || (row->present[index / 8] >> index % 8 & 1) != 0;
}

/* No element counts more rows than the state, so none can refuse one. */
static Status
array_add(State *state, const Input *input, const Allocator *allocator)
{
	/* Local copies can stay in registers, since no store to an element can change them. */
	const ArrayRow row = *(const ArrayRow *) input->pointer;
	Status status = admit((ArrayState *) state, &row.shape, 1, allocator);
	const ArrayState array = *(ArrayState *) state;
	int size = status == STATUS_SUCCESS ? shape_size(&row.shape) : 0;

	for (int i = 0; i < size; i++)
		if (is_present(&row, i) && !sum_try_add(array_state_element(&array, i), row.values[i]))
			sum_kind.add(array_state_element(&array, i), &(Input){.real = row.values[i]},
						 allocator);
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
	state->count--;
	for (int i = 0; i < size; i++)
	{
		State *element = array_state_element(array, i);

		if (is_present(row, i) &&
			!sum_kind.remove(element, &(Input){.real = row->values[i]}, allocator))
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
	Status status;

	if (other_state->count == 0)
		return STATUS_SUCCESS;
	status = admit(array, &other->shape, 0, allocator);
	for (int i = 0; i < size && status == STATUS_SUCCESS; i++)
		status = combination(&sum_kind, array_state_element(array, i),
							 array_state_element(other, i), allocator);
	return status;
}

static Status
array_merge(const StateKind *kind, State *state, const State *other, const Allocator *allocator)
{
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
		const State *element = array_state_element(array, i);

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
	for (int i = 0; i < size; i++)
	{
		const State *element = array_state_element(array, i);

		write_unsigned(writer, (uint64_t) element->count);
		sums_encode(&sum_kind, element, writer);
	}
}

/* Reads what follows the count of a state with so many rows. */
static Status
merge_elements(ArrayState *array, int64_t rows, Reader *reader, const Allocator *allocator)
{
	Shape shape = rows > 0 ? read_shape(reader, MAX_STATE_ELEMENTS) : (Shape){0};
	int size = shape_size(&shape);
	Status status = shape.rank > 0 ? admit(array, &shape, rows, allocator) : STATUS_SUCCESS;

	for (int i = 0; i < size && status == STATUS_SUCCESS && reader->problem == NULL; i++)
	{
		State *element = array_state_element(array, i);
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
};
