/*
 * batch_expr.c
 *		Which expressions can be evaluated on a batch, and their trees.
 */
#include "postgres.h"

#include "access/transam.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

#include "scan/expr/arithmetic.h"

/* A leaf, whose column is filled in from outside, has no operation. */
struct Vector
{
	Operation operation;
	Oid type;
	Vector *operands[2]; /* the second is NULL if there is only one */
	ExprState *scalar;
	Column *column;
	int nfilled; /* the rows that hold a constant so far, or 0 if this is none */
};

Domain
domain_of(Oid type)
{
	switch (type)
	{
		case FLOAT4OID:
		case FLOAT8OID:
			return DOMAIN_FLOAT;
		case INT2OID:
		case INT4OID:
		case INT8OID:
			return DOMAIN_INTEGER;
		case BOOLOID:
		case DATEOID:
		case TIMESTAMPOID:
		case TIMESTAMPTZOID:
			return DOMAIN_ORDINAL;
		default:
			return DOMAIN_OTHER;
	}
}

const char *
builtin_operator_name(const Expr *expr)
{
	if (!IsA(expr, OpExpr) || ((const OpExpr *) expr)->opno >= FirstGenbkiObjectId)
		return NULL;
	return get_opname(((const OpExpr *) expr)->opno);
}

/* Has one value for the whole scan */
static bool
is_scalar(const Expr *expr)
{
	Node *node = (Node *) expr;

	return domain_of(exprType(node)) != DOMAIN_OTHER && !contain_var_clause(node) &&
		   !contain_volatile_functions(node) && !contain_subplans(node);
}

/* Not a system column, nor a whole row */
static bool
is_column(const Expr *expr)
{
	const Var *column = (const Var *) expr;

	return IsA(expr, Var) &&
		   (column->varno == OUTER_VAR ? column->varattnosyn : column->varattno) > 0;
}

/* Looks through the conversions that leave a vector's values as they are. */
static Expr *
strip_widening(const Expr *expr)
{
	for (;;)
	{
		Oid function = IsA(expr, FuncExpr) ? ((const FuncExpr *) expr)->funcid : InvalidOid;

		if (function == F_FLOAT8_FLOAT4 || function == F_INT4_INT2 || function == F_INT8_INT2 ||
			function == F_INT8_INT4)
			expr = linitial(((const FuncExpr *) expr)->args);
		else if (IsA(expr, RelabelType) &&
				 getBaseType(exprType((Node *) ((const RelabelType *) expr)->arg)) ==
					 getBaseType(exprType((const Node *) expr)))
			expr = ((const RelabelType *) expr)->arg;
		else
			return (Expr *) expr;
	}
}

static Operation
operation_of(const Expr *expr, List **operands)
{
	const char *name = builtin_operator_name(expr);
	Domain domain = domain_of(exprType((const Node *) expr));
	ListCell *cell;

	if (IsA(expr, FuncExpr))
	{
		Oid function = ((const FuncExpr *) expr)->funcid;

		*operands = ((const FuncExpr *) expr)->args;
		if (function == F_FLOAT8_INT2 || function == F_FLOAT8_INT4 || function == F_FLOAT8_INT8)
			return OPERATION_INTEGER_TO_FLOAT;
	}
	if (name == NULL || strlen(name) != 1 || strchr("+-*/%", *name) == NULL ||
		(domain != DOMAIN_FLOAT && domain != DOMAIN_INTEGER))
		return OPERATION_NONE;

	*operands = ((const OpExpr *) expr)->args;
	foreach (cell, *operands)
		if (domain_of(exprType(lfirst(cell))) != domain)
			return OPERATION_NONE;
	if (list_length(*operands) == 1)
		return *name == '-' ? OPERATION_NEGATE : OPERATION_NONE;
	return (Operation) *name;
}

bool
vector_supports(const Expr *expr, bool *can_fail)
{
	List *operands = NIL;
	Operation operation;
	ListCell *cell;

	check_stack_depth();
	expr = strip_widening(expr);
	if (is_column(expr) || is_scalar(expr))
		return true;
	operation = operation_of(expr, &operands);
	if (operation == OPERATION_NONE)
		return false;
	*can_fail |= operation != OPERATION_INTEGER_TO_FLOAT;
	foreach (cell, operands)
		if (!vector_supports(lfirst(cell), can_fail))
			return false;
	return true;
}

static Vector *
make_vector(Operation operation, Oid type, Column *column)
{
	Vector *vector = palloc0(sizeof(Vector));

	vector->operation = operation;
	vector->type = type;
	vector->column = column != NULL ? column : column_create();
	return vector;
}

/* Only the first row gets the value here, since a small partition never needs a whole batch. */
static void
set_constant(Vector *vector, Datum value, bool isnull)
{
	vector->column->values[0] = isnull ? 0 : vector_value(value, vector->type);
	vector->nfilled = 1;
	memset(vector->column->isnull, isnull, sizeof(vector->column->isnull));
	vector->column->has_nulls = isnull;
}

Vector *
vector_compile(Expr *expr, VectorSource *source)
{
	List *operands = NIL;
	Vector *vector;
	Oid type;

	check_stack_depth();
	expr = strip_widening(expr);
	type = getBaseType(exprType((Node *) expr));

	if (is_column(expr))
	{
		Vector *stored =
			make_vector(OPERATION_NONE, type, column_set_add(source->columns, (Var *) expr));

		if (type != FLOAT4OID)
			return stored;
		vector = make_vector(OPERATION_WIDEN_REAL, type, NULL);
		vector->operands[0] = stored;
	}
	else if (IsA(expr, Const))
	{
		vector = make_vector(OPERATION_NONE, type, NULL);
		set_constant(vector, ((Const *) expr)->constvalue, ((Const *) expr)->constisnull);
	}
	else if (is_scalar(expr))
	{
		vector = make_vector(OPERATION_NONE, type, NULL);

		/* Without a parent there is no JIT.  A scalar has no subplan that would need one. */
		vector->scalar = ExecInitExpr(expr, NULL);
		source->scalars = lappend(source->scalars, vector);
	}
	else
	{
		vector = make_vector(operation_of(expr, &operands), type, NULL);
		for (int i = 0; i < list_length(operands); i++)
			vector->operands[i] = vector_compile(list_nth(operands, i), source);
	}
	return vector;
}

void
vector_load_scalar(Vector *scalar, ExprContext *context)
{
	bool isnull;
	Datum value = ExecEvalExprSwitchContext(scalar->scalar, context, &isnull);

	set_constant(scalar, value, isnull);
}

Column *
vector_run(Vector *vector, int nrows, Doubts *doubts)
{
	if (vector->operation != OPERATION_NONE)
	{
		const Column *left = vector_run(vector->operands[0], nrows, doubts);
		const Column *right =
			vector->operands[1] != NULL ? vector_run(vector->operands[1], nrows, doubts) : left;

		arithmetic_run(vector->operation, vector->type, left, right, vector->column, nrows, doubts);
	}
	for (; vector->nfilled > 0 && vector->nfilled < nrows; vector->nfilled++)
		vector->column->values[vector->nfilled] = vector->column->values[0];
	return vector->column;
}
