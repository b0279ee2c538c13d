/*
 * conditions.c
 *		Tells from a summary for which of its rows a condition is true.
 *
 * A comparison or a NULL test is decided by the bounds and the counts.  Any condition at all is
 * decided where the rows are alike to it, by evaluating it for one of them.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/array.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "numeric/packing.h"
#include "scan/expr/evaluator.h"
#include "scan/expr/functions.h"
#include "scan/expr/purity.h"
#include "scan/summary/conditions.h"
#include "scan/summary/constancy.h"
#include "scan/summary/places.h"
#include "summary/decimals.h"

/* Each element is compared with every range, so a longer list is left to the executor's hash. */
#define MAX_LIST_LENGTH 1000

/* A longer list is first left to that hash, and is not compared with a group of fewer rows. */
#define SHORT_LIST_LENGTH 8

typedef enum TestKind
{
	TEST_OPAQUE, /* to bounds and counts */
	TEST_AND,
	TEST_OR,
	TEST_IS_NULL,
	TEST_IS_NOT_NULL,
	TEST_COMPARISON
} TestKind;

/* How sure it is that one of PostgreSQL's own plans would come to a test */
typedef enum Reach
{
	PERHAPS_UNREACHED,
	REACHED_BY_INDEX, /* which would evaluate its scalar, but not test every row */
	REACHED_BY_ROWS
} Reach;

/* What a column is compared with */
typedef union Scalar
{
	Span span;
	Scaled decimal;
} Scalar;

struct RangeTest
{
	TestKind kind;
	const IndexedTable *table;
	List *operands;	   /* of AND and OR */
	bool is_unordered; /* any operand may be tested first, as an index would */
	int column;		   /* in the index */
	Bitmapset *columns;

	/* Of a comparison, which is true if it is for any of its scalars */
	Oid column_type;
	int accepted;
	Expr *scalar; /* NULL once it has been evaluated */
	bool is_safe;
	bool is_safe_if_reached;
	Oid scalar_type;
	bool is_array;
	int nscalars;
	Scalar *scalars; /* but for the NULLs */

	/* If a summary can tell that the rows are alike to it */
	Constancy *constancy;
	Expr *expr;
	bool cannot_fail;
	Evaluator *evaluator; /* made when it is first needed */
	List *inputs;		  /* the position of each in the index */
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
	test->column_type = column_at(test->table, test->column)->type;
	test->accepted = !is_reversed ? accepted
								  : (accepted & EQUAL) | ((accepted & LESS) != 0 ? GREATER : 0) |
										((accepted & GREATER) != 0 ? LESS : 0);
	test->scalar = scalar;
	test->is_safe = is_safe_to_evaluate(scalar, FOR_ANY_VALUES, test->table->context);

	/* The planner has evaluated such a scalar too, to estimate the rows. */
	test->is_safe_if_reached =
		!is_estimate(test->table) || (can_be_remembered(scalar) && !has_parameter(scalar));
	test->is_array = is_array;
	test->scalar_type = getBaseType(is_array ? get_base_element_type(exprType((Node *) scalar))
											 : exprType((Node *) scalar));
}

static void
describe_leaf(RangeTest *test, Expr *expr)
{
	const IndexedTable *table = test->table;
	ListCell *cell;

	if (IsA(expr, NullTest) &&
		(test->column = indexed_column(table, ((NullTest *) expr)->arg)) >= 0)
		test->kind = ((NullTest *) expr)->nulltesttype == IS_NULL ? TEST_IS_NULL : TEST_IS_NOT_NULL;
	else if (IsA(expr, OpExpr) || IsA(expr, FuncExpr) || IsA(expr, ScalarArrayOpExpr))
		describe_comparison(test, expr);
	if (test->kind != TEST_OPAQUE)
		test->columns = bms_make_singleton(test->column);

	foreach (cell, distinct_columns(expr))
		test->inputs = lappend_int(test->inputs, indexed_column(table, lfirst(cell)));
	if (list_member_int(test->inputs, -1) || !is_repeatable(expr) ||
		(test->constancy = constancy_create(table, list_make1(expr))) == NULL)
		return;
	test->expr = expr;
	test->cannot_fail = is_safe_to_evaluate(expr, FOR_ANY_VALUES, table->context);
	test->columns = bms_add_members(test->columns, constancy_columns(test->constancy));
}

static RangeTest *
make_test(const IndexedTable *table, Expr *expr)
{
	RangeTest *test = palloc0(sizeof(RangeTest));
	ListCell *cell;

	check_stack_depth();
	test->table = table;
	if (!is_andclause(expr) && !is_orclause(expr))
	{
		describe_leaf(test, expr);
		return test;
	}
	test->kind = is_andclause(expr) ? TEST_AND : TEST_OR;
	foreach (cell, ((BoolExpr *) expr)->args)
	{
		RangeTest *operand = make_test(table, lfirst(cell));

		test->operands = lappend(test->operands, operand);
		test->columns = bms_add_members(test->columns, operand->columns);
	}
	return test;
}

RangeTest *
range_test_create(const IndexedTable *table, List *conditions, bool is_where)
{
	RangeTest *test;

	conditions = with_indexed_expressions(table, conditions, false);
	test = make_test(table, list_length(conditions) == 1 ? linitial(conditions)
														 : make_andclause(conditions));
	test->is_unordered = is_where && test->kind == TEST_AND;
	return test;
}

bool
range_test_is_comparison(const RangeTest *test)
{
	return test->kind == TEST_COMPARISON && !test->is_array;
}

const Bitmapset *
range_test_columns(const RangeTest *test)
{
	return test->columns;
}

bool
range_test_can_give(const RangeTest *test, Verdict verdict)
{
	bool takes_all = (test->kind == TEST_AND) == (verdict == TRUE_FOR_ALL);
	ListCell *cell;

	Assert(verdict == TRUE_FOR_ALL || verdict == TRUE_FOR_NONE);
	if (test->kind != TEST_AND && test->kind != TEST_OR)
		return test->kind != TEST_OPAQUE || test->constancy != NULL;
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
	MemoryContext caller;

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
	caller = MemoryContextSwitchTo(GetMemoryChunkContext(test));
	test->scalars = palloc(count * sizeof(Scalar));
	for (int i = 0; i < count; i++)
	{
		Scalar *next = &test->scalars[test->nscalars];

		if (isnull[i])
			continue;
		if (test->column_type == NUMERICOID)
			unpack_any(PointerGetDatum(PG_DETOAST_DATUM_COPY(values[i])), &next->decimal);
		else
			next->span = span_of(values[i], test->scalar_type, test->column_type);
		test->nscalars++;
	}
	MemoryContextSwitchTo(caller);
}

/* The outcomes that values from least to greatest may have against a scalar */
static inline int
possible_outcomes(Int128 least, Int128 greatest, Span scalar)
{
	return (least < scalar.to ? LESS : 0) | (greatest > scalar.from ? GREATER : 0) |
		   (least <= scalar.to && greatest >= scalar.from ? EQUAL : 0);
}

static Verdict
compare(RangeTest *test, const RangeGroups *groups, uint32 group)
{
	const Cell *cell = cell_of(groups, test->column, group);
	bool is_decimal = test->column_type == NUMERICOID;
	Int128 least = place_of(Int64GetDatum(cell->least.integer), test->column_type);
	Int128 greatest = place_of(Int64GetDatum(cell->greatest.integer), test->column_type);
	Scaled bounds[DECIMAL_GREATEST + 1];
	Verdict verdict = TRUE_FOR_NONE;

	if (cell->count == 0)
		return TRUE_FOR_NONE;
	if (is_decimal && !decimals_have(cell_bytes(groups, test->column, group), DECIMAL_GREATEST))
		return CANNOT_TELL;
	if (is_decimal)
		decimals_read(cell_bytes(groups, test->column, group), DECIMAL_GREATEST, bounds);

	for (const Scalar *scalar = test->scalars; scalar < test->scalars + test->nscalars; scalar++)
	{
		int outcomes =
			is_decimal
				? possible_outcomes(scaled_compare(&bounds[DECIMAL_LEAST], &scalar->decimal),
									scaled_compare(&bounds[DECIMAL_GREATEST], &scalar->decimal),
									(Span){0, 0})
				: possible_outcomes(least, greatest, scalar->span);

		if ((outcomes & ~test->accepted) == 0 && cell->count == groups->nrows[group])
			return TRUE_FOR_ALL;
		if ((outcomes & test->accepted) != 0)
			verdict = CANNOT_TELL;
	}
	return verdict;
}

static Verdict
evaluate_if_alike(RangeTest *test, const RangeGroups *groups, uint32 group, Reach reach)
{
	const IndexedTable *table = test->table;
	NullableDatum result;
	ListCell *cell;

	if (test->constancy == NULL || !rows_are_alike(test->constancy, groups, group) ||
		(!test->cannot_fail && reach != REACHED_BY_ROWS))
		return CANNOT_TELL;
	if (!test->cannot_fail && is_estimate(table))
		return TRUE_FOR_ALL_OR_NONE;
	if (test->evaluator == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(GetMemoryChunkContext(test));

		test->evaluator = evaluator_create(test->expr, table->context, table->user);
		MemoryContextSwitchTo(caller);
	}
	foreach (cell, test->inputs)
		evaluator_set(test->evaluator, foreach_current_index(cell),
					  cell_value(groups, lfirst_int(cell), group));
	result = evaluator_run(test->evaluator);
	return !result.isnull && DatumGetBool(result.value) ? TRUE_FOR_ALL : TRUE_FOR_NONE;
}

static Verdict
run_comparison(RangeTest *test, const RangeGroups *groups, uint32 group, Reach reach)
{
	Verdict verdict = CANNOT_TELL;

	if (test->scalar != NULL &&
		(test->is_safe || (reach != PERHAPS_UNREACHED && test->is_safe_if_reached)))
		find_scalars(test);
	if (test->nscalars > SHORT_LIST_LENGTH)
		verdict = evaluate_if_alike(test, groups, group, reach);
	if (verdict == CANNOT_TELL && test->scalars != NULL &&
		(uint32) test->nscalars <= Max(groups->nrows[group], SHORT_LIST_LENGTH))
		verdict = compare(test, groups, group);
	return verdict != CANNOT_TELL ? verdict : evaluate_if_alike(test, groups, group, reach);
}

static Verdict
true_for(uint32 ntrue, uint32 nrows)
{
	if (ntrue == 0)
		return TRUE_FOR_NONE;
	return ntrue == nrows ? TRUE_FOR_ALL : CANNOT_TELL;
}

static Verdict run_test(RangeTest *test, const RangeGroups *groups, uint32 group, Reach reach);

static Verdict
combine(RangeTest *test, const RangeGroups *groups, uint32 group, Reach reach)
{
	Verdict decisive = test->kind == TEST_AND ? TRUE_FOR_NONE : TRUE_FOR_ALL;
	Verdict verdict = test->kind == TEST_AND ? TRUE_FOR_ALL : TRUE_FOR_NONE;
	ListCell *cell;

	foreach (cell, test->operands)
	{
		Verdict operand = run_test(lfirst(cell), groups, group, reach);

		if (operand == decisive)
			return decisive;
		if (operand == CANNOT_TELL)
		{
			verdict = CANNOT_TELL;
			reach = test->is_unordered ? Min(reach, REACHED_BY_INDEX) : PERHAPS_UNREACHED;
		}
		else if (operand == TRUE_FOR_ALL_OR_NONE && verdict != CANNOT_TELL)
			verdict = operand;
	}
	return verdict;
}

static Verdict
run_test(RangeTest *test, const RangeGroups *groups, uint32 group, Reach reach)
{
	uint32 nrows = groups->nrows[group];

	switch (test->kind)
	{
		case TEST_AND:
		case TEST_OR:
			return combine(test, groups, group, reach);
		case TEST_IS_NULL:
			return true_for(nrows - cell_of(groups, test->column, group)->count, nrows);
		case TEST_IS_NOT_NULL:
			return true_for(cell_of(groups, test->column, group)->count, nrows);
		case TEST_COMPARISON:
			return run_comparison(test, groups, group, reach);
		default:
			return evaluate_if_alike(test, groups, group, reach);
	}
}

Verdict
range_test_run(RangeTest *test, const RangeGroups *groups, uint32 group, bool is_reached)
{
	Assert(groups->nrows[group] > 0);
	return run_test(test, groups, group, is_reached ? REACHED_BY_ROWS : PERHAPS_UNREACHED);
}
