/*
 * batch_expr.h
 *		Expressions that are evaluated for a whole batch at once.
 *
 * A vector never raises an error.  It marks the rows where the executor might,
 * and leaves those for the executor to decide.
 */
#ifndef TREDUCE_BATCH_EXPR_H
#define TREDUCE_BATCH_EXPR_H

#include "catalog/pg_type_d.h"

#include "core/number/float_mode.h"
#include "scan/source/columns.h"

/* How a type's values are kept in a vector's column */
typedef enum Domain
{
	DOMAIN_OTHER,
	DOMAIN_FLOAT, /* as a float8, even if it is a real */
	DOMAIN_INTEGER,
	DOMAIN_ORDINAL /* dates, timestamps and booleans: integers without the arithmetic */
} Domain;

typedef struct Vector Vector;

/* Where the vectors of one expression find their inputs */
typedef struct VectorSource
{
	ColumnSet *columns;
	List *scalars; /* gathers the parts that vector_load_scalar() must evaluate */
} VectorSource;

/* Rows that the executor must look at again */
typedef struct Doubts
{
	bool any;
	bool rows[BATCH_ROWS];
} Doubts;

extern Domain domain_of(Oid type);

/* The name of a built-in operator, or NULL if the expression is no call of one */
extern const char *builtin_operator_name(const Expr *expr);

/* Whether a vector can stand for the expression.  Sets *can_fail if it may have doubts. */
extern bool vector_supports(const Expr *expr, bool *can_fail);
extern Vector *vector_compile(Expr *expr, VectorSource *source);
extern void vector_load_scalar(Vector *scalar, ExprContext *context);

/* The source's columns must have been read.  doubts may be NULL unless it can fail. */
extern Column *vector_run(Vector *vector, int nrows, Doubts *doubts);

/*
 * An executor's result, as a vector would have it.  The upper bits of a narrow
 * Datum mean nothing: hashtext(), for one, does not extend its sign.
 */
static inline Datum
vector_value(Datum value, Oid type)
{
	switch (type)
	{
		case FLOAT4OID:
			return Float8GetDatum(widen_real(DatumGetFloat4(value)));
		case INT2OID:
			return Int64GetDatum(DatumGetInt16(value));
		case INT4OID:
		case DATEOID:
			return Int64GetDatum(DatumGetInt32(value));
		case BOOLOID:
			return Int64GetDatum(DatumGetBool(value));
		default:
			return value;
	}
}

#endif
