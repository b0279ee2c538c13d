/*
 * statistics.c
 *		What ANALYZE has found of the values that would divide a summary index.
 */
#include "postgres.h"

#include <math.h>

#include "catalog/pg_statistic.h"
#include "catalog/pg_type_d.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "inspect/statistics.h"
#include "scan/expr/evaluator.h"
#include "scan/plan/estimate.h"

static ValueStatistics
describe_column_values(PlannerInfo *root, Node *column)
{
	ValueStatistics values = {INFINITY, 1, true,
							  get_typavgwidth(exprType(column), exprTypmod(column))};
	VariableStatData data;
	AttStatsSlot correlation;

	examine_variable(root, column, 0, &data);
	if (HeapTupleIsValid(data.statsTuple))
	{
		Form_pg_statistic found = (Form_pg_statistic) GETSTRUCT(data.statsTuple);

		values.has_nulls = found->stanullfrac > 0;
		values.count = get_variable_numdistinct(&data, &(bool){false}) + values.has_nulls;
		values.width = found->stawidth;
		if (get_attstatsslot(&correlation, data.statsTuple, STATISTIC_KIND_CORRELATION, InvalidOid,
							 ATTSTATSSLOT_NUMBERS))
		{
			values.disorder = 1 - fabsf(correlation.numbers[0]);
			free_attstatsslot(&correlation);
		}
	}
	ReleaseVariableStats(data);
	return values;
}

/* How many values an expression can have by its very form; infinity if that says nothing */
static double
most_results(PlannerInfo *root, Expr *expr)
{
	double count;
	ListCell *cell;

	check_stack_depth();
	if (IsA(expr, Const))
		return 1;
	if (exprType((Node *) expr) == BOOLOID)
		return 2;
	if (!IsA(expr, CaseExpr))
		return most_values(root, expr);
	count = most_results(root, ((CaseExpr *) expr)->defresult);
	foreach (cell, ((CaseExpr *) expr)->args)
		count += most_results(root, lfirst_node(CaseWhen, cell)->result);
	return count;
}

ValueStatistics
describe_values(PlannerInfo *root, Expr *expr, int64 bucket)
{
	ValueStatistics values = describe_column_values(root, (Node *) expr);
	double combinations = 1;
	bool has_nulls = false;
	ListCell *cell;

	if (bucket > 0)
		values.count = Min(values.count, count_buckets(root, (Node *) expr, bucket));
	if (IsA(expr, Var))
		return values;
	foreach (cell, distinct_columns(expr))
	{
		ValueStatistics input = describe_column_values(root, lfirst(cell));

		combinations *= input.count;
		has_nulls |= input.has_nulls;
	}
	values.count = Min(values.count, Min(combinations, most_results(root, expr) + has_nulls));
	return values;
}

static double
magnitude_of(Datum value, Oid type)
{
	switch (type)
	{
		case FLOAT8OID:
			return fabs(DatumGetFloat8(value));
		case FLOAT4OID:
			return fabsf(DatumGetFloat4(value));
		case INT8OID:
			return fabs((double) DatumGetInt64(value));
		case INT4OID:
			return fabs((double) DatumGetInt32(value));
		case INT2OID:
			return fabs((double) DatumGetInt16(value));
		case NUMERICOID:
			return fabs(DatumGetFloat8(DirectFunctionCall1(numeric_float8_no_overflow, value)));
		default:
			return 1;
	}
}

void
include_value(Magnitudes *magnitudes, Datum value, Oid type)
{
	double magnitude = magnitude_of(value, type);

	if (magnitude > 0 && isfinite(magnitude))
		*magnitudes =
			(Magnitudes){Min(magnitudes->least, magnitude), Max(magnitudes->greatest, magnitude)};
}

Magnitudes
magnitudes_in_column(PlannerInfo *root, Var *column)
{
	static const int kinds[] = {STATISTIC_KIND_MCV, STATISTIC_KIND_HISTOGRAM};
	Oid type = getBaseType(column->vartype);
	VariableStatData data;
	AttStatsSlot slot;
	Magnitudes magnitudes = UNIT_MAGNITUDES;

	examine_variable(root, (Node *) column, 0, &data);
	for (size_t kind = 0; kind < lengthof(kinds) && HeapTupleIsValid(data.statsTuple); kind++)
	{
		if (!get_attstatsslot(&slot, data.statsTuple, kinds[kind], InvalidOid, ATTSTATSSLOT_VALUES))
			continue;
		for (int i = 0; i < slot.nvalues; i++)
			include_value(&magnitudes, slot.values[i], type);
		free_attstatsslot(&slot);
	}
	ReleaseVariableStats(data);
	return magnitudes;
}
