/* The ways in which rows can reach a state, and states can travel as bytes. */
#ifndef STATES_H
#define STATES_H

#include "common/core/rows.h"
#include "core/kind/sums.h"

/* No encoding of a stored state, and none that is made from text, is longer. */
#define STORED_MAX_BYTES (MAX_TOTALS * (TOTAL_LIMBS(MAX_DEGREE) * 8 + 8) + 128)

typedef struct Bytes
{
	const uint8_t *data;
	size_t length;
} Bytes;

#define BYTES(...)                                                                                 \
	{                                                                                              \
		(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})                           \
	}

/* A kind of state, how many columns it reads, and its parameter or 0 */
typedef struct Subject
{
	const StateKind *kind;
	int ncolumns;
	double parameter;
} Subject;

typedef struct Route
{
	const char *name;
	State *(*build)(const Subject *subject, Rows rows);
} Route;

#define ROUTE_COUNT 4
extern const Route routes[ROUTE_COUNT];

extern State *build_by_row(const Subject *subject, Rows rows);
extern void add_rows(const Subject *subject, State *state, Rows rows);

/* False if the kind has no inverse, or declined to take one of the rows back */
extern bool remove_rows(const Subject *subject, State *state, Rows rows);

extern Bytes encode(const StateKind *kind, const State *state);

/* Returns NULL, and sets problem, if the bytes are refused. */
extern State *try_decode(const StateKind *kind, Bytes bytes, const char **problem);

/* A copy that went through the codec */
extern State *transmit(const StateKind *kind, const State *state);

extern void assert_bytes(Bytes actual, Bytes expected);

#endif
