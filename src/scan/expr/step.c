/*
 * step.c
 *		One condition or value of a scan, in the executor's form and the batch's.
 */
#include "postgres.h"

#include "jit/jit.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "scan/expr/purity.h"
#include "scan/expr/step.h"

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
static bool
condition_has_effects(Expr *expr)
{
	Node *node = (Node *) expr;

	return contain_leaked_vars(node) || contain_volatile_functions(node) ||
		   (contain_nonstrict_functions(node) && has_computed_scalar(node, NULL));
}

static Step *
make_step(Expr *expr, PlanState *parent)
{
	Step *step = palloc0(sizeof(Step));

	step->expr = expr;
	step->parent = parent;
	step->is_built_in = is_built_in(expr);
	step->parameters = executor_parameters(expr);
	return step;
}

/*
 * JIT takes milliseconds for each expression and cannot be cancelled, so we do not
 * use it for one that every partition has, or that seldom runs.
 */
void
step_init_state(Step *step, bool worth_jit)
{
	PlanState *parent = step->parent;
	MemoryContext caller = MemoryContextSwitchTo(parent->state->es_query_cxt);
	int jit_flags = parent->state->es_jit_flags;

	Assert(!contain_subplans((Node *) step->expr));
	if (!worth_jit)
		parent->state->es_jit_flags = PGJIT_NONE;
	step->state = ExecInitExpr(step->expr, parent);
	parent->state->es_jit_flags = jit_flags;
	MemoryContextSwitchTo(caller);
}

/*
 * A subplan must have just one state, or a rescan could leave a stale hash table in the other.
 * So if there is any, the last step runs the scan's own form of all the conditions.
 */
List *
steps_for_where(PlanState *scan)
{
	List *conditions = scan->plan->qual;
	bool has_subplans = contain_subplans((Node *) conditions);
	List *steps = NIL;
	ListCell *cell;

	foreach (cell, conditions)
	{
		bool takes_rest = has_subplans && batch_expr_translate(lfirst(cell)) == NULL;
		Expr *expr =
			takes_rest ? make_ands_explicit(list_copy_tail(conditions, foreach_current_index(cell)))
					   : lfirst(cell);
		Step *step = make_step(expr, scan);

		step->can_fail = condition_has_effects(expr);
		steps = lappend(steps, step);
		if (takes_rest)
		{
			step->state = scan->qual;
			break;
		}
	}
	return steps;
}

Step *
step_for_value(Expr *expr, ColumnSet *columns, PlanState *parent)
{
	Step *step = make_step(expr, parent);

	step->form = batch_expr_translate(expr);
	step->can_fail = step->form == NULL || batch_expr_can_fail(step->form);
	if (step->form != NULL)
		batch_expr_bind(step->form, columns);
	step->column = step->own_column = column_create();
	step->type = getBaseType(exprType((Node *) expr));
	get_typlenbyval(step->type, &step->length, &step->by_value);
	return step;
}

bool
parameters_are_set(const List *parameters, const ExprContext *context)
{
	ListCell *cell;

	foreach (cell, parameters)
		if (context->ecxt_param_exec_vals[lfirst_int(cell)].execPlan != NULL)
			return false;
	return true;
}

bool
step_is_ready(const Step *step, const ExprContext *context)
{
	return step->form != NULL && (step->is_built_in || step->reached) &&
		   parameters_are_set(step->parameters, context);
}
