/*
 * conditions.c
 *		Tells from a range's summary for which of its rows a condition is true.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/array.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "scan/expr/evaluator.h"
#include "scan/expr/functions.h"
#include "scan/expr/purity.h"
#include "scan/summary/conditions.h"
#include "scan/summary/places.h"

/* Each element is compared with every range, so a longer list is left to the executor's hash. */
#define MAX_LIST_LENGTH 1000

typedef enum TestKind
{
	TEST_OPAQUE,
	TEST_AND,
	TEST_OR,
	TEST_IS_NULL,
	TEST_IS_NOT_NULL,
	TEST_COMPARISON
} TestKind;

struct RangeTest
{
	TestKind kind;
	const IndexedTable *table;
	List *operands;	   /* of AND and OR */
	bool is_unordered; /* any operand may be tested first, as an index would */
	int column;		   /* in the index */

	/* Of a comparison, which is true if it is for any of its scalars */
	Oid column_type;
	int accepted;
	Expr *scalar; /* NULL once it has been evaluated */
	bool is_safe;
	bool is_safe_if_reached;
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
describe_comparison(RangeTest *test, Expr *expr)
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
	test->column = indexed_column(test->table, list_nth(arguments, is_reversed));
	if (test->column < 0 || !is_scalar(scalar))
		return;

	test->kind = TEST_COMPARISON;
	test->column_type = test->table->layout->columns[test->column].type;
	test->accepted = !is_reversed ? accepted
								  : (accepted & EQUAL) | ((accepted & LESS) != 0 ? GREATER : 0) |
										((accepted & GREATER) != 0 ? LESS : 0);
	test->scalar = scalar;
	test->is_safe = is_safe_to_evaluate(scalar, FOR_ANY_VALUES, test->table->context);

	/* The planner has evaluated such a scalar too, to estimate the rows. */
	test->is_safe_if_reached = test->table->context->ecxt_estate != NULL ||
							   (can_be_remembered(scalar) && !has_parameter(scalar));
	test->is_array = is_array;
	test->scalar_type = getBaseType(is_array ? get_base_element_type(exprType((Node *) scalar))
											 : exprType((Node *) scalar));
}

static RangeTest *
make_test(const IndexedTable *table, Expr *expr)
{
	RangeTest *test = palloc0(sizeof(RangeTest));
	ListCell *cell;

	check_stack_depth();
	test->table = table;
	if (is_andclause(expr) || is_orclause(expr))
	{
		test->kind = is_andclause(expr) ? TEST_AND : TEST_OR;
		foreach (cell, ((BoolExpr *) expr)->args)
			test->operands = lappend(test->operands, make_test(table, lfirst(cell)));
	}
	else if (IsA(expr, NullTest))
	{
		test->column = indexed_column(table, ((NullTest *) expr)->arg);
		if (test->column >= 0)
			test->kind =
				((NullTest *) expr)->nulltesttype == IS_NULL ? TEST_IS_NULL : TEST_IS_NOT_NULL;
	}
	else if (IsA(expr, OpExpr) || IsA(expr, FuncExpr) || IsA(expr, ScalarArrayOpExpr))
		describe_comparison(test, expr);
	return test;
}

RangeTest *
range_test_create(const IndexedTable *table, List *conditions, bool is_where)
{
	RangeTest *test = make_test(table, make_andclause(conditions));

	test->is_unordered = is_where;
	return test;
}

bool
range_test_can_give(const RangeTest *test, Verdict verdict)
{
	bool takes_all = (test->kind == TEST_AND) == (verdict == TRUE_FOR_ALL);
	ListCell *cell;

	Assert(verdict != CANNOT_TELL);
	if (test->kind != TEST_AND && test->kind != TEST_OR)
		return test->kind != TEST_OPAQUE;
	foreach (cell, test->operands)
		if (range_test_can_give(lfirst(cell), verdict) != takes_all)
			return !takes_all;
	return takes_all;
}

static void
find_scalars(RangeTest *test)
{
	const IndexedTable *table = test->table;
	NullableDatum scalar =
		evaluator_run(evaluator_create(test->scalar, table->context, table->user));
	ColumnType type = column_type(test->scalar_type);
	Datum *values = &scalar.value;
	bool *isnull = &scalar.isnull;
	int count = 1;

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
			values[i] = to_column_value(values[i], type);
	}

	test->scalar = NULL;
	if (count > MAX_LIST_LENGTH)
	{
		test->kind = TEST_OPAQUE;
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
compare(RangeTest *test, const Slot *slot, bool is_reached)
{
	const SlotColumn *column = &slot->columns[test->column];
	Int128 least = place_of(Int64GetDatum(column->least.integer), test->column_type);
	Int128 greatest = place_of(Int64GetDatum(column->greatest.integer), test->column_type);
	Verdict verdict = TRUE_FOR_NONE;

	if (test->scalar != NULL && (test->is_safe || (is_reached && test->is_safe_if_reached)))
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
combine(RangeTest *test, const Slot *slot, bool is_reached)
{
	Verdict decisive = test->kind == TEST_AND ? TRUE_FOR_NONE : TRUE_FOR_ALL;
	Verdict verdict = test->kind == TEST_AND ? TRUE_FOR_ALL : TRUE_FOR_NONE;
	ListCell *cell;

	foreach (cell, test->operands)
	{
		Verdict operand = range_test_run(
			lfirst(cell), slot, is_reached && (verdict != CANNOT_TELL || test->is_unordered));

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
range_test_run(RangeTest *test, const Slot *slot, bool is_reached)
{
	Assert(slot->nrows > 0);
	switch (test->kind)
	{
		case TEST_AND:
		case TEST_OR:
			return combine(test, slot, is_reached);
		case TEST_IS_NULL:
			return true_for(slot->nrows - slot->columns[test->column].count, slot);
		case TEST_IS_NOT_NULL:
			return true_for(slot->columns[test->column].count, slot);
		case TEST_COMPARISON:
			return compare(test, slot, is_reached);
		default:
			return CANNOT_TELL;
	}
}
