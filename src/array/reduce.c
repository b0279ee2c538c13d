/*
 * reduce.c
 *		exact_array_reduce() and its relatives: which axes, and the result's shape.
 */
#include "postgres.h"

#include "array/walk.h"

static void
require_argument(FunctionCallInfo fcinfo, int position, const char *name)
{
	if (PG_ARGISNULL(position))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s must not be null", name));
}

static const int *
read_integers(FunctionCallInfo fcinfo, int position, const char *name, int *count)
{
	ArrayType *array;

	require_argument(fcinfo, position, name);
	array = PG_GETARG_ARRAYTYPE_P(position);
	if (array_contains_nulls(array))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s must not contain nulls", name));
	*count = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
	return (const int *) ARR_DATA_PTR(array);
}

/* Reads the array and the op, which come first.  False if the array is NULL. */
static bool
begin_reduction(FunctionCallInfo fcinfo, Reduction *reduction, NullableDatum initial)
{
	*reduction = (Reduction){.op = keyword_read(&op_keyword, fcinfo->args[1]), .initial = initial};
	if (!PG_ARGISNULL(0))
		reduction->array = PG_GETARG_ARRAYTYPE_P(0);
	return reduction->array != NULL;
}

/* With no axis left, the result is an array of one element. */
static Datum
reduce_to_shape(const Reduction *reduction, const Shape *shape)
{
	ArrayResult result =
		result_begin(shape->rank > 0 ? shape : &(Shape){1, {1}}, ARR_ELEMTYPE(reduction->array));

	reduce_array(reduction, &result);
	return result_end(&result);
}

PG_FUNCTION_INFO_V1(treduce_array_reduce);
Datum
treduce_array_reduce(PG_FUNCTION_ARGS)
{
	Reduction reduction;
	NullableDatum total;

	if (!begin_reduction(fcinfo, &reduction, fcinfo->args[2]))
		PG_RETURN_NULL();
	memset(reduction.reduced, true, sizeof(reduction.reduced));
	reduce_array(&reduction, &(ArrayResult){.values = &total.value, .nulls = &total.isnull});
	return return_nullable(fcinfo, total);
}

PG_FUNCTION_INFO_V1(treduce_array_reduce_axes);
Datum
treduce_array_reduce_axes(PG_FUNCTION_ARGS)
{
	Reduction reduction;
	Shape input;
	Shape output = {0};
	const int *axes;
	int naxes;

	if (!begin_reduction(fcinfo, &reduction, fcinfo->args[4]))
		PG_RETURN_NULL();
	input = shape_of(reduction.array);
	axes = read_integers(fcinfo, 2, "axes", &naxes);
	require_argument(fcinfo, 3, "keepdims");

	for (int i = 0; i < naxes; i++)
	{
		bool exists = axes[i] >= 1 && axes[i] <= input.rank;

		if (!exists || reduction.reduced[axes[i] - 1])
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					exists ? errmsg("axis %d is repeated", axes[i])
						   : errmsg("an array of shape %s has no axis %d",
									lengths_to_text(input.lengths, input.rank), axes[i]),
					errhint("Allowed axes are 1 to %d, each at most once.", input.rank));
		reduction.reduced[axes[i] - 1] = true;
	}

	for (int axis = 0; axis < input.rank; axis++)
		if (!reduction.reduced[axis] || PG_GETARG_BOOL(3))
			output.lengths[output.rank++] = reduction.reduced[axis] ? 1 : input.lengths[axis];
	return reduce_to_shape(&reduction, &output);
}

PG_FUNCTION_INFO_V1(treduce_array_reduce_to);
Datum
treduce_array_reduce_to(PG_FUNCTION_ARGS)
{
	Reduction reduction;
	Shape input;
	Shape output = {0};
	const int *lengths;
	int rank;
	bool broadcasts;

	if (!begin_reduction(fcinfo, &reduction, (NullableDatum){0, true}))
		PG_RETURN_NULL();
	input = shape_of(reduction.array);
	lengths = read_integers(fcinfo, 2, "shape", &rank);

	broadcasts = rank <= input.rank;
	for (int axis = 0; broadcasts && axis < input.rank; axis++)
	{
		int padding = input.rank - rank;
		int length = axis < padding ? 1 : lengths[axis - padding];

		reduction.reduced[axis] = length == 1;
		broadcasts = length == 1 || length == input.lengths[axis];
		if (axis >= padding)
			output.lengths[output.rank++] = length;
	}
	if (!broadcasts)
		ereport(ERROR, errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
				errmsg("cannot reduce an array of shape %s to shape %s",
					   lengths_to_text(input.lengths, input.rank),
					   lengths_to_text(lengths, Min(rank, 4 * MAXDIM))),
				errhint("The shape may have no more axes than the array. Counting from the last, "
						"each length must be 1 or the array's."));
	return reduce_to_shape(&reduction, &output);
}
