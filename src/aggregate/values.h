/*
 * values.h
 *		Between SQL's values and the core's.
 */
#ifndef TREDUCE_VALUES_H
#define TREDUCE_VALUES_H

#include "catalog/pg_type_d.h"
#include "utils/geo_decls.h"

#include "aggregate/boxed.h"
#include "core/kind/statistics.h"
#include "core/number/decimal.h"
#include "core/number/float_mode.h"
#include "numeric/scaled.h"

#define MATRIX_HINT                                                                                \
	"Read it with an aggregate, such as exact_corr_matrix() or exact_least_squares()."

/* Reads one value of a supported type.  A point takes two inputs. */
static pg_attribute_always_inline void
read_input(Datum value, Oid type, Input *input)
{
	switch (type)
	{
		case FLOAT8OID:
			input->real = DatumGetFloat8(value);
			break;
		case FLOAT4OID:
			input->real = widen_real(DatumGetFloat4(value));
			break;
		case POINTOID:
			input[0].real = DatumGetPointP(value)->x;
			input[1].real = DatumGetPointP(value)->y;
			break;
		case BOOLOID:
			input->integer = DatumGetBool(value);
			break;
		case INT2OID:
			input->integer = DatumGetInt16(value);
			break;
		case INT4OID:
			input->integer = DatumGetInt32(value);
			break;
		case INT8OID:
			input->integer = DatumGetInt64(value);
			break;
		default:
			Assert(type == NUMERICOID);
			input->pointer = PG_DETOAST_DATUM(value);
	}
}

/* As a value of a float, point, integer or boolean type */
extern NullableDatum outcome_to_datum(Outcome outcome, Oid type);
extern NullableDatum finish_as(const StateKind *kind, const State *state,
							   const Statistic *statistic, Oid type);

/* The statistic in a given format; error 22023 if the state does not hold it */
extern Outcome finish_in(const StateKind *kind, const State *state, const Statistic *statistic,
						 const Format *format);

/* A decimal, with the limbs of a short one.  Those of a long one are in the current context. */
typedef struct DecimalRoom
{
	Decimal decimal;
	mp_limb_t limbs[2];
} DecimalRoom;

/* The type is numeric or an integer type. */
extern const Decimal *datum_to_decimal(Datum value, Oid type, DecimalRoom *room);
extern const Decimal *scaled_to_decimal(const Scaled *value, DecimalRoom *room);

extern Datum text_to_numeric(const char *text);
extern char *numeric_to_text(Datum numeric);

#endif
