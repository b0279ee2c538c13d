/*
 * matrix.h
 *		The state of many columns: the sum of each, and that of the products of every two.
 *
 * It serves the covariance and correlation matrices, and least squares.
 */
#ifndef TREDUCE_MATRIX_H
#define TREDUCE_MATRIX_H

#include "core/kernel/gram.h"
#include "core/kind/element_states.h"

#define MAX_MATRIX_COLUMNS 1000

/* The input of matrix_kind */
typedef struct MatrixRow
{
	int width;
	const double *values;
} MatrixRow;

/*
 * Rows wait here until there are enough of them for the kernel, or until something reads the
 * totals.  That changes nothing that shows, so it may happen to a constant state too.
 */
typedef struct Matrix
{
	Allocator allocator;
	int width;
	char *columns;		   /* a sum state for each */
	Accumulator *products; /* a triangle; a value that is not finite adds nothing */

	double *waiting; /* column by column */
	int nwaiting;
	int capacity;
} Matrix;

/* Without rows it has no width, whatever its matrix still has. */
typedef struct MatrixState
{
	State state;
	Matrix *matrix; /* NULL before the first row */
} MatrixState;

/* All its totals are zero. */
extern Matrix *matrix_create(int width, const Allocator *allocator);
extern void matrix_release(Matrix *matrix);

/* About how much memory a state of ordinary data takes */
extern size_t matrix_footprint(int width, double rows);

/* The matrix, which the state must have, once all its rows are in the totals */
extern Matrix *settled_matrix(const State *state);

static inline Sums *
matrix_column(const Matrix *matrix, int index)
{
	return (Sums *) sum_state_at(matrix->columns, index);
}

static inline Accumulator *
matrix_products(const Matrix *matrix, int first, int second)
{
	return &matrix->products[triangle_index(first, second)];
}

typedef struct PairRoom
{
	SumsExtras extras;
	union
	{
		Sums sums;
		char bytes[SUMS_SIZE(PAIR_XY + 1)];
	};
} PairRoom;

/* Two columns of a settled matrix as a pair state, which only borrows their totals */
extern const State *matrix_pair(const Matrix *matrix, int y, int x, PairRoom *room);

/* The methods of matrix_kind that concern no encoding */
extern Status matrix_add(State *state, const Input *input, const Allocator *allocator);
extern bool matrix_remove(State *state, const Input *input, const Allocator *allocator);
extern Status matrix_merge(const StateKind *kind, State *state, const State *other,
						   const Allocator *allocator);
extern Status matrix_subtract(const StateKind *kind, State *state, const State *other,
							  const Allocator *allocator);

#endif
