/* Every kind of state in the core: how to decode it, give it a row, and finish it. */
#include "common/core/kinds.h"

#include "core/kind/array_state.h"
#include "core/kind/least_squares.h"
#include "core/kind/percentile.h"
#include "core/number/decimal.h"

Decoded
decode_as(const StateKind *(*kind_of)(uint64_t tag), Bytes bytes)
{
	Reader reader = reader_over(bytes.data, bytes.length);
	const StateKind *kind = kind_of(state_decode_tag(&reader));
	const char *problem;
	State *state = kind != NULL ? try_decode(kind, bytes, &problem) : NULL;

	return (Decoded){state != NULL ? kind : NULL, state};
}

/* So that not every decimal is a binary fraction, some are divided by a few fives. */
static const Decimal *
decimal_of(double value)
{
	Decimal *decimal = arena_zeroed(sizeof(Decimal));
	Unpacked parts = unpack_double(value);
	Dyadic number;

	if (isfinite(value))
	{
		dyadic_set(&number, parts.significand, parts.exponent);
		dyadic_to_decimal(&number, (int) (double_to_bits(value) % 3), decimal, &arena);
	}
	else
		decimal_from_text(decimal,
						  isnan(value) ? "NaN"
						  : value < 0  ? "-Infinity"
									   : "Infinity",
						  &arena);
	return decimal;
}

/* Both values, and a NULL where the lowest bits of the first say so */
static const ArrayRow *
array_of(const double *values)
{
	ArrayRow *array = arena_zeroed(sizeof(ArrayRow));
	uint8_t *present = arena_zeroed(1);

	*present = (uint8_t) ~(double_to_bits(values[0]) & 1);
	*array =
		(ArrayRow){{1, {MAX_INPUTS}}, arena_zeroed(MAX_INPUTS * sizeof(double)), present, NULL};
	memcpy((double *) array->values, values, MAX_INPUTS * sizeof(double));
	return array;
}

/* Both values, and the first with its last bit changed, which all but depends on that */
static const MatrixRow *
matrix_row_of(const double *values)
{
	MatrixRow *row = arena_zeroed(sizeof(MatrixRow));
	double *cells = arena_zeroed(3 * sizeof(double));

	memcpy(cells, values, MAX_INPUTS * sizeof(double));
	cells[2] = bits_to_double(double_to_bits(values[0]) ^ 1);
	*row = (MatrixRow){3, cells};
	return row;
}

/* A kind over integers reads the bits of the double. */
void
make_row(const StateKind *kind, const double *values, Input *row)
{
	for (int i = 0; i < MAX_INPUTS; i++)
		if (kind->input == INPUT_DECIMAL)
			row[i].pointer = decimal_of(values[i]);
		else if (kind == &array_kind)
			row[i].pointer = array_of(values);
		else if (kind == &matrix_kind)
			row[i].pointer = matrix_row_of(values);
		else
			row[i].real = values[i];
}

static void
finish_matrix(const State *state, ResultSink *sink)
{
	const Matrix *matrix = settled_matrix(state);
	Fit fit = {0};
	Status status = fit_least_squares(state, &fit, &arena);

	for (int i = 0; i < matrix->width; i++)
	{
		PairRoom room;
		const State *pair = matrix_pair(matrix, i, i / 2, &room);

		sink("covariance", state_finish(pair, &covar_samp_statistic, &float8_format));
		sink("correlation", state_finish(pair, &corr_statistic, &float8_format));
	}
	for (int i = 0; i < fit.ncoefficients; i++)
	{
		sink("coefficient", (Outcome){status, .value = fit.coefficients[i]});
		sink("error", (Outcome){status, .value = fit.standard_errors[i]});
	}
	sink("r2", (Outcome){status, .value = fit.r2});
	sink("residual", (Outcome){status, .value = fit.residual_stddev});
}

static void
finish_percentiles(const State *state, ResultSink *sink)
{
	static const DecimalFraction fractions[] = {{95, 2}, {0, 0}, {1, 0}, {5, 324}};
	double results[lengthof(fractions)];

	find_percentiles(state, fractions, lengthof(fractions), results, &arena);
	for (size_t i = 0; i < lengthof(fractions); i++)
		sink("percentile", outcome_value(results[i]));
}

void
finish_others(const StateKind *kind, const State *state, ResultSink *sink)
{
	if (state->count > 0 && kind == &matrix_kind)
		finish_matrix(state, sink);
	if (state->count > 0 && kind == &percentile_kind)
		finish_percentiles(state, sink);
}

static void
ignore_result(const char *name, Outcome outcome)
{
}

void
finish_all(const StateKind *kind, const State *state)
{
	char *result;

	finish_others(kind, state, ignore_result);
	for (size_t i = 0; all_statistics[i] != NULL; i++)
		for (int format = 0; format < FORMAT_COUNT && state_holds(kind, all_statistics[i]);
			 format++)
			state_finish(state, all_statistics[i], formats[format]);

	if (state->count > 0 && kind->finish_decimal != NULL)
		kind->finish_decimal(state, &result, &arena);
}
