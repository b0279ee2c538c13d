/*
 * array_text.c
 *		The fields in the text of an array state.
 */
#include "core/kind/array_text.h"

#include "core/format/text.h"
#include "core/kind/array_state.h"

static void
write_fields(const void *state, Writer *writer, const Allocator *allocator)
{
	const ArrayState *array = state;
	int size = shape_size(&array->shape);

	if (array->state.count == 0)
		return;
	for (int axis = 0; axis < array->shape.rank; axis++)
		write_labelled(writer, axis == 0 ? " shape=" : "x", array->shape.lengths[axis]);
	for (int i = 0; i < size; i++)
	{
		ElementRoom room;
		const State *element = array_state_element(array, i, &room);
		char *fields = sum_kind.stored->print(&sum_kind, element, allocator);

		write_labelled(writer, " [count=", element->count);
		write_text(writer, fields);
		write_text(writer, "]");
		allocator->release(fields);
	}
}

char *
array_print(const StateKind *kind, const State *state, const Allocator *allocator)
{
	return print_fields(write_fields, state, allocator);
}

/*
 * The decoder holds the count, the shape and the elements to each other.  Each field keeps its
 * meaning there, as the rank is written first and every element has the same fields.
 */
void
array_parse(const StateKind *kind, Reader *reader, Writer *writer, const Allocator *allocator)
{
	uint64_t lengths[MAX_RANK];
	int rank = 0;

	if (!accept_field(reader, "shape", ""))
		return;
	do
		lengths[rank++] = parse_count(reader);
	while (rank < MAX_RANK && accept_text(reader, "x"));
	write_unsigned(writer, (uint64_t) rank);
	for (int axis = 0; axis < rank; axis++)
		write_unsigned(writer, lengths[axis]);

	while (accept_text(reader, " [count="))
	{
		write_unsigned(writer, parse_count(reader));
		sum_kind.stored->parse(&sum_kind, reader, writer, allocator);
		reader_require(reader, accept_text(reader, "]"),
					   "An element's sum is not followed by \"]\".");
	}
}
