/*
 * reducer.c
 *		Which operations each type of element has, and the state behind each.
 */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "utils/builtins.h"

#include "array/reducer.h"
#include "core/kind/extremes.h"
#include "core/kind/integers.h"
#include "core/kind/product.h"
#include "core/kind/sums.h"

const Keyword op_keyword = {
	"op", (const char *const[]){"sum", "avg", "product", "min", "max", "and", "or", "xor", NULL}};

static const Reducer float_reducers[OP_COUNT] = {
	[OP_SUM] = {&sum_kind, &sum_statistic},
	[OP_AVG] = {&sum_kind, &avg_statistic},
	[OP_PRODUCT] = {&product_kind, &product_statistic},
	[OP_MIN] = {&extremes_kind, &min_statistic},
	[OP_MAX] = {&extremes_kind, &max_statistic},
};

static const Reducer point_reducers[OP_COUNT] = {
	[OP_SUM] = {&complex_sum_kind, &complex_sum_statistic},
	[OP_AVG] = {&complex_sum_kind, &complex_avg_statistic},
	[OP_PRODUCT] = {&complex_product_kind, &complex_product_statistic},
};

/* Booleans, as 0 and 1, have those from OP_MIN on. */
static const Reducer integer_reducers[OP_COUNT] = {
	[OP_SUM] = {&integer_sum_kind, &integer_fold_statistic},
	[OP_PRODUCT] = {&integer_product_kind, &integer_fold_statistic},
	[OP_MIN] = {&integer_extremes_kind, &integer_min_statistic},
	[OP_MAX] = {&integer_extremes_kind, &integer_max_statistic},
	[OP_AND] = {&bits_kind, &and_statistic},
	[OP_OR] = {&bits_kind, &or_statistic},
	[OP_XOR] = {&bits_kind, &xor_statistic},
};

const Reducer *
reducer_find(ArrayOp op, Oid type)
{
	const Reducer *reducer = NULL;

	if (type == FLOAT8OID || type == FLOAT4OID)
		reducer = &float_reducers[op];
	else if (type == POINTOID)
		reducer = &point_reducers[op];
	else if (type == INT2OID || type == INT4OID || type == INT8OID ||
			 (type == BOOLOID && op >= OP_MIN))
		reducer = &integer_reducers[op];
	return reducer != NULL && reducer->kind != NULL ? reducer : NULL;
}

const Reducer *
reducer_require(ArrayOp op, Oid type)
{
	const Reducer *reducer = reducer_find(op, type);
	StringInfoData allowed;

	if (reducer != NULL)
		return reducer;

	initStringInfo(&allowed);
	for (ArrayOp other = 0; other < OP_COUNT; other++)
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
