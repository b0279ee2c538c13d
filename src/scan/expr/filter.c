/*
 * filter.c
 *		Comparisons and NULL tests on a batch.
 */
#include "postgres.h"

#include <math.h>

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"

#include "scan/expr/filter.h"

/* The outcomes of a comparison, as bits */
#define LESS 1
#define EQUAL 2
#define GREATER 4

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
	Vector *vectors[2];
	FmgrInfo function;
};

static int
accepted_outcomes(const char *name)
{
	static const char *const names[] = {
		[LESS] = "<",	 [EQUAL] = "=",			  [LESS | EQUAL] = "<=",
		[GREATER] = ">", [LESS | GREATER] = "<>", [EQUAL | GREATER] = ">="};

	for (int outcomes = LESS; name != NULL && outcomes < (int) lengthof(names); outcomes++)
		if (strcmp(name, names[outcomes]) == 0)
			return outcomes;
	return 0;
}

static bool
analyze_comparison(OpExpr *comparison, Filter *filter)
{
	Oid left = exprType(linitial(comparison->args));
	Oid right = exprType(llast(comparison->args));

	filter->accepted = accepted_outcomes(builtin_operator_name(&comparison->xpr));
	filter->operands[0] = linitial(comparison->args);
	filter->operands[1] = llast(comparison->args);
	if (domain_of(left) == DOMAIN_FLOAT)
		filter->test = TEST_FLOATS;
	else
		filter->test =
			domain_of(left) == DOMAIN_INTEGER || left == right ? TEST_INTEGERS : TEST_FUNCTION;
	return filter->accepted != 0 && domain_of(left) != DOMAIN_OTHER &&
		   domain_of(left) == domain_of(right);
}

static bool
analyze(Expr *condition, Filter *filter)
{
	bool can_fail = false;

	if (IsA(condition, OpExpr))
	{
		if (!analyze_comparison((OpExpr *) condition, filter))
			return false;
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
	return vector_supports(filter->operands[0], &can_fail) &&
		   vector_supports(filter->operands[1], &can_fail) && !can_fail;
}

bool
filter_supports(Expr *condition)
{
	return analyze(condition, &(Filter){0});
}

Filter *
filter_compile(Expr *condition, VectorSource *source)
{
	Filter *filter = palloc0(sizeof(Filter));

	analyze(condition, filter);
	filter->vectors[0] = vector_compile(filter->operands[0], source);
	filter->vectors[1] = filter->operands[1] == filter->operands[0]
							 ? filter->vectors[0]
							 : vector_compile(filter->operands[1], source);
	if (filter->test == TEST_FUNCTION)
		fmgr_info(((OpExpr *) condition)->opfuncid, &filter->function);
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
	const Column *left = vector_run(filter->vectors[0], nrows, NULL);
	const Column *right;

	keep_by_nullness(left, filter->test == TEST_IS_NULL, selection);
	if (filter->test == TEST_IS_NULL || filter->test == TEST_IS_NOT_NULL)
		return;

	right = vector_run(filter->vectors[1], nrows, NULL);
	keep_by_nullness(right, false, selection);
	if (filter->test == TEST_INTEGERS)
		keep_passing(TEST_INTEGERS, filter, left, right, selection);
	else if (filter->test == TEST_FLOATS)
		keep_passing(TEST_FLOATS, filter, left, right, selection);
	else
		keep_passing(TEST_FUNCTION, filter, left, right, selection);
}
