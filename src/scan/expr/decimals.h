/*
 * decimals.h
 *		Arithmetic on numerics, as scaled integers.
 *
 * A scaled form's column holds pointers to Scaled values, which last as long as the slice.  So the
 * forms that only choose among their operands' values, such as CASE, serve for these too.  The
 * pointer of a NULL, and of a row past the end of the slice, must not be followed.
 */
#ifndef TREDUCE_DECIMALS_H
#define TREDUCE_DECIMALS_H

#include "numeric/packing.h"
#include "scan/expr/batch_expr.h"

static inline const Scaled *
scaled_at(const Column *column, int row)
{
	return (const Scaled *) DatumGetPointer(column->values[row]);
}

/* These make a scaled column: of numerics, of one numeric that all rows have, and of integers. */
extern BatchRun run_unpack;
extern BatchRun run_unpack_scalar;
extern BatchRun run_integer_to_decimal;

/* Its operands are scaled, but for the integer of OPERATION_ROUND and OPERATION_COERCE. */
extern BatchRun run_decimal_arithmetic;

/* These turn a scaled column into an ordinary one. */
extern BatchRun run_pack;
extern BatchRun run_decimal_to_float;

#endif
