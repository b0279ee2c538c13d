/*
 * translate.c
 *		Turns an expression into its batch form.
 *
 * Arithmetic, comparisons and logic have loops of their own.  Any other part gets a
 * form only if it is built in and has a single column; see lookup.c.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "scan/expr/arithmetic.h"
#include "scan/expr/compare.h"
#include "scan/expr/logic.h"
#include "scan/expr/lookup.h"
#include "scan/expr/membership.h"
#include "scan/expr/purity.h"
#include "scan/expr/translate.h"

static BatchExpr *translate(Expr *expr, bool conditional);

static const Column *
run_column(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	return self->column;
}

static const Column *
run_constant(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Const *constant = (const Const *) self->expr;

	return fill_constant(
		self,
		(NullableDatum){to_column_value(constant->constvalue, self->type), constant->constisnull},
		evaluation->nrows);
}

static Oid
base_type(const Expr *expr)
{
	return getBaseType(exprType((const Node *) expr));
}

static BatchExpr *
make_form(BatchRun *run, Expr *expr, List *operands)
{
	BatchExpr *form = palloc0(sizeof(BatchExpr));

	form->run = run;
	form->expr = expr;
	form->type = base_type(expr);
	form->operands = operands;
	return form;
}

/* NULL unless every operand has a form */
static BatchExpr *
make_parent(BatchRun *run, Expr *expr, List *operands, bool conditional)
{
	List *forms = NIL;
	ListCell *cell;

	foreach (cell, operands)
	{
		forms = lappend(forms, translate(lfirst(cell), conditional));
		if (llast(forms) == NULL)
			return NULL;
	}
	return make_form(run, expr, forms);
}

/* System columns and whole rows are not stored as the others are. */
static BatchExpr *
translate_column(Var *var)
{
	BatchExpr *stored = make_form(run_column, &var->xpr, NIL);
	BatchExpr *widened;

	if (var->varattno <= 0)
		return NULL;
	if (stored->type != FLOAT4OID)
		return stored;
	widened = make_form(run_cast, &var->xpr, list_make1(stored));
	widened->function.operation = OPERATION_WIDEN_REAL;
	return widened;
}

static BatchExpr *
translate_call(Expr *expr, bool conditional)
{
	List *arguments;
	BatchFunction function = batch_function_of(expr, &arguments);
	BatchRun *run = run_arithmetic;
	BatchExpr *form;

	if (function.operation == OPERATION_NONE)
		return NULL;
	if (function.operation == OPERATION_IDENTITY)
		return translate(linitial(arguments), conditional);

	if (function.operation == OPERATION_INTEGER_TO_FLOAT)
		run = run_cast;
	else if (function.accepted != 0)
		run = IsA(expr, DistinctExpr) ? run_is_distinct
			  : IsA(expr, NullIfExpr) ? run_nullif
									  : run_comparison;
	form = make_parent(run, expr, arguments, conditional);
	if (form != NULL)
	{
		form->function = function;
		form->can_fail = run == run_arithmetic;
	}
	return form;
}

static BatchExpr *
translate_membership(ScalarArrayOpExpr *test, bool conditional)
{
	List *arguments;
	BatchFunction function = batch_function_of(&test->xpr, &arguments);

	if (function.operation != OPERATION_COMPARE_INTEGERS ||
		function.accepted != (test->useOr ? EQUAL : LESS | GREATER) ||
		contain_var_clause(lsecond(arguments)))
		return NULL;
	return make_parent(run_membership, &test->xpr, arguments, conditional);
}

static BatchExpr *
translate_extreme(MinMaxExpr *extreme, bool conditional)
{
	BatchExpr *form = NULL;

	if (representation_of(base_type(&extreme->xpr)) != AS_DATUM)
		form = make_parent(run_extreme, &extreme->xpr, extreme->args, conditional);
	if (form != NULL)
		form->function.accepted = extreme->op == IS_GREATEST ? GREATER : LESS;
	return form;
}

static bool
count_placeholders(Node *node, int *count)
{
	if (node == NULL)
		return false;
	*count += IsA(node, CaseTestExpr);
	return expression_tree_walker(node, count_placeholders, count);
}

/* Other kinds of node use the same placeholder for their own ends, so we take only a plain test. */
static bool
tests_subject(Node *condition)
{
	int count = 0;

	count_placeholders(condition, &count);
	return count == 0 || (count == 1 && is_opclause(condition) &&
						  IsA(strip_implicit_coercions(get_leftop(condition)), CaseTestExpr));
}

static Node *
put_in_subject(Node *node, void *subject)
{
	if (node != NULL && IsA(node, CaseTestExpr))
		return subject;
	return expression_tree_mutator(node, put_in_subject, subject);
}

/* CASE x WHEN 1 becomes CASE WHEN x = 1, if x is a column and so costs nothing to repeat. */
static BatchExpr *
translate_case(CaseExpr *choice)
{
	Expr *subject = choice->arg;
	List *operands = NIL;
	ListCell *cell;

	while (subject != NULL && IsA(subject, RelabelType))
		subject = ((RelabelType *) subject)->arg;
	foreach (cell, choice->args)
	{
		CaseWhen *when = lfirst_node(CaseWhen, cell);
		Node *condition = (Node *) when->expr;

		if (subject != NULL && (!IsA(subject, Var) || !tests_subject(condition)))
			return NULL;
		operands =
			lappend(operands, subject != NULL ? put_in_subject(condition, choice->arg) : condition);
		operands = lappend(operands, when->result);
	}
	return make_parent(run_case, &choice->xpr, lappend(operands, choice->defresult), true);
}

static BatchExpr *
translate_relabel(RelabelType *relabel, bool conditional)
{
	Oid from = base_type(relabel->arg);
	Oid to = base_type(&relabel->xpr);

	if (from != to && (representation_of(from) != AS_DATUM || representation_of(to) != AS_DATUM))
		return NULL;
	return translate(relabel->arg, conditional);
}

static BatchExpr *
translate_to_loops(Expr *expr, bool conditional)
{
	switch (nodeTag(expr))
	{
		case T_Var:
			return translate_column((Var *) expr);
		case T_RelabelType:
			return translate_relabel((RelabelType *) expr, conditional);
		case T_ScalarArrayOpExpr:
			return translate_membership((ScalarArrayOpExpr *) expr, conditional);
		case T_MinMaxExpr:
			return translate_extreme((MinMaxExpr *) expr, conditional);
		case T_CaseExpr:
			return translate_case((CaseExpr *) expr);
		case T_CoalesceExpr:
			return make_parent(run_coalesce, expr, ((CoalesceExpr *) expr)->args, true);
		case T_BoolExpr:
			if (is_notclause(expr))
				return make_parent(run_not, expr, ((BoolExpr *) expr)->args, conditional);
			return make_parent(run_and_or, expr, ((BoolExpr *) expr)->args, true);
		case T_BooleanTest:
			return make_parent(run_boolean_test, expr, list_make1(((BooleanTest *) expr)->arg),
							   conditional);
		case T_NullTest:
			if (((NullTest *) expr)->argisrow)
				return NULL;
			return make_parent(run_null_test, expr, list_make1(((NullTest *) expr)->arg),
							   conditional);
		default:
			return translate_call(expr, conditional);
	}
}

static BatchExpr *
translate_to_lookup(Expr *expr)
{
	List *vars = pull_var_clause((Node *) expr, 0);
	Var *column = linitial(vars);
	BatchExpr *form;
	ListCell *cell;

	foreach (cell, vars)
		if (lfirst_node(Var, cell)->varattno != column->varattno)
			return NULL;
	if (column->varattno <= 0 || !is_built_in(expr))
		return NULL;
	form = make_form(run_lookup, expr, list_make1(make_form(run_column, &column->xpr, NIL)));
	form->can_fail = true;
	return form;
}

/*
 * A scalar that is not built in runs only after the executor has had success with
 * it; see step.h.  In a conditional part we could not tell whether that happened.
 */
static BatchExpr *
translate(Expr *expr, bool conditional)
{
	BatchExpr *form;

	check_stack_depth();
	if (IsA(expr, Const))
		return make_form(run_constant, expr, NIL);
	if (contain_var_clause((Node *) expr))
	{
		BatchExpr *lookup;

		/* One lookup of the whole is quicker and smaller than several of its parts. */
		form = translate_to_loops(expr, conditional);
		lookup = form == NULL || count_lookups(form) > 1 ? translate_to_lookup(expr) : NULL;
		return lookup != NULL ? lookup : form;
	}

	if (conditional && !is_built_in(expr))
		return NULL;
	form = make_form(run_scalar, expr, NIL);
	form->can_fail = true;
	return form;
}

BatchExpr *
batch_expr_translate(Expr *expr)
{
	if (!is_repeatable(expr))
		return NULL;
	if (has_too_many_parts(expr) && contain_var_clause((Node *) expr))
		return translate_to_lookup(expr);
	return translate(expr, false);
}

void
batch_expr_bind(BatchExpr *form, ColumnSet *columns)
{
	ListCell *cell;

	form->column = form->run == run_column
					   ? column_set_add(columns, castNode(Var, form->expr)->varattno)
					   : column_create();
	foreach (cell, form->operands)
		batch_expr_bind(lfirst(cell), columns);
}

bool
batch_expr_can_fail(const BatchExpr *form)
{
	ListCell *cell;

	foreach (cell, form->operands)
		if (batch_expr_can_fail(lfirst(cell)))
			return true;
	return form->can_fail;
}

int
count_lookups(const BatchExpr *form)
{
	int count = form != NULL && form->run == run_lookup;

	for (int i = 0; form != NULL && i < list_length(form->operands); i++)
		count += count_lookups(list_nth(form->operands, i));
	return count;
}
