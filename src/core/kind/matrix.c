/*
 * matrix.c
 *		Takes rows and other states into a matrix state, and out again.
 */
#include "core/kind/matrix.h"

#include <math.h>
#include <sys/param.h>

#include "core/kind/tally.h"

/* Columns that lay a power of two apart would all compete for the same places in the cache. */
#define COLUMN_GAP 8

/* Measured: with fewer rows than this, adding them one by one is as fast. */
#define FEWEST_FOR_KERNEL 8

Matrix *
matrix_create(int width, const Allocator *allocator)
{
	Matrix *matrix = allocator->allocate(allocator->context, sizeof(Matrix));

	core_assert(width <= MAX_MATRIX_COLUMNS);
	*matrix = (Matrix){*allocator, width, allocate_zeroed(allocator, width * SUMS_SIZE(1)),
					   .products =
						   allocate_zeroed(allocator, triangle_size(width) * sizeof(Accumulator))};
	return matrix;
}

void
matrix_release(Matrix *matrix)
{
	Allocator allocator = matrix->allocator;

	for (int i = 0; i < matrix->width; i++)
	{
		Sums *column = matrix_column(matrix, i);

		accumulator_clear(&column->totals[0], &allocator);
		if (column->extras != NULL)
			allocator.release(column->extras);
	}
	for (int i = 0; i < triangle_size(matrix->width); i++)
		accumulator_clear(&matrix->products[i], &allocator);
	if (matrix->waiting != NULL)
		allocator.release(matrix->waiting);
	allocator.release(matrix->columns);
	allocator.release(matrix->products);
	allocator.release(matrix);
}

size_t
matrix_footprint(int width, double rows)
{
	return sizeof(Matrix) + triangle_size(width) * sizeof(Accumulator) +
		   width * (SUMS_SIZE(1) + (size_t) MIN(rows, GRAM_CAPACITY) * sizeof(double));
}

static inline int
column_stride(const Matrix *matrix)
{
	return matrix->capacity + COLUMN_GAP;
}

/* The row's values lie a stride apart. */
static void
tally_row(Matrix *matrix, const double *values, ptrdiff_t stride, int direction)
{
	const Allocator *allocator = &matrix->allocator;
	Unpacked factors[MAX_MATRIX_COLUMNS];

	for (int i = 0; i < matrix->width; i++)
	{
		double value = values[i * stride];
		Sums *column = matrix_column(matrix, i);
		Accumulator *products = matrix_products(matrix, i, 0);

		column->state.count += direction;
		tally_value(column, 0, 0, value, direction, allocator);
		factors[i] = isfinite(value) ? unpack_double(value) : (Unpacked){0};
		for (int j = 0; j <= i && factors[i].significand != 0; j++)
			if (factors[j].significand != 0)
				accumulator_add_product(&products[j], times(direction, factors[i]), factors[j],
										allocator);
	}
}

/* Once the values that are not finite have been counted, zeros take their places. */
static ValueBlock
tally_column(Matrix *matrix, int index)
{
	double *values = matrix->waiting + (ptrdiff_t) index * column_stride(matrix);
	Sums *column = matrix_column(matrix, index);
	ValueBlock block = block_survey(values, matrix->nwaiting);

	if (!block.finite)
	{
		for (int i = 0; i < block.count; i++)
			if (!isfinite(values[i]))
			{
				tally_special(column, 0, values[i], 1, &matrix->allocator);
				values[i] = 0;
			}
		block = block_survey(values, block.count);
	}
	column->state.count += block.count;
	tally_block(column, 0, 0, &block, &matrix->allocator);
	return block;
}

static void
settle(Matrix *matrix)
{
	ValueBlock blocks[MAX_MATRIX_COLUMNS];

	if (matrix->nwaiting < FEWEST_FOR_KERNEL || matrix->width == 0)
		for (int row = 0; row < matrix->nwaiting; row++)
			tally_row(matrix, matrix->waiting + row, column_stride(matrix), 1);
	else
	{
		for (int i = 0; i < matrix->width; i++)
			blocks[i] = tally_column(matrix, i);
		gram_add(matrix->products, blocks, matrix->width, &matrix->allocator);
	}
	matrix->nwaiting = 0;
}

Matrix *
settled_matrix(const State *state)
{
	Matrix *matrix = ((const MatrixState *) state)->matrix;

	settle(matrix);
	return matrix;
}

/* Gives a state without rows the width, and holds any other to it. */
static Status
admit(MatrixState *own, int width, const Allocator *allocator)
{
	if (own->matrix != NULL && own->matrix->width == width)
		return STATUS_SUCCESS;
	if (width > MAX_MATRIX_COLUMNS)
		return STATUS_TOO_MANY_COLUMNS;
	if (own->state.count > 0)
		return STATUS_LENGTH_DIFFERS;
	if (own->matrix != NULL)
		matrix_release(own->matrix);
	own->matrix = matrix_create(width, allocator);
	return STATUS_SUCCESS;
}

/* The room doubles each time that it is full, so a small group never has much of it. */
static void
make_room(Matrix *matrix)
{
	const Allocator *allocator = &matrix->allocator;

	settle(matrix);
	if (matrix->capacity == GRAM_CAPACITY)
		return;
	if (matrix->waiting != NULL)
		allocator->release(matrix->waiting);
	matrix->capacity = MAX(2 * matrix->capacity, 2 * FEWEST_FOR_KERNEL);
	matrix->waiting = allocator->allocate(
		allocator->context, MAX(matrix->width, 1) * sizeof(double) * column_stride(matrix));
}

Status
matrix_add(State *state, const Input *input, const Allocator *allocator)
{
	const MatrixRow *row = input->pointer;
	Status status = admit((MatrixState *) state, row->width, allocator);
	Matrix *matrix = ((MatrixState *) state)->matrix;
	double *place;
	ptrdiff_t stride;

	if (status != STATUS_SUCCESS)
		return status;
	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	if (state->count == 1)
	{
		/* Many a state has no second row, such as an operand of "+". */
		tally_row(matrix, row->values, 1, 1);
		return STATUS_SUCCESS;
	}

	if (matrix->nwaiting == matrix->capacity)
		make_room(matrix);
	place = matrix->waiting + matrix->nwaiting++;
	stride = column_stride(matrix);
	for (int i = 0; i < row->width; i++)
		place[i * stride] = row->values[i];
	return STATUS_SUCCESS;
}

/* After the last row any width may follow, which needs a fresh state. */
bool
matrix_remove(State *state, const Input *input, const Allocator *allocator)
{
	const MatrixRow *row = input->pointer;

	if (state->count <= 1 || ((MatrixState *) state)->matrix->width != row->width)
		return false;
	tally_row(settled_matrix(state), row->values, 1, -1);
	state->count--;
	return true;
}

/* All but the state's own count.  No column has more rows than that, so none can overflow. */
static Status
combine(State *state, const State *other_state, int direction, const Allocator *allocator)
{
	const Matrix *other;
	Matrix *matrix;
	Status status;

	if (other_state->count == 0)
		return STATUS_SUCCESS;
	other = settled_matrix(other_state);
	status = admit((MatrixState *) state, other->width, allocator);
	if (status != STATUS_SUCCESS)
		return status;

	matrix = ((MatrixState *) state)->matrix;
	for (int i = 0; i < matrix->width; i++)
	{
		allow_cancel(allocator);
		(direction > 0 ? state_merge : sums_subtract)(&sum_kind, &matrix_column(matrix, i)->state,
													  &matrix_column(other, i)->state, allocator);
		for (int j = 0; j <= i; j++)
		{
			Dyadic total;

			accumulator_read(matrix_products(other, i, j), &total);
			if (direction < 0)
				dyadic_negate(&total);
			accumulator_add_dyadic(matrix_products(matrix, i, j), &total, allocator);
		}
	}
	return STATUS_SUCCESS;
}

Status
matrix_merge(const StateKind *kind, State *state, const State *other, const Allocator *allocator)
{
	return combine(state, other, 1, allocator);
}

/* No row waits in a state that may be left with none. */
Status
matrix_subtract(const StateKind *kind, State *state, const State *other, const Allocator *allocator)
{
	Status status;

	if (state->count > 0)
		settled_matrix(state);
	status = combine(state, other, -1, allocator);
	state->count -= other->count;
	return status;
}

const State *
matrix_pair(const Matrix *matrix, int y, int x, PairRoom *room)
{
	const int indexes[] = {[PAIR_Y] = y, [PAIR_X] = x};
	Sums *pair = &room->sums;

	core_assert(matrix->nwaiting == 0);
	*pair = (Sums){matrix_column(matrix, y)->state, NULL};
	room->extras.fives = 0;
	for (int side = PAIR_Y; side <= PAIR_X; side++)
	{
		const Sums *column = matrix_column(matrix, indexes[side]);

		for (Special special = 0; special < SPECIAL_COUNT; special++)
			room->extras.specials[side][special] = sums_special(column, 0, special);
		if (column->extras != NULL)
			pair->extras = &room->extras;
		pair->totals[side] = column->totals[0];
	}
	pair->totals[PAIR_YY] = *matrix_products(matrix, y, y);
	pair->totals[PAIR_XX] = *matrix_products(matrix, x, x);
	pair->totals[PAIR_XY] = *matrix_products(matrix, y, x);
	return &pair->state;
}
