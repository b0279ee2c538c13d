/*
 * functions.c
 *		The table of the built-in functions that have loops of their own on a batch.
 */
#include "postgres.h"

#include "utils/fmgroids.h"

#include "scan/expr/functions.h"

/* clang-format off */
#define ARITHMETIC(prefix) \
	{prefix##PL, OPERATION_ADD, 0}, \
	{prefix##MI, OPERATION_SUBTRACT, 0}, \
	{prefix##MUL, OPERATION_MULTIPLY, 0}, \
	{prefix##DIV, OPERATION_DIVIDE, 0}

#define ABS(type) \
	{F_ABS_##type, OPERATION_ABS, 0}, \
	{F_##type##ABS, OPERATION_ABS, 0}

#define COMPARISONS(prefix, suffix, operation) \
	{prefix##LT##suffix, operation, LESS}, \
	{prefix##LE##suffix, operation, LESS | EQUAL}, \
	{prefix##EQ##suffix, operation, EQUAL}, \
	{prefix##NE##suffix, operation, LESS | GREATER}, \
	{prefix##GE##suffix, operation, EQUAL | GREATER}, \
	{prefix##GT##suffix, operation, GREATER}
/* clang-format on */

static const BatchFunction functions[] = {
	/* Casts */
	{F_FLOAT8_FLOAT4, OPERATION_IDENTITY, 0},
	{F_INT4_INT2, OPERATION_IDENTITY, 0},
	{F_INT8_INT2, OPERATION_IDENTITY, 0},
	{F_INT8_INT4, OPERATION_IDENTITY, 0},
	{F_FLOAT8_INT2, OPERATION_INTEGER_TO_FLOAT, 0},
	{F_FLOAT8_INT4, OPERATION_INTEGER_TO_FLOAT, 0},
	{F_FLOAT8_INT8, OPERATION_INTEGER_TO_FLOAT, 0},

	/* Arithmetic */
	ARITHMETIC(F_FLOAT4),
	ARITHMETIC(F_FLOAT8),
	ARITHMETIC(F_FLOAT48),
	ARITHMETIC(F_FLOAT84),
	ARITHMETIC(F_INT2),
	ARITHMETIC(F_INT4),
	ARITHMETIC(F_INT8),
	ARITHMETIC(F_INT24),
	ARITHMETIC(F_INT42),
	ARITHMETIC(F_INT28),
	ARITHMETIC(F_INT82),
	ARITHMETIC(F_INT48),
	ARITHMETIC(F_INT84),
	{F_INT2MOD, OPERATION_REMAINDER, 0},
	{F_INT4MOD, OPERATION_REMAINDER, 0},
	{F_INT8MOD, OPERATION_REMAINDER, 0},
	{F_FLOAT4UM, OPERATION_NEGATE, 0},
	{F_FLOAT8UM, OPERATION_NEGATE, 0},
	{F_INT2UM, OPERATION_NEGATE, 0},
	{F_INT4UM, OPERATION_NEGATE, 0},
	{F_INT8UM, OPERATION_NEGATE, 0},
	ABS(FLOAT4),
	ABS(FLOAT8),
	ABS(INT2),
	ABS(INT4),
	ABS(INT8),

	/* Comparisons */
	COMPARISONS(F_FLOAT4, , OPERATION_COMPARE_FLOATS),
	COMPARISONS(F_FLOAT8, , OPERATION_COMPARE_FLOATS),
	COMPARISONS(F_FLOAT48, , OPERATION_COMPARE_FLOATS),
	COMPARISONS(F_FLOAT84, , OPERATION_COMPARE_FLOATS),
	COMPARISONS(F_INT2, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_INT4, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_INT8, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_INT24, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_INT42, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_INT28, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_INT82, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_INT48, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_INT84, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_BOOL, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_DATE_, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_TIMESTAMP_, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_TIMESTAMPTZ_, , OPERATION_COMPARE_INTEGERS),
	COMPARISONS(F_DATE_, _TIMESTAMP, OPERATION_COMPARE_TIMES),
	COMPARISONS(F_DATE_, _TIMESTAMPTZ, OPERATION_COMPARE_TIMES),
	COMPARISONS(F_TIMESTAMP_, _DATE, OPERATION_COMPARE_TIMES),
	COMPARISONS(F_TIMESTAMP_, _TIMESTAMPTZ, OPERATION_COMPARE_TIMES),
	COMPARISONS(F_TIMESTAMPTZ_, _DATE, OPERATION_COMPARE_TIMES),
	COMPARISONS(F_TIMESTAMPTZ_, _TIMESTAMP, OPERATION_COMPARE_TIMES),
};

BatchFunction
batch_function_of(const Expr *expr, List **arguments)
{
	Oid function = InvalidOid;

	if (IsA(expr, FuncExpr))
	{
		function = ((const FuncExpr *) expr)->funcid;
		*arguments = ((const FuncExpr *) expr)->args;
	}
	else if (IsA(expr, OpExpr) || IsA(expr, DistinctExpr) || IsA(expr, NullIfExpr))
	{
		function = ((const OpExpr *) expr)->opfuncid;
		*arguments = ((const OpExpr *) expr)->args;
	}
	else if (IsA(expr, ScalarArrayOpExpr))
	{
		function = ((const ScalarArrayOpExpr *) expr)->opfuncid;
		*arguments = ((const ScalarArrayOpExpr *) expr)->args;
	}

	for (size_t i = 0; OidIsValid(function) && i < lengthof(functions); i++)
		if (functions[i].function == function)
			return functions[i];
	return (BatchFunction){function, OPERATION_NONE, 0};
}
