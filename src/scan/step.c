/*
 * step.c
 *		One condition or value of a scan, in the executor's form and the batch's.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "scan/step.h"

/* Looks for what may fail whatever the row: a call without columns, or a subquery's result. */
static bool
has_computed_scalar(Node *node, void *context)
{
	if (node == NULL)
		return false;
	if (IsA(node, Param))
		return ((Param *) node)->paramkind != PARAM_EXTERN;
	if (IsA(node, Const) || IsA(node, List) || IsA(node, ArrayExpr) || IsA(node, RelabelType) ||
		contain_var_clause(node))
		return expression_tree_walker(node, has_computed_scalar, context);
	return true;
}

/*
 * A leakproof function raises no error of its own.  But if a scalar stands in
 * a branch, as in a > 0 OR b > (SELECT ...), the row decides whether it is reached.
 */
bool
condition_has_effects(Expr *expr)
{
	Node *node = (Node *) expr;

	return !filter_supports(expr) &&
		   (contain_leaked_vars(node) || contain_volatile_functions(node) ||
			(contain_nonstrict_functions(node) && has_computed_scalar(node, NULL)));
}

static Step *
make_step(Expr *expr, PlanState *parent)
{
	Step *step = palloc0(sizeof(Step));

	step->expr = expr;
	step->state = ExecInitExpr(expr, parent);
	return step;
}

Step *
step_for_condition(Expr *expr, ColumnSet *columns, PlanState *parent)
{
	Step *step = make_step(expr, parent);
	VectorSource source = {columns, parent, NIL};

	if (columns != NULL && filter_supports(expr))
		step->filter = filter_compile(expr, &source);
	step->scalars = source.scalars;
	step->can_fail = condition_has_effects(expr);
	return step;
}

Step *
step_for_value(Expr *expr, ColumnSet *columns, PlanState *parent)
{
	Step *step = make_step(expr, parent);
	VectorSource source = {columns, parent, NIL};

	if (columns != NULL && vector_supports(expr, &step->can_fail))
		step->vector = vector_compile(expr, &source);
	else
		step->can_fail = true;
	step->scalars = source.scalars;
	step->own_column = palloc0(sizeof(Column));
	step->type = getBaseType(exprType((Node *) expr));
	get_typlenbyval(step->type, &step->length, &step->by_value);
	return step;
}

bool
step_prepare(Step *step, ExprContext *context)
{
	ListCell *cell;

	if (!step->on_batch && step_has_batch_form(step) && (step->reached || step->scalars == NIL))
	{
		foreach (cell, step->scalars)
			vector_load_scalar(lfirst(cell), context);
		step->on_batch = true;
	}
	return step->on_batch;
}

void
step_drop_batch_form(Step *step)
{
	step->filter = NULL;
	step->vector = NULL;
}

void
step_restart(Step *step)
{
	step->reached = step->on_batch = false;
}
