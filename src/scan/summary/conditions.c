/*
 * conditions.c
 *		Tells from a range's summary for which of its rows a condition is true.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/array.h"
#include "utils/lsyscache.h"

#include "scan/expr/purity.h"
#include "scan/summary/conditions.h"
#include "scan/summary/places.h"

/* Each element is compared with every range, so a longer list is left to the executor's hash. */
#define MAX_LIST_LENGTH 1000

typedef enum TestForm
{
	FORM_OPAQUE,
	FORM_AND,
	FORM_OR,
	FORM_IS_NULL,
	FORM_IS_NOT_NULL,
	FORM_COMPARISON
} TestForm;

struct RangeTest
{
	TestForm form;
	List *operands; /* of AND and OR */
	int column;		/* in the index */

	/* Of a comparison, which is true if it is for any of its scalars */
	Oid column_type;
	int accepted;
	Probe *probe; /* NULL once the scalars are known */
	Oid scalar_type;
	bool is_array;
	int nspans;
	Span *spans; /* NULL scalars have none */
};

static bool
is_scalar(Expr *expr)
{
	return !contain_var_clause((Node *) expr) && is_repeatable(expr);
}

static void
describe_comparison(RangeTest *test, const SlotLayout *layout, Expr *expr, const Step *step,
					ExprContext *context)
{
	List *arguments = NIL;
	int accepted = batch_function_of(expr, &arguments).accepted;
	bool is_array = IsA(expr, ScalarArrayOpExpr);
	bool is_reversed;
	Expr *scalar;

	if (accepted == 0 || (is_array && !((ScalarArrayOpExpr *) expr)->useOr))
		return;
	is_reversed = !is_array && is_scalar(linitial(arguments));
	scalar = list_nth(arguments, !is_reversed);
	test->column = indexed_column(layout, list_nth(arguments, is_reversed));
	if (test->column < 0 || !is_scalar(scalar))
		return;

	test->form = FORM_COMPARISON;
	test->column_type = layout->columns[test->column].type;
	test->accepted = !is_reversed ? accepted
								  : (accepted & EQUAL) | ((accepted & LESS) != 0 ? GREATER : 0) |
										((accepted & GREATER) != 0 ? LESS : 0);
	test->probe = probe_create(scalar, step, context);
	test->is_array = is_array;
	test->scalar_type = getBaseType(is_array ? get_base_element_type(exprType((Node *) scalar))
											 : exprType((Node *) scalar));
}

/* That the executor has reached a step says nothing of the branches inside it. */
static RangeTest *
make_test(const SlotLayout *layout, Expr *expr, const Step *step, ExprContext *context)
{
	RangeTest *test = palloc0(sizeof(RangeTest));
	ListCell *cell;

	check_stack_depth();
	if (is_andclause(expr) || is_orclause(expr))
	{
		test->form = is_andclause(expr) ? FORM_AND : FORM_OR;
		foreach (cell, ((BoolExpr *) expr)->args)
			test->operands =
				lappend(test->operands, make_test(layout, lfirst(cell), NULL, context));
	}
	else if (IsA(expr, NullTest))
	{
		test->column = indexed_column(layout, ((NullTest *) expr)->arg);
		if (test->column >= 0)
			test->form =
				((NullTest *) expr)->nulltesttype == IS_NULL ? FORM_IS_NULL : FORM_IS_NOT_NULL;
	}
	else if (IsA(expr, OpExpr) || IsA(expr, FuncExpr) || IsA(expr, ScalarArrayOpExpr))
		describe_comparison(test, layout, expr, step, context);
	return test;
}

RangeTest *
range_test_create(const SlotLayout *layout, List *conditions, List *steps, ExprContext *context)
{
	RangeTest *test = palloc0(sizeof(RangeTest));
	ListCell *cell;

	test->form = FORM_AND;
	foreach (cell, conditions)
	{
		int position = foreach_current_index(cell);
		const Step *step = position < list_length(steps) ? list_nth(steps, position) : NULL;

		/* The last step may stand for all the conditions that are left. */
		if (step != NULL && step->expr != lfirst(cell))
			step = NULL;
		test->operands = lappend(test->operands, make_test(layout, lfirst(cell), step, context));
	}
	return test;
}

bool
range_test_can_give(const RangeTest *test, Verdict verdict)
{
	bool takes_all = (test->form == FORM_AND) == (verdict == TRUE_FOR_ALL);
	ListCell *cell;

	Assert(verdict != CANNOT_TELL);
	if (test->form != FORM_AND && test->form != FORM_OR)
		return test->form != FORM_OPAQUE;
	foreach (cell, test->operands)
		if (range_test_can_give(lfirst(cell), verdict) != takes_all)
			return !takes_all;
	return takes_all;
}

static void
find_scalars(RangeTest *test)
{
	NullableDatum scalar;
	Datum *values = &scalar.value;
	bool *isnull = &scalar.isnull;
	int count = 1;

	if (!probe_evaluate(test->probe, (NullableDatum){0, true}, &scalar))
		return;
	if (test->is_array && !scalar.isnull)
	{
		ArrayType *array = DatumGetArrayTypeP(scalar.value);
		int16 length;
		bool by_value;
		char alignment;

		get_typlenbyvalalign(test->scalar_type, &length, &by_value, &alignment);
		deconstruct_array(array, ARR_ELEMTYPE(array), length, by_value, alignment, &values, &isnull,
						  &count);
		for (int i = 0; i < count; i++)
			values[i] = to_column_value(values[i], test->scalar_type);
	}

	test->probe = NULL;
	if (count > MAX_LIST_LENGTH)
	{
		test->form = FORM_OPAQUE;
		return;
	}
	test->spans = MemoryContextAlloc(GetMemoryChunkContext(test), count * sizeof(Span));
	for (int i = 0; i < count; i++)
		if (!isnull[i])
			test->spans[test->nspans++] = span_of(values[i], test->scalar_type, test->column_type);
}

/* The outcomes that values from least to greatest may have against a scalar */
static int
possible_outcomes(Int128 least, Int128 greatest, Span scalar)
{
	return (least < scalar.to ? LESS : 0) | (greatest > scalar.from ? GREATER : 0) |
		   (least <= scalar.to && greatest >= scalar.from ? EQUAL : 0);
}

static Verdict
compare(RangeTest *test, const Slot *slot)
{
	const SlotColumn *column = &slot->columns[test->column];
	Int128 least = place_of(Int64GetDatum(column->least.integer), test->column_type);
	Int128 greatest = place_of(Int64GetDatum(column->greatest.integer), test->column_type);
	Verdict verdict = TRUE_FOR_NONE;

	if (test->probe != NULL)
		find_scalars(test);
	if (test->spans == NULL)
		return CANNOT_TELL;
	for (int i = 0; i < test->nspans && column->count > 0; i++)
	{
		int outcomes = possible_outcomes(least, greatest, test->spans[i]);

		if ((outcomes & ~test->accepted) == 0 && column->count == slot->nrows)
			return TRUE_FOR_ALL;
		if ((outcomes & test->accepted) != 0)
			verdict = CANNOT_TELL;
	}
	return verdict;
}

static Verdict
combine(RangeTest *test, const Slot *slot)
{
	Verdict decisive = test->form == FORM_AND ? TRUE_FOR_NONE : TRUE_FOR_ALL;
	Verdict verdict = test->form == FORM_AND ? TRUE_FOR_ALL : TRUE_FOR_NONE;
	ListCell *cell;

	foreach (cell, test->operands)
	{
		Verdict operand = range_test_run(lfirst(cell), slot);

		if (operand == decisive)
			return decisive;
		if (operand == CANNOT_TELL)
			verdict = CANNOT_TELL;
	}
	return verdict;
}

static Verdict
true_for(uint32 nrows, const Slot *slot)
{
	if (nrows == 0)
		return TRUE_FOR_NONE;
	return nrows == slot->nrows ? TRUE_FOR_ALL : CANNOT_TELL;
}

Verdict
range_test_run(RangeTest *test, const Slot *slot)
{
	Assert(slot->nrows > 0);
	switch (test->form)
	{
		case FORM_AND:
		case FORM_OR:
			return combine(test, slot);
		case FORM_IS_NULL:
			return true_for(slot->nrows - slot->columns[test->column].count, slot);
		case FORM_IS_NOT_NULL:
			return true_for(slot->columns[test->column].count, slot);
		case FORM_COMPARISON:
			return compare(test, slot);
		default:
			return CANNOT_TELL;
	}
}
