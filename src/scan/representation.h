/*
 * representation.h
 *		How the values of each type are kept in the columns of a batch.
 */
#ifndef TREDUCE_REPRESENTATION_H
#define TREDUCE_REPRESENTATION_H

#include "catalog/pg_type_d.h"

#include "core/number/float_mode.h"
#include "summary/word.h"

typedef enum Representation
{
	AS_DATUM,  /* as the executor has it */
	AS_FLOAT,  /* as a float8, even if it is a real */
	AS_INTEGER /* as a bigint: integers, booleans, dates and timestamps */
} Representation;

static inline Representation
representation_of(Oid type)
{
	switch (type)
	{
		case FLOAT4OID:
		case FLOAT8OID:
			return AS_FLOAT;
		case INT2OID:
		case INT4OID:
		case INT8OID:
		case BOOLOID:
		case DATEOID:
		case TIMESTAMPOID:
		case TIMESTAMPTZOID:
			return AS_INTEGER;
		default:
			return AS_DATUM;
	}
}

typedef struct ColumnType
{
	Oid oid; /* never a domain */
	int16 length;
	bool by_value;
} ColumnType;

extern ColumnType column_type(Oid type);

/* An executor's result, as a column has it */
static inline Datum
to_column_value(Datum value, ColumnType type)
{
	return type.by_value ? widen_to_word(value, type.oid, type.length) : value;
}

/* The reverse */
static inline Datum
from_column_value(Datum value, ColumnType type)
{
	return type.oid == FLOAT4OID ? Float4GetDatum(narrow_to_real(DatumGetFloat8(value))) : value;
}

/* -1, 0 or 1.  As PostgreSQL orders floats, NaN equals itself and is above all else. */
static pg_attribute_always_inline int
order_values(Representation representation, Datum left, Datum right)
{
	double a = DatumGetFloat8(left);
	double b = DatumGetFloat8(right);

	Assert(representation != AS_DATUM);
	if (representation == AS_INTEGER)
		return (DatumGetInt64(left) > DatumGetInt64(right)) -
			   (DatumGetInt64(left) < DatumGetInt64(right));
	return unlikely(isunordered(a, b)) ? (isnan(a) != 0) - (isnan(b) != 0) : (a > b) - (a < b);
}

#endif
