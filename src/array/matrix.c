/*
 * matrix.c
 *		The support functions of the matrix aggregates and of exact_least_squares().
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "funcapi.h"
#include "miscadmin.h"

#include "aggregate/carrier.h"
#include "aggregate/values.h"
#include "array/matrix.h"
#include "array/shape.h"
#include "core/kind/least_squares.h"

/* The fields of exact_fit */
typedef enum FitField
{
	FIT_N,
	FIT_COEFFICIENTS,
	FIT_STANDARD_ERRORS,
	FIT_R2,
	FIT_RESIDUAL_STDDEV,
	FIT_FIELD_COUNT
} FitField;

static inline int
length_of(const ArrayType *array)
{
	if (ARR_NDIM(array) > 1)
		ereport(ERROR, errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
				errmsg("a row of a matrix or a fit must be an array of one axis, not of shape %s",
					   lengths_to_text(ARR_DIMS(array), ARR_NDIM(array))));
	return ARR_NDIM(array) > 0 ? ARR_DIMS(array)[0] : 0;
}

bool
matrix_row_of(const ArrayType *array, MatrixRow *row)
{
	*row = (MatrixRow){length_of(array), (const double *) ARR_DATA_PTR(array)};
	if (row->width > MAX_MATRIX_COLUMNS)
		report_failure(STATUS_TOO_MANY_COLUMNS);
	if (ARR_HASNULL(array) && array_contains_nulls((ArrayType *) array))
		return false;
	if (ARR_ELEMTYPE(array) == FLOAT4OID)
	{
		double *values = palloc(row->width * sizeof(double));

		for (int i = 0; i < row->width; i++)
			values[i] = widen_real(((const float *) ARR_DATA_PTR(array))[i]);
		row->values = values;
	}
	return true;
}

/* A call has an array, or y and an array.  The latter's row is put together in the room. */
static bool
read_row(FunctionCallInfo fcinfo, MatrixRow *row, double room[MAX_PREDICTORS + 1])
{
	const ArrayType *array;

	if (PG_ARGISNULL(1) || PG_ARGISNULL(PG_NARGS() - 1))
		return false;
	array = PG_GETARG_ARRAYTYPE_P(PG_NARGS() - 1);
	if (PG_NARGS() == 2)
		return matrix_row_of(array, row);

	if (length_of(array) > MAX_PREDICTORS)
		report_failure(STATUS_TOO_MANY_PREDICTORS);
	if (!matrix_row_of(array, row))
		return false;
	room[0] = PG_GETARG_FLOAT8(1);
	memcpy(room + 1, row->values, row->width * sizeof(double));
	*row = (MatrixRow){row->width + 1, room};
	return true;
}

static Datum
add_row(FunctionCallInfo fcinfo)
{
	BoxedState *boxed = PG_GETARG_BOXED(0);
	double room[MAX_PREDICTORS + 1];
	Allocator allocator;
	MatrixRow row;

	if (boxed == NULL)
		boxed = boxed_create(&matrix_kind, aggregate_context(fcinfo));
	allocator = chunk_allocator(boxed);
	if (read_row(fcinfo, &row, room))
		check_status(matrix_add(&boxed->state, &(Input){.pointer = &row}, &allocator));
	PG_RETURN_POINTER(boxed);
}

static Datum
remove_row(FunctionCallInfo fcinfo)
{
	BoxedState *boxed = PG_GETARG_BOXED(0);
	Allocator allocator = chunk_allocator(boxed);
	double room[MAX_PREDICTORS + 1];
	MatrixRow row;

	if (boxed == NULL || (read_row(fcinfo, &row, room) &&
						  !matrix_remove(&boxed->state, &(Input){.pointer = &row}, &allocator)))
		PG_RETURN_NULL();
	PG_RETURN_POINTER(boxed);
}

DEFINE_FUNCTION(treduce_matrix_add, add_row(fcinfo))
DEFINE_FUNCTION(treduce_matrix_remove, remove_row(fcinfo))
DEFINE_FUNCTION(treduce_matrix_carry, carry_row(fcinfo, add_row, &matrix_kind))

DEFINE_FUNCTION(treduce_fit_add, add_row(fcinfo))
DEFINE_FUNCTION(treduce_fit_remove, remove_row(fcinfo))
DEFINE_FUNCTION(treduce_fit_carry, carry_row(fcinfo, add_row, &matrix_kind))

bool
is_matrix_transition(Oid function)
{
	FmgrInfo info;

	fmgr_info(function, &info);
	return info.fn_addr == treduce_matrix_add || info.fn_addr == treduce_fit_add;
}

/* An aggregate over stored states may have been given any kind, or none. */
static bool
has_matrix_rows(const BoxedState *boxed)
{
	if (boxed->kind != &matrix_kind && boxed->kind->tag != TAG_NONE)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s %s state does not hold a matrix or a fit", article_of(boxed->kind),
					   boxed->kind->name),
				errhint("exact_matrix_state(a) does."));
	return boxed->state.count > 0;
}

/* Each cell is the statistic of a pair, which does not care which of its columns is y. */
static Datum
finish_matrix(FunctionCallInfo fcinfo, const Statistic *statistic)
{
	const BoxedState *boxed = PG_GETARG_BOXED(0);
	const Matrix *matrix;
	ArrayResult result;
	int width;

	if (!has_matrix_rows(boxed))
		PG_RETURN_NULL();
	matrix = settled_matrix(&boxed->state);
	width = matrix->width;
	result = result_begin(&(Shape){2, {width, width}}, FLOAT8OID);
	for (int i = 0; i < width; i++)
	{
		CHECK_FOR_INTERRUPTS();
		for (int j = 0; j <= i; j++)
		{
			PairRoom room;
			NullableDatum cell =
				finish_as(&pair_kind, matrix_pair(matrix, i, j, &room), statistic, FLOAT8OID);

			result.values[i * width + j] = result.values[j * width + i] = cell.value;
			result.nulls[i * width + j] = result.nulls[j * width + i] = cell.isnull;
		}
	}
	result.count = width * width;
	return result_end(&result);
}

DEFINE_FUNCTION(treduce_covar_pop_as_float8_array, finish_matrix(fcinfo, &covar_pop_statistic))
DEFINE_FUNCTION(treduce_covar_samp_as_float8_array, finish_matrix(fcinfo, &covar_samp_statistic))
DEFINE_FUNCTION(treduce_corr_as_float8_array, finish_matrix(fcinfo, &corr_statistic))

static Datum
array_of_doubles(const double *values, int count)
{
	ArrayType *array = array_of_shape(&(Shape){1, {count}}, FLOAT8OID, sizeof(double));

	memcpy(ARR_DATA_PTR(array), values, count * sizeof(double));
	return PointerGetDatum(array);
}

PG_FUNCTION_INFO_V1(treduce_least_squares_as_exact_fit);
Datum
treduce_least_squares_as_exact_fit(PG_FUNCTION_ARGS)
{
	const BoxedState *boxed = PG_GETARG_BOXED(0);
	Allocator allocator = current_allocator();
	Datum values[FIT_FIELD_COUNT] = {0};
	bool nulls[FIT_FIELD_COUNT];
	TupleDesc descriptor;
	Fit fit = {0};
	bool is_unique;

	if (!has_matrix_rows(boxed))
		PG_RETURN_NULL();
	if (get_call_result_type(fcinfo, NULL, &descriptor) != TYPEFUNC_COMPOSITE ||
		descriptor->natts != FIT_FIELD_COUNT)
		elog(ERROR, "return type must be exact_fit");

	is_unique = outcome_exists(outcome_failure(fit_least_squares(&boxed->state, &fit, &allocator)));
	nulls[FIT_N] = false;
	nulls[FIT_COEFFICIENTS] = nulls[FIT_R2] = !is_unique;
	nulls[FIT_STANDARD_ERRORS] = nulls[FIT_RESIDUAL_STDDEV] = !is_unique || !fit.has_errors;

	values[FIT_N] = Int64GetDatum(boxed->state.count);
	values[FIT_COEFFICIENTS] = array_of_doubles(fit.coefficients, fit.ncoefficients);
	values[FIT_STANDARD_ERRORS] = array_of_doubles(fit.standard_errors, fit.ncoefficients);
	values[FIT_R2] = Float8GetDatum(fit.r2);
	values[FIT_RESIDUAL_STDDEV] = Float8GetDatum(fit.residual_stddev);
	return HeapTupleGetDatum(heap_form_tuple(descriptor, values, nulls));
}
