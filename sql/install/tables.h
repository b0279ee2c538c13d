/*
 * tables.h
 *		Hands the tables of statistics and of transitions to aggregates.awk.
 *
 * Only the C preprocessor reads this file.  What comes out is an awk program with one call for
 * each row, so the install script sees the same rows as the C code, and nothing has to parse C.
 */

/* The SQL names of the types in the tables */
#define BOOLOID "bool"
#define INT2OID "int2"
#define INT4OID "int4"
#define INT8OID "int8"
#define FLOAT4OID "float4"
#define FLOAT8OID "float8"
#define NUMERICOID "numeric"
#define POINTOID "point"
#define INT2ARRAYOID "int2[]"
#define INT4ARRAYOID "int4[]"
#define INT8ARRAYOID "int8[]"
#define FLOAT4ARRAYOID "float4[]"
#define FLOAT8ARRAYOID "float8[]"
#define EXACT_STATE "exact_state"
#define EXACT_FIT "exact_fit"

#define STATISTIC(name, ...) AGGREGATE(__VA_ARGS__)
#define AGGREGATE(kind, aggregate, final, result, flags, comment)                                  \
	statistic(#kind, #aggregate, #final, result, #flags, comment);

#define TRANSITION(...) INVERTIBLE(__VA_ARGS__, )
#define BY_HAND INVERTIBLE
#define INVERTIBLE(kind, type, nvalues, parameter, arguments, space, forms, add, carry, remove)    \
	transition(#kind, type, #parameter, arguments, space, #forms, #add, #carry, #remove);

BEGIN {
#include "core/kind/statistic_list.h"
#include "aggregate/transition_list.h"
}
