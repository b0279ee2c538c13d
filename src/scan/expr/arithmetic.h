/*
 * arithmetic.h
 *		The loops behind batch expressions: PostgreSQL's arithmetic, on columns.
 */
#ifndef TREDUCE_ARITHMETIC_H
#define TREDUCE_ARITHMETIC_H

#include "scan/batch.h"
#include "scan/expr/functions.h"
#include "scan/expr/representation.h"

/* Rows that the executor must look at again */
typedef struct Rechecks
{
	bool any;
	bool rows[BATCH_ROWS];
} Rechecks;

/* type is the result's.  An operation of one operand takes it as both. */
extern void arithmetic_run(Operation operation, Oid type, const Column *left, const Column *right,
						   Column *result, int nrows, Rechecks *rechecks);

#endif
