/* The ways in which rows can reach a state, and states can travel as bytes. */
#ifndef STATES_H
#define STATES_H

#include "common/core/rows.h"
#include "core/kind/sums.h"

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

/* The rows, or a copy without the negative values that the subject's kind would refuse */
extern Rows rows_for(const Subject *subject, Rows rows);

extern State *build_by_row(const Subject *subject, Rows rows);
extern void add_rows(const Subject *subject, State *state, Rows rows);

/* False if the kind has no inverse, or declined to take one of the rows back */
extern bool remove_rows(const Subject *subject, State *state, Rows rows);

extern Bytes encode(const StateKind *kind, const State *state);

/* Returns NULL, and sets problem, if the bytes are refused. */
extern State *try_decode(const StateKind *kind, Bytes bytes, const char **problem);

/* The bytes that a stored state's text stands for; no data if the text is refused */
extern Bytes parse_text(const char *text);

/* A copy that went through the codec */
extern State *transmit(const StateKind *kind, const State *state);

extern void assert_bytes(Bytes actual, Bytes expected);

#endif
