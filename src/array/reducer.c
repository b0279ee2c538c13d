/*
 * reducer.c
 *		Which operations each type of element has, and the state behind each.
 */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "utils/builtins.h"

#include "array/reducer.h"

const Keyword op_keyword = {
	"op", (const char *const[]){"sum", "avg", "product", "min", "max", "and", "or", "xor", NULL}};

static const Statistic *const float_reducers[OP_COUNT] = {
	[OP_SUM] = &sum_statistic, [OP_AVG] = &avg_statistic, [OP_PRODUCT] = &product_statistic,
	[OP_MIN] = &min_statistic, [OP_MAX] = &max_statistic, [OP_VARIANCE] = &var_pop_statistic,
};

static const Statistic *const point_reducers[OP_COUNT] = {
	[OP_SUM] = &complex_sum_statistic,
	[OP_AVG] = &complex_avg_statistic,
	[OP_PRODUCT] = &complex_product_statistic,
};

/* Booleans, as 0 and 1, have those from OP_MIN on. */
static const Statistic *const integer_reducers[OP_COUNT] = {
	[OP_SUM] = &integer_sum_statistic, [OP_PRODUCT] = &integer_product_statistic,
	[OP_MIN] = &integer_min_statistic, [OP_MAX] = &integer_max_statistic,
	[OP_AND] = &bit_and_statistic,	   [OP_OR] = &bit_or_statistic,
	[OP_XOR] = &bit_xor_statistic,
};

const Statistic *
reducer_find(ArrayOp op, Oid type)
{
	const Statistic *reducer = NULL;

	if (type == FLOAT8OID || type == FLOAT4OID)
		reducer = float_reducers[op];
	else if (type == POINTOID)
		reducer = point_reducers[op];
	else if (type == INT2OID || type == INT4OID || type == INT8OID ||
			 (type == BOOLOID && op >= OP_MIN))
		reducer = integer_reducers[op];
	return reducer;
}

const Statistic *
reducer_require(ArrayOp op, Oid type)
{
	const Statistic *reducer = reducer_find(op, type);
	StringInfoData allowed;

	if (reducer != NULL)
		return reducer;

	initStringInfo(&allowed);
	for (ArrayOp other = 0; other < OP_VARIANCE; other++)
		if (reducer_find(other, type) != NULL)
			appendStringInfo(&allowed, "%s'%s'", allowed.len > 0 ? ", " : "",
							 op_keyword.names[other]);
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("op '%s' does not apply to elements of type %s", op_keyword.names[op],
				   format_type_be(type)),
			allowed.len > 0 ? errhint("Allowed values for this type are %s.", allowed.data)
							: errhint("Cast to an array of double precision, real, smallint, "
									  "integer, bigint, boolean or point."));
}

NullableDatum
identity_of(ArrayOp op, Oid type)
{
	int identity = op == OP_AND ? -1 : op == OP_PRODUCT;

	if (op == OP_AVG || op == OP_MIN || op == OP_MAX)
		return (NullableDatum){0, true};
	if (type == FLOAT8OID || type == FLOAT4OID || type == POINTOID)
		return outcome_to_datum(outcome_value(identity), type);
	return outcome_to_datum(outcome_integer(identity), type);
}
