/*
 * functions.h
 *		The built-in functions that have loops of their own on a batch.
 */
#ifndef TREDUCE_FUNCTIONS_H
#define TREDUCE_FUNCTIONS_H

#include "nodes/primnodes.h"

typedef enum Operation
{
	OPERATION_NONE,
	OPERATION_IDENTITY, /* a cast that leaves a column's values as they are */
	OPERATION_INTEGER_TO_FLOAT,
	OPERATION_INTEGER_TO_DECIMAL,
	OPERATION_DECIMAL_TO_FLOAT,
	OPERATION_ADD,
	OPERATION_SUBTRACT,
	OPERATION_MULTIPLY,
	OPERATION_DIVIDE,
	OPERATION_REMAINDER,
	OPERATION_NEGATE,
	OPERATION_ABS,
	OPERATION_ROUND,  /* of a numeric, to a scale */
	OPERATION_COERCE, /* likewise, to a type modifier */
	OPERATION_COMPARE_DECIMALS,
	OPERATION_COMPARE_FLOATS,
	OPERATION_COMPARE_INTEGERS,
	OPERATION_COMPARE_TIMES /* of two different types; it calls the function, which never fails */
} Operation;

/* The outcomes of a comparison, as bits */
#define LESS 1
#define EQUAL 2
#define GREATER 4

typedef struct BatchFunction
{
	Oid function;
	Operation operation;
	int accepted; /* the outcomes for which a comparison is true; 0 for any other function */
} BatchFunction;

/*
 * What the function behind a call or an operator does, and its arguments; or else
 * OPERATION_NONE.  IS DISTINCT FROM, NULLIF and IN have their equality behind them.
 */
extern BatchFunction batch_function_of(const Expr *expr, List **arguments);

#endif
