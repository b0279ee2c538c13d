/*
 * matrix_kind.c
 *		The matrix state as a stored kind: its binary form, its text, and which states are valid.
 */
#include "core/format/text.h"
#include "core/kind/matrix.h"

#define BAD_WIDTH "The number of columns is out of range."

/* Room for the encoding of a total of ordinary data */
#define USUAL_TOTAL_BYTES 24

/*
 * Whether any rows at all give the state would take as long to tell as a fit does.  So each two
 * columns are held to the rules of a pair, and a fit watches for the rest.
 */
static const char *
matrix_contradiction(const StateKind *kind, const State *state)
{
	const char *problem = state->count < 0 ? "The count is negative." : NULL;
	const Matrix *matrix;

	if (problem != NULL || ((const MatrixState *) state)->matrix == NULL)
		return problem;
	matrix = settled_matrix(state);
	for (int i = 0; i < matrix->width && problem == NULL; i++)
	{
		allow_cancel(&matrix->allocator);
		for (int j = matrix->width > 1 ? i - 1 : i; j >= 0 && problem == NULL; j--)
		{
			PairRoom room;

			problem = sums_contradiction(&pair_kind, matrix_pair(matrix, i, j, &room));
		}
	}
	return problem;
}

static void
matrix_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const Matrix *matrix;

	if (state->count == 0)
		return;
	matrix = settled_matrix(state);
	write_unsigned(writer, (uint64_t) matrix->width);
	for (int i = 0; i < matrix->width; i++)
	{
		allow_cancel(&matrix->allocator);
		sums_encode(&sum_kind, &matrix_column(matrix, i)->state, writer);
		for (int j = 0; j <= i; j++)
		{
			Dyadic total;

			accumulator_read(matrix_products(matrix, i, j), &total);
			write_dyadic(writer, &total);
		}
	}
}

static size_t
matrix_encoding_room(const State *state)
{
	const Matrix *matrix = ((const MatrixState *) state)->matrix;

	return matrix != NULL ? (size_t) triangle_size(matrix->width + 1) * USUAL_TOTAL_BYTES : 0;
}

static void
decode_column(Matrix *matrix, int index, int64_t rows, Reader *reader)
{
	State *column = &matrix_column(matrix, index)->state;

	column->count = rows;
	sums_decode(&sum_kind, column, reader, &matrix->allocator);
	for (int j = 0; j <= index && reader->problem == NULL; j++)
	{
		Dyadic total;

		read_dyadic(reader, &total, 2 * LOWEST_BIT, 2 * OVERFLOW_BIT + 63);
		if (reader->problem == NULL)
			accumulator_add_dyadic(matrix_products(matrix, index, j), &total, &matrix->allocator);
	}
}

/* At least a byte must follow for each product, which bounds what a few bytes can ask for. */
static void
matrix_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	uint64_t width;
	Matrix *matrix;
	const char *problem;

	if (state->count == 0)
		return;
	width = read_unsigned(reader);
	if (!reader_require(reader, width <= MAX_MATRIX_COLUMNS, BAD_WIDTH) ||
		!reader_require(reader, triangle_size((int) width) <= reader->end - reader->next,
						"The data ends early."))
		return;

	matrix = ((MatrixState *) state)->matrix = matrix_create((int) width, allocator);
	for (int i = 0; i < matrix->width && reader->problem == NULL; i++)
	{
		allow_cancel(allocator);
		decode_column(matrix, i, state->count, reader);
	}
	problem = reader->problem == NULL ? matrix_contradiction(kind, state) : NULL;
	reader_require(reader, problem == NULL, problem);
}

/* The encoded state is checked by itself, as its faults might not show in the total. */
static Status
matrix_merge_encoded(const StateKind *kind, State *state, Reader *reader,
					 const Allocator *allocator)
{
	MatrixState other = {0};
	Status status = STATUS_SUCCESS;

	state_decode_untagged(kind, &other.state, reader, allocator);
	if (reader->problem == NULL)
		status = state_merge(kind, state, &other.state, allocator);
	if (other.matrix != NULL)
		matrix_release(other.matrix);
	return status;
}

static void
write_and_release(Writer *writer, char *text, const Allocator *allocator)
{
	write_text(writer, text);
	allocator->release(text);
}

static void
write_fields(const void *state, Writer *writer, const Allocator *allocator)
{
	const Matrix *matrix;

	if (((const State *) state)->count == 0)
		return;
	matrix = settled_matrix(state);
	write_labelled(writer, " columns=", matrix->width);
	for (int i = 0; i < matrix->width; i++)
	{
		write_labelled(writer, " [", i + 1);
		write_text(writer, ":");
		write_and_release(
			writer, sum_kind.stored->print(&sum_kind, &matrix_column(matrix, i)->state, allocator),
			allocator);
		for (int j = 0; j <= i; j++)
		{
			Dyadic total;

			accumulator_read(matrix_products(matrix, i, j), &total);
			write_text(writer, j == 0 ? " products=" : ", ");
			write_and_release(writer, total_to_text(&total, 0, allocator), allocator);
		}
		write_text(writer, "]");
	}
}

static char *
matrix_print(const StateKind *kind, const State *state, const Allocator *allocator)
{
	return print_fields(write_fields, state, allocator);
}

static void
parse_column(int index, Reader *reader, Writer *writer, const Allocator *allocator)
{
	static const char *const miscounted =
		"A column does not have one product with itself and with each column before it.";

	reader_require(reader,
				   accept_text(reader, " [") && parse_count(reader) == (uint64_t) index + 1 &&
					   accept_text(reader, ":"),
				   "A column is missing or out of order.");
	sum_kind.stored->parse(&sum_kind, reader, writer, allocator);
	require_field(reader, "products");
	for (int j = 0; j <= index && reader->problem == NULL; j++)
	{
		Dyadic total;

		reader_require(reader, j == 0 || accept_text(reader, ", "), miscounted);
		reader_require(reader, parse_total(reader, &total, allocator) == 0, NOT_BINARY_FRACTION);
		write_dyadic(writer, &total);
	}
	reader_require(reader, accept_text(reader, "]"), miscounted);
}

/* The decoder refuses columns in a state without rows, and a state with rows that has none. */
static void
matrix_parse(const StateKind *kind, Reader *reader, Writer *writer, const Allocator *allocator)
{
	uint64_t width;

	if (!accept_field(reader, "columns", ""))
		return;
	width = parse_count(reader);
	reader_require(reader, width <= MAX_MATRIX_COLUMNS, BAD_WIDTH);
	write_unsigned(writer, width);
	for (int i = 0; reader->problem == NULL && i < (int) width; i++)
		parse_column(i, reader, writer, allocator);
}

static const StoredMethods stored_matrices = {
	.subtract = matrix_subtract,
	.contradiction = matrix_contradiction,
	.merge_encoded = matrix_merge_encoded,
	.print = matrix_print,
	.parse = matrix_parse,
};

const StateKind matrix_kind = {
	.name = "matrix",
	.tag = TAG_MATRIX,
	.size = sizeof(MatrixState),
	.ninputs = 1,
	.input = INPUT_POINTER,
	.stored = &stored_matrices,
	.add = matrix_add,
	.remove = matrix_remove,
	.merge = matrix_merge,
	.encode = matrix_encode,
	.decode = matrix_decode,
	.encoding_room = matrix_encoding_room,
};
