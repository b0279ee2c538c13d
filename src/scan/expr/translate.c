/*
 * translate.c
 *		Turns an expression into its batch form.
 *
 * Arithmetic, comparisons and logic have loops of their own.  Any other part is left to the
 * executor; see lookup.c.  Each part of type numeric is scaled if that suits it, and is converted
 * where the part above needs the other representation.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "scan/expr/arithmetic.h"
#include "scan/expr/arrays.h"
#include "scan/expr/compare.h"
#include "scan/expr/decimals.h"
#include "scan/expr/evaluator.h"
#include "scan/expr/logic.h"
#include "scan/expr/lookup.h"
#include "scan/expr/membership.h"
#include "scan/expr/purity.h"
#include "scan/expr/translate.h"

/* On a batch, each part of an expression takes a column and some room on the stack. */
#define MAX_PARTS 200

/* Each new part is compared with all of these. */
#define MAX_SHARED_PARTS 100

static BatchExpr *translate(Expr *expr, bool conditional);

static const Column *
run_column(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	return evaluation->batch->columns[((const Var *) self->expr)->varattno];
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
	form->type = column_type(exprType((Node *) expr));
	form->operands = operands;
	return form;
}

static BatchExpr *
convert(BatchExpr *form, BatchRun *run)
{
	BatchExpr *converted = make_form(run, form->expr, list_make1(form));

	converted->is_scaled = !form->is_scaled;
	converted->is_conditional = form->is_conditional;
	return converted;
}

BatchExpr *
batch_expr_as(BatchExpr *form, bool scaled)
{
	if (form->is_scaled == scaled)
		return form;
	if (!scaled)
		return convert(form, run_pack);
	if (form->type.oid != NUMERICOID)
		return convert(form, run_integer_to_decimal);
	return convert(form, contain_var_clause((Node *) form->expr) ? run_unpack : run_unpack_scalar);
}

/* Its operands of type numeric are all scaled, or none is. */
static BatchExpr *
with_operands_as(BatchExpr *form, bool scaled)
{
	ListCell *cell;

	foreach (cell, form->operands)
		if (((BatchExpr *) lfirst(cell))->type.oid == NUMERICOID)
			lfirst(cell) = batch_expr_as(lfirst(cell), scaled);
	form->is_scaled = scaled && form->type.oid == NUMERICOID;
	return form;
}

static bool
has_scaled_operand(const BatchExpr *form)
{
	ListCell *cell;

	foreach (cell, form->operands)
		if (((const BatchExpr *) lfirst(cell))->is_scaled)
			return true;
	return false;
}

/* If one operand is scaled, so are the others and the result. */
static BatchExpr *
make_parent(BatchRun *run, Expr *expr, List *operands, bool conditional)
{
	BatchExpr *form = make_form(run, expr, NIL);
	ListCell *cell;

	foreach (cell, operands)
		form->operands = lappend(form->operands, translate(lfirst(cell), conditional));
	return with_operands_as(form, has_scaled_operand(form));
}

static BatchRun *
loop_for(const Expr *call, BatchFunction function)
{
	switch (function.operation)
	{
		case OPERATION_INTEGER_TO_FLOAT:
			return run_integer_to_float;
		case OPERATION_INTEGER_TO_DECIMAL:
			return run_integer_to_decimal;
		case OPERATION_DECIMAL_TO_FLOAT:
			return run_decimal_to_float;
		default:
			if (function.accepted == 0)
				return base_type(call) == NUMERICOID ? run_decimal_arithmetic : run_arithmetic;
			return IsA(call, DistinctExpr) ? run_is_distinct
				   : IsA(call, NullIfExpr) ? run_nullif
										   : run_comparison;
	}
}

static BatchExpr *
translate_call(Expr *expr, bool conditional)
{
	List *arguments;
	BatchFunction function = batch_function_of(expr, &arguments);
	BatchExpr *form;

	if (function.operation == OPERATION_NONE)
		return NULL;
	if (function.operation == OPERATION_IDENTITY)
		return translate(linitial(arguments), conditional);
	form = make_parent(loop_for(expr, function), expr, arguments, conditional);
	form->function = function;
	return with_operands_as(form, true);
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
	Oid type = base_type(&extreme->xpr);
	BatchExpr *form;

	if (representation_of(type) == AS_DATUM && type != NUMERICOID)
		return NULL;
	form = make_parent(run_extreme, &extreme->xpr, extreme->args, conditional);
	form->function.accepted = extreme->op == IS_GREATEST ? GREATER : LESS;
	return with_operands_as(form, true);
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
translate_array(ArrayExpr *array, bool conditional)
{
	if (array->multidims || array->element_typeid != FLOAT8OID)
		return NULL;
	return make_parent(run_float_array, &array->xpr, array->elements, conditional);
}

/* NULL if the top of the expression has no loop */
static BatchExpr *
translate_to_loops(Expr *expr, bool conditional)
{
	switch (nodeTag(expr))
	{
		case T_Var:
			return make_form(run_column, expr, NIL);
		case T_RelabelType:
			return translate_relabel((RelabelType *) expr, conditional);
		case T_ScalarArrayOpExpr:
			return translate_membership((ScalarArrayOpExpr *) expr, conditional);
		case T_MinMaxExpr:
			return translate_extreme((MinMaxExpr *) expr, conditional);
		case T_ArrayExpr:
			return translate_array((ArrayExpr *) expr, conditional);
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

BatchExpr *
batch_expr_by_row(Expr *expr)
{
	return make_parent(run_by_row, expr, distinct_columns(expr), false);
}

static BatchExpr *
translate_for_executor(Expr *expr)
{
	BatchExpr *form = batch_expr_by_row(expr);

	if (list_length(form->operands) == 1 && can_be_remembered(expr))
		form->run = run_lookup;
	return form;
}

static List *
list_parts(const BatchExpr *form, BatchRun *run)
{
	List *parts = form->run == run ? list_make1(form->expr) : NIL;
	ListCell *cell;

	foreach (cell, form->operands)
		parts = list_concat(parts, list_parts(lfirst(cell), run));
	return parts;
}

/*
 * One call of the executor, or one lookup, is quicker and smaller than several for the parts.  One
 * lookup is also quicker than a lookup and decimal arithmetic.
 */
static BatchExpr *
translate_with_columns(Expr *expr, bool conditional)
{
	BatchExpr *form = translate_to_loops(expr, conditional);
	BatchExpr *whole;

	if (form == NULL || list_length(list_parts(form, run_by_row)) > 1)
		return translate_for_executor(expr);
	if (list_length(list_parts(form, run_lookup)) <= (has_scaled_operand(form) ? 0 : 1))
		return form;
	whole = translate_for_executor(expr);
	return whole->run == run_lookup ? whole : form;
}

static BatchExpr *
translate(Expr *expr, bool conditional)
{
	BatchExpr *form;

	check_stack_depth();
	if (contain_var_clause((Node *) expr))
		form = translate_with_columns(expr, conditional);
	else
		form = make_form(IsA(expr, Const) ? run_constant : run_scalar, expr, NIL);
	form->is_conditional = conditional;
	return form;
}

static bool
count_parts(Node *node, int *count)
{
	return node != NULL &&
		   (++*count > MAX_PARTS || expression_tree_walker(node, count_parts, count));
}

bool
has_too_many_parts(Expr *expr)
{
	return count_parts((Node *) expr, &(int){0});
}

BatchExpr *
batch_expr_translate(Expr *expr)
{
	if (has_too_many_parts(expr) && contain_var_clause((Node *) expr))
		return translate_for_executor(expr);
	return translate(expr, false);
}

List *
parts_by_row(Expr *expr)
{
	return list_parts(batch_expr_translate(expr), run_by_row);
}

List *
parts_by_lookup(Expr *expr)
{
	return list_parts(batch_expr_translate(expr), run_lookup);
}

bool
has_only_loops(Expr *expr)
{
	const BatchExpr *form = batch_expr_translate(expr);

	return list_parts(form, run_by_row) == NIL && list_parts(form, run_lookup) == NIL;
}

int
batch_expr_column(const BatchExpr *form)
{
	return form->run == run_column ? castNode(Var, form->expr)->varattno : -1;
}

BatchExpr *
batch_expr_bind(BatchExpr *form, List **shared)
{
	bool may_share = shared != NULL && !form->is_conditional && form->operands != NIL;
	ListCell *cell;

	foreach (cell, may_share ? *shared : NIL)
	{
		BatchExpr *earlier = lfirst(cell);

		if (earlier->is_scaled == form->is_scaled && equal(earlier->expr, form->expr))
		{
			earlier->is_shared = true;
			return earlier;
		}
	}

	if (form->run != run_column)
		form->column = column_create();
	foreach (cell, form->operands)
		lfirst(cell) = batch_expr_bind(lfirst(cell), shared);
	if (may_share && list_length(*shared) < MAX_SHARED_PARTS)
		*shared = lappend(*shared, form);
	return form;
}
