/*
 * array_text.c
 *		The fields in the text of an array state.
 */
#include "core/kind/array_text.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/format/text.h"
#include "core/kind/array_state.h"

static void
write_text(Writer *writer, const char *text)
{
	write_bytes(writer, text, strlen(text));
}

static void
write_labelled(Writer *writer, const char *label, int64_t number)
{
	char text[32];

	snprintf(text, sizeof(text), "%s%" PRId64, label, number);
	write_text(writer, text);
}

static void
write_fields(const ArrayState *array, Writer *writer, const Allocator *allocator)
{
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

/* The first pass only measures. */
char *
array_print(const StateKind *kind, const State *state, const Allocator *allocator)
{
	Writer writer = {0};

	write_fields((const ArrayState *) state, &writer, allocator);
	writer = (Writer){allocator->allocate(allocator->context, writer.length + 1), writer.length, 0};
	write_fields((const ArrayState *) state, &writer, allocator);
	writer.data[writer.length] = '\0';
	return (char *) writer.data;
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
