/*
 * operator.h
 *		The user's function that tree_reduce() folds with.
 */
#ifndef TREDUCE_OPERATOR_H
#define TREDUCE_OPERATOR_H

#include "fmgr.h"

typedef struct FoldOperator
{
	Oid function;
	Oid type;
	int16 length;
	bool by_value;
	FmgrInfo info;
	FunctionCallInfo call;
	MemoryContext scratch; /* what one call allocates */
} FoldOperator;

/* Checks the function and the user's right to it, once for each call site and query. */
extern FoldOperator *fold_operator_find(FunctionCallInfo caller, Oid function, Oid type);

/* A flat copy in the given context; for a type passed by value, the value itself */
extern Datum fold_operator_copy(const FoldOperator *op, Datum value, MemoryContext context);

/* The result is such a copy, and shares nothing with the operands. */
extern Datum fold_operator_apply(FoldOperator *op, Datum left, Datum right, MemoryContext context);

#endif
