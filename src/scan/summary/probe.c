/*
 * probe.c
 *		Evaluates part of a query for a summary, where the executor might never have.
 *
 * So no error may get out.  We give up instead, the pages are read, and the executor
 * raises the error if a row leads to it.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "scan/expr/catching.h"
#include "scan/expr/purity.h"
#include "scan/summary/probe.h"

struct Probe
{
	Expr *expr;
	Oid type;
	const Step *step;
	bool is_safe;
	bool has_failed;
	List *parameters; /* that the executor sets */
	ExprContext *context;
	MemoryContext memory;
	ExprState *state; /* made when it is first needed */

	/* If it has a column */
	Oid column_type;
	TupleTableSlot *row;
};

static Oid
base_type(const Expr *expr)
{
	return getBaseType(exprType((const Node *) expr));
}

int
indexed_column(const SlotLayout *layout, const Expr *expr)
{
	List *arguments;

	if (IsA(expr, RelabelType) && base_type(expr) == base_type(((const RelabelType *) expr)->arg))
		return indexed_column(layout, ((const RelabelType *) expr)->arg);
	if (batch_function_of(expr, &arguments).operation == OPERATION_IDENTITY)
		return indexed_column(layout, linitial(arguments));
	for (int i = 0; IsA(expr, Var) && i < layout->ncolumns; i++)
		if (layout->columns[i].attribute == ((const Var *) expr)->varattno)
			return i;
	return -1;
}

static Node *
refer_to_row(Node *node, void *context)
{
	const Var *column = (const Var *) node;

	if (node == NULL || !IsA(node, Var))
		return expression_tree_mutator(node, refer_to_row, context);
	return (Node *) makeVar(INNER_VAR, 1, column->vartype, column->vartypmod, column->varcollid, 0);
}

Probe *
probe_create(Expr *expr, const Step *step, ExprContext *context)
{
	Probe *probe = palloc0(sizeof(Probe));
	List *columns = pull_var_clause((Node *) expr, 0);

	probe->expr = (Expr *) refer_to_row((Node *) expr, NULL);
	probe->type = base_type(expr);
	probe->step = step;
	probe->is_safe = only_computes(expr);

	/* The planner has put in the values that it knows. */
	probe->has_failed = context->ecxt_estate == NULL && has_parameter(expr);
	probe->parameters = executor_parameters(expr);
	probe->context = context;
	probe->memory = CurrentMemoryContext;
	if (columns != NIL)
	{
		probe->column_type = base_type(linitial(columns));
		probe->row =
			MakeTupleTableSlot(ExecTypeFromExprList(list_make1(linitial(columns))), &TTSOpsVirtual);
	}
	return probe;
}

static bool
is_ready(const Probe *probe)
{
	return !probe->has_failed &&
		   (probe->is_safe || (probe->step != NULL && probe->step->reached)) &&
		   parameters_are_set(probe->parameters, probe->context);
}

static void
load_column(Probe *probe, NullableDatum column)
{
	ExecClearTuple(probe->row);
	probe->row->tts_values[0] = from_column_value(column.value, probe->column_type);
	probe->row->tts_isnull[0] = column.isnull;
	probe->context->ecxt_innertuple = ExecStoreVirtualTuple(probe->row);
}

bool
probe_evaluate(Probe *probe, NullableDatum column, NullableDatum *result)
{
	MemoryContext caller = CurrentMemoryContext;

	if (!is_ready(probe))
		return false;
	if (probe->state == NULL)
	{
		MemoryContextSwitchTo(probe->memory);
		probe->state = ExecInitExprWithParams(probe->expr, probe->context->ecxt_param_list_info);
		MemoryContextSwitchTo(caller);
	}
	if (probe->row != NULL)
		load_column(probe, column);

	PG_TRY();
	{
		result->value = ExecEvalExpr(probe->state, probe->context, &result->isnull);
	}
	PG_CATCH();
	{
		if (!probe->is_safe)
			PG_RE_THROW();
		catch_row_error(caller);
		probe->has_failed = true;
	}
	PG_END_TRY();
	if (!probe->has_failed)
		result->value = result->isnull ? 0 : to_column_value(result->value, probe->type);
	return !probe->has_failed;
}
