/*
 * arithmetic.h
 *		The loops behind vectors: PostgreSQL's arithmetic, on columns.
 */
#ifndef TREDUCE_ARITHMETIC_H
#define TREDUCE_ARITHMETIC_H

#include "scan/expr/batch_expr.h"

/* The symbol of each operator; other letters for the rest */
typedef enum Operation
{
	OPERATION_NONE = 0,
	OPERATION_ADD = '+',
	OPERATION_SUBTRACT = '-',
	OPERATION_MULTIPLY = '*',
	OPERATION_DIVIDE = '/',
	OPERATION_REMAINDER = '%',
	OPERATION_NEGATE = 'n',
	OPERATION_WIDEN_REAL = 'r',
	OPERATION_INTEGER_TO_FLOAT = 'i'
} Operation;

/* type is the result's.  An operation of one operand takes it as both. */
extern void arithmetic_run(Operation operation, Oid type, const Column *left, const Column *right,
						   Column *result, int nrows, Doubts *doubts);

#endif
