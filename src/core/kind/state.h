/*
 * state.h
 *		The one description of a kind of partial result.
 *
 * Row aggregates, the block scan, arrays and the stored type all work through
 * it.  Whatever the kind, merging is associative and commutative.
 */
#ifndef TREDUCE_STATE_H
#define TREDUCE_STATE_H

#include "core/format/wire.h"

#define FORMAT_VERSION 1

#define UNKNOWN_VERSION "The format version is unknown to this release."
#define UNKNOWN_KIND "The kind of state is unknown."

/* The most inputs that a row has */
#define MAX_INPUTS 2

/* What an encoded state says it is.  Stored states carry these numbers. */
typedef enum StateTag
{
	TAG_NONE = 0, /* of a merge that has had no input; never encoded */
	TAG_SUM = 1,
	TAG_STATS = 2,
	TAG_PAIR = 3,

	/* These are never stored, only sent between the processes of one query. */
	TAG_DOT,
	TAG_WEIGHTED,
	TAG_COMPLEX_SUM,
	TAG_NORM,
	TAG_PRODUCT,
	TAG_COMPLEX_PRODUCT,
	TAG_EXTREMES,
	TAG_INTEGER_EXTREMES,
	TAG_INTEGER_SUM,
	TAG_DECIMAL_PRODUCT,
	TAG_DECIMAL_DOT,
	TAG_INTEGER_PRODUCT,
	TAG_BITS,

	/* Kinds that the core's caller defines */
	TAG_NUMERIC_EXTREMES,
	TAG_ELEMENTWISE,
	TAG_LIMIT
} StateTag;

typedef union Input
{
	double real;
	int64_t integer;
	const void *pointer;
} Input;

/*
 * Every state starts with its count of rows, and is empty when all its bytes
 * are zero.
 */
typedef struct State
{
	int64_t count;
} State;

typedef struct StateKind StateKind;

struct StateKind
{
	const char *name;
	StateTag tag;
	size_t size;
	const void *layout; /* private to the functions below */

	/* Optional: fixes the kind's parameter, or finds that it was fixed otherwise. */
	Status (*set_parameter)(State *state, double parameter);

	Status (*add)(State *state, const Input *row, const Allocator *allocator);

	/* Optional: takes back a row that was added.  False if it cannot, this time. */
	bool (*remove)(State *state, const Input *row, const Allocator *allocator);

	/* Optional: adds up to BLOCK_CAPACITY rows of doubles, or returns false and adds none. */
	bool (*add_block)(State *state, const double *const *columns, int count,
					  const Allocator *allocator);

	/* Combines all but the counts, which state_merge() adds afterwards. */
	Status (*merge)(const StateKind *kind, State *state, const State *other,
					const Allocator *allocator);

	/* Both see to what follows the count.  decode() starts from an empty state. */
	void (*encode)(const StateKind *kind, const State *state, Writer *writer);
	void (*decode)(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator);
};

/* The first step of every add(); false if the count is full */
static inline bool
state_count_row(State *state)
{
	if (state->count == INT64_MAX)
		return false;
	state->count++;
	return true;
}

/* Adds any number of rows, given as one array of doubles for each input. */
extern Status state_add_columns(const StateKind *kind, State *state, const double *const *columns,
								int ncolumns, size_t count, const Allocator *allocator);

extern Status state_merge(const StateKind *kind, State *state, const State *other,
						  const Allocator *allocator);

extern void state_encode(const StateKind *kind, const State *state, Writer *writer);

/*
 * Decoding has two steps, between which the caller finds the tag's kind and
 * provides an empty state.  Unless the reader then has a problem, the state is
 * safe for every operation of its kind.
 */
extern uint64_t state_decode_tag(Reader *reader);
extern void state_decode(const StateKind *kind, State *state, Reader *reader,
						 const Allocator *allocator);

#endif
