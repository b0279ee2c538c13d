/*
 * word.h
 *		A value that is passed by value, widened to 64 bits.
 *
 * A summary keeps such words, and they go into the columns of a batch as they are.  So both must
 * get them from here.
 */
#ifndef TREDUCE_SUMMARY_WORD_H
#define TREDUCE_SUMMARY_WORD_H

#include "catalog/pg_type_d.h"

#include "core/number/float_mode.h"

/*
 * A real becomes a float8, and an integer a bigint.  The upper bits of a narrow Datum mean nothing:
 * hashtext(), for one, does not extend its sign.  In a word they do, so words can be compared.
 */
static inline Datum
widen_to_word(Datum value, Oid type, int length)
{
	if (type == FLOAT4OID)
		return Float8GetDatum(widen_real(DatumGetFloat4(value)));
	switch (length)
	{
		case sizeof(char):
			return type == BOOLOID ? Int64GetDatum(DatumGetBool(value))
								   : CharGetDatum(DatumGetChar(value));
		case sizeof(int16):
			return Int64GetDatum(DatumGetInt16(value));
		case sizeof(int32):
			return Int64GetDatum(DatumGetInt32(value));
		default:
			return value;
	}
}

#endif
