/*
 * reducer.h
 *		Which operations each type of element has, and the state behind each.
 */
#ifndef TREDUCE_REDUCER_H
#define TREDUCE_REDUCER_H

#include "aggregate/parameter.h"
#include "aggregate/values.h"

/* In the order of op_keyword's names.  Partials carry these numbers. */
typedef enum ArrayOp
{
	OP_SUM,
	OP_AVG,
	OP_PRODUCT,
	OP_MIN,
	OP_MAX,
	OP_AND,
	OP_OR,
	OP_XOR,
	OP_VARIANCE, /* has no name: it is that of the variances and deviations */
	OP_COUNT
} ArrayOp;

extern const Keyword op_keyword;

/* The statistic that an operation reduces a type with; NULL if the type does not have it */
extern const Statistic *reducer_find(ArrayOp op, Oid type);

/* Likewise, but raises error 22023 */
extern const Statistic *reducer_require(ArrayOp op, Oid type);

/* What the operation gives for no elements, as a value of the type */
extern NullableDatum identity_of(ArrayOp op, Oid type);

#endif
