/*
 * operators.c
 *		Adding to and taking from a stored state.
 *
 * A NULL operand stands for no rows.  So a NULL row cannot wipe a running total,
 * and nothing can be subtracted from a NULL total.
 */
#include "postgres.h"

#include "utils/fmgrprotos.h"

#include "aggregate/values.h"
#include "array/matrix.h"
#include "array/state.h"
#include "type/io.h"

static void
refuse_subtraction(const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("cannot subtract rows that the state does not hold"), errdetail("%s", problem));
}

static Datum
combine(BoxedState *total, const BoxedState *operand, bool subtract)
{
	Allocator allocator = chunk_allocator(total);
	const char *problem;

	if (!subtract)
	{
		boxed_merge(total, operand);
		return boxed_serialize(total);
	}

	total->kind = common_kind(total->kind, operand->kind);
	check_status(
		total->kind->stored->subtract(total->kind, &total->state, &operand->state, &allocator));
	problem = total->kind->stored->contradiction(total->kind, &total->state);
	if (problem != NULL)
		refuse_subtraction(problem);
	return boxed_serialize(total);
}

static Datum
combine_with_state(FunctionCallInfo fcinfo, bool subtract)
{
	if (subtract && PG_ARGISNULL(0) && !PG_ARGISNULL(1) &&
		stored_state_open(PG_GETARG_DATUM(1))->state.count > 0)
		refuse_subtraction("A NULL state holds no rows.");
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		return return_nullable(fcinfo, fcinfo->args[PG_ARGISNULL(0) ? 1 : 0]);
	return combine(stored_state_open(PG_GETARG_DATUM(0)), stored_state_open(PG_GETARG_DATUM(1)),
				   subtract);
}

/*
 * The state of one row, for a total of this kind.  A total of floats takes any number as a float8,
 * because a value that it took so in an earlier release must leave it in the same way.
 */
static BoxedState *
state_of_value(const StateKind *kind, Datum value, Oid type)
{
	Allocator allocator = current_allocator();
	BoxedState *row;
	DecimalRoom room;
	Input input;

	if (kind->input == INPUT_DECIMAL && type != FLOAT8OID)
		input.pointer = datum_to_decimal(value, type, &room);
	else
	{
		if (type != FLOAT8OID)
			value = DirectFunctionCall1(type == INT8OID ? i8tod : numeric_float8, value);
		input.real = DatumGetFloat8(value);
		if (kind->input == INPUT_DECIMAL)
			kind = kind->extends;
	}
	row = boxed_create(kind, CurrentMemoryContext);
	check_status(kind->add(&row->state, &input, &allocator));
	return row;
}

/* A value stands for the state of one row, and a missing total for an empty sum of its type. */
static Datum
combine_with_value(FunctionCallInfo fcinfo, Oid type, bool subtract)
{
	BoxedState *total;

	if (PG_ARGISNULL(1))
		return return_nullable(fcinfo, fcinfo->args[0]);
	total = PG_ARGISNULL(0) ? boxed_create(type == FLOAT8OID ? &sum_kind : &decimal_sum_kind,
										   CurrentMemoryContext)
							: stored_state_open(PG_GETARG_DATUM(0));
	if (total->kind->ninputs != 1 || total->kind->input == INPUT_POINTER)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cannot mix %s %s state with a single value", article_of(total->kind),
					   total->kind->name),
				errhint("The aggregate that made the state gives that of one row, as in (SELECT "
						"exact_stats_state(y, x))."));
	return combine(total, state_of_value(total->kind, PG_GETARG_DATUM(1), type), subtract);
}

/* Likewise, with an empty array state for a missing total */
static Datum
combine_with_array(FunctionCallInfo fcinfo, bool subtract)
{
	Allocator allocator = current_allocator();
	BoxedState *total;
	BoxedState *row;
	ArrayRow array;
	MatrixRow matrix_row;
	Input input = {.pointer = &array};

	if (PG_ARGISNULL(1))
		return return_nullable(fcinfo, fcinfo->args[0]);
	total = PG_ARGISNULL(0) ? boxed_create(&array_kind, CurrentMemoryContext)
							: stored_state_open(PG_GETARG_DATUM(0));
	if (total->kind != &matrix_kind)
	{
		require_kind(&array_kind, total->kind);
		array = array_row_for(&total->state, PG_GETARG_ARRAYTYPE_P(1));
	}
	else if (matrix_row_of(PG_GETARG_ARRAYTYPE_P(1), &matrix_row))
		input.pointer = &matrix_row;
	else
		return PG_GETARG_DATUM(0);
	row = boxed_create(total->kind, CurrentMemoryContext);
	check_status(row->kind->add(&row->state, &input, &allocator));
	return combine(total, row, subtract);
}

DEFINE_FUNCTION(treduce_state_plus_state, combine_with_state(fcinfo, false))
DEFINE_FUNCTION(treduce_state_minus_state, combine_with_state(fcinfo, true))
DEFINE_FUNCTION(treduce_state_plus_value, combine_with_value(fcinfo, FLOAT8OID, false))
DEFINE_FUNCTION(treduce_state_minus_value, combine_with_value(fcinfo, FLOAT8OID, true))
DEFINE_FUNCTION(treduce_state_plus_int8, combine_with_value(fcinfo, INT8OID, false))
DEFINE_FUNCTION(treduce_state_minus_int8, combine_with_value(fcinfo, INT8OID, true))
DEFINE_FUNCTION(treduce_state_plus_numeric, combine_with_value(fcinfo, NUMERICOID, false))
DEFINE_FUNCTION(treduce_state_minus_numeric, combine_with_value(fcinfo, NUMERICOID, true))
DEFINE_FUNCTION(treduce_state_plus_array, combine_with_array(fcinfo, false))
DEFINE_FUNCTION(treduce_state_minus_array, combine_with_array(fcinfo, true))
