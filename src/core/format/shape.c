/*
 * shape.c
 *		The lengths of an array's axes, and their encoding.
 */
#include "core/format/shape.h"

int
shape_size(const Shape *shape)
{
	int size = shape->rank > 0;

	for (int axis = 0; axis < shape->rank; axis++)
		size *= shape->lengths[axis];
	return size;
}

void
write_shape(Writer *writer, const Shape *shape)
{
	write_unsigned(writer, (uint64_t) shape->rank);
	for (int axis = 0; axis < shape->rank; axis++)
		write_unsigned(writer, (uint64_t) shape->lengths[axis]);
}

Shape
read_shape(Reader *reader, int max_size)
{
	uint64_t rank = read_unsigned(reader);
	uint64_t size = 1;
	Shape shape = {0};

	reader_require(reader, rank >= 1 && rank <= MAX_RANK, "The rank is out of range.");
	while (reader->problem == NULL && shape.rank < (int) rank)
	{
		uint64_t length = read_unsigned(reader);

		size *= length;
		reader_require(reader, length <= (uint64_t) max_size && size <= (uint64_t) max_size,
					   "The shape has too many elements.");
		reader_require(reader,
					   (length > 0 || rank == 1) && size <= (uint64_t) (reader->end - reader->next),
					   "The shape does not fit the data.");
		shape.lengths[shape.rank++] = (int) length;
	}
	return reader->problem == NULL ? shape : (Shape){0};
}
