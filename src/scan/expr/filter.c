/*
 * filter.c
 *		Comparisons and NULL tests on a batch.
 */
#include "postgres.h"

#include <math.h>

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"

#include "scan/expr/filter.h"

typedef enum Test
{
	TEST_IS_NULL,
	TEST_IS_NOT_NULL,
	TEST_INTEGERS,
	TEST_FLOATS,
	TEST_FUNCTION /* a date against a timestamp, or across time zones: these never fail */
} Test;

struct Filter
{
	Test test;
	int accepted; /* outcomes */
	Expr *operands[2];
	BatchExpr *forms[2];
	FmgrInfo function;
};

static bool
analyze(Expr *condition, Filter *filter)
{
	List *arguments;
	BatchFunction function = batch_function_of(condition, &arguments);
	bool can_fail = false;

	if (function.accepted != 0)
	{
		filter->test = function.operation == OPERATION_COMPARE_FLOATS	  ? TEST_FLOATS
					   : function.operation == OPERATION_COMPARE_INTEGERS ? TEST_INTEGERS
																		  : TEST_FUNCTION;
		filter->accepted = function.accepted;
		filter->function.fn_oid = function.function;
		filter->operands[0] = linitial(arguments);
		filter->operands[1] = lsecond(arguments);
	}
	else if (IsA(condition, NullTest) && !((NullTest *) condition)->argisrow)
	{
		filter->test =
			((NullTest *) condition)->nulltesttype == IS_NULL ? TEST_IS_NULL : TEST_IS_NOT_NULL;
		filter->operands[0] = filter->operands[1] = ((NullTest *) condition)->arg;
	}
	else
	{
		/* The planner writes b = true as b, and b = false as NOT b. */
		filter->test = TEST_INTEGERS;
		filter->accepted = EQUAL;
		filter->operands[0] = is_notclause(condition) ? get_notclausearg(condition) : condition;
		filter->operands[1] = (Expr *) makeBoolConst(!is_notclause(condition), false);
	}
	return batch_expr_supports(filter->operands[0], &can_fail) &&
		   batch_expr_supports(filter->operands[1], &can_fail) && !can_fail;
}

bool
filter_supports(Expr *condition)
{
	return analyze(condition, &(Filter){0});
}

Filter *
filter_compile(Expr *condition, BatchInputs *inputs)
{
	Filter *filter = palloc0(sizeof(Filter));

	analyze(condition, filter);
	filter->forms[0] = batch_expr_compile(filter->operands[0], inputs);
	filter->forms[1] = filter->operands[1] == filter->operands[0]
						   ? filter->forms[0]
						   : batch_expr_compile(filter->operands[1], inputs);
	if (filter->test == TEST_FUNCTION)
		fmgr_info(filter->function.fn_oid, &filter->function);
	return filter;
}

/* As PostgreSQL orders floats, NaN equals itself and is above all else. */
static pg_attribute_always_inline bool
passes(Test test, Filter *filter, int accepted, Datum left, Datum right)
{
	int order;

	if (test == TEST_FUNCTION)
		return DatumGetBool(FunctionCall2(&filter->function, left, right));
	if (test == TEST_INTEGERS)
		order = (DatumGetInt64(left) > DatumGetInt64(right)) -
				(DatumGetInt64(left) < DatumGetInt64(right));
	else
	{
		double a = DatumGetFloat8(left);
		double b = DatumGetFloat8(right);

		order = unlikely(isunordered(a, b)) ? (isnan(a) != 0) - (isnan(b) != 0) : (a > b) - (a < b);
	}
	return (accepted >> (order + 1) & 1) != 0;
}

/* These loops do not branch on the outcome, which no CPU could predict. */
static pg_attribute_always_inline void
keep_passing(Test test, Filter *filter, const Column *left, const Column *right,
			 Selection *selection)
{
	int accepted = filter->accepted;
	int count = selection->count;
	int kept = 0;

	for (int i = 0; i < count; i++)
	{
		uint16 row = selection->rows[i];

		selection->rows[kept] = row;
		kept += passes(test, filter, accepted, left->values[row], right->values[row]);
	}
	selection->count = kept;
}

static void
keep_by_nullness(const Column *column, bool isnull, Selection *selection)
{
	int count = selection->count;
	int kept = 0;

	if (!column->has_nulls && !isnull)
		return;
	for (int i = 0; i < count; i++)
	{
		uint16 row = selection->rows[i];

		selection->rows[kept] = row;
		kept += column->isnull[row] == isnull;
	}
	selection->count = kept;
}

void
filter_run(Filter *filter, int nrows, Selection *selection)
{
	const Column *left = batch_expr_run(filter->forms[0], nrows, NULL);
	const Column *right;

	keep_by_nullness(left, filter->test == TEST_IS_NULL, selection);
	if (filter->test == TEST_IS_NULL || filter->test == TEST_IS_NOT_NULL)
		return;

	right = batch_expr_run(filter->forms[1], nrows, NULL);
	keep_by_nullness(right, false, selection);
	if (filter->test == TEST_INTEGERS)
		keep_passing(TEST_INTEGERS, filter, left, right, selection);
	else if (filter->test == TEST_FLOATS)
		keep_passing(TEST_FLOATS, filter, left, right, selection);
	else
		keep_passing(TEST_FUNCTION, filter, left, right, selection);
}
