/*
 * state.h
 *		What a state is, and the one description of each kind of state.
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

/* The tag of a merge that has had no input, and so has no kind yet.  It is never encoded. */
#define TAG_NONE 0

/* Which member of an Input a kind reads */
typedef enum InputForm
{
	INPUT_DOUBLE,
	INPUT_INTEGER,
	INPUT_DOUBLE_AND_INTEGER,
	INPUT_INTEGER_AND_DOUBLE,
	INPUT_DECIMAL, /* a pointer to a Decimal */
	INPUT_POINTER  /* to something that only the kind knows */
} InputForm;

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

/* What else a kind can do if users may keep its states, as values of exact_state */
typedef struct StoredMethods
{
	/* Takes other's rows out.  Unless they were put in, the result may have a contradiction. */
	Status (*subtract)(const StateKind *kind, State *state, const State *other,
					   const Allocator *allocator);

	/* A sentence that says why no rows could give this state, or NULL */
	const char *(*contradiction)(const StateKind *kind, const State *state);

	/* Merges an encoded count and what follows it.  A problem of the reader spoils the state. */
	Status (*merge_encoded)(const StateKind *kind, State *state, Reader *reader,
							const Allocator *allocator);

	/* The text of the fields after the count; and from that text to what encode() would write */
	char *(*print)(const StateKind *kind, const State *state, const Allocator *allocator);
	void (*parse)(const StateKind *kind, Reader *reader, Writer *writer,
				  const Allocator *allocator);
} StoredMethods;

struct StateKind
{
	const char *name;
	uint32_t tag; /* see registry.h */
	size_t size;
	int ninputs;
	InputForm input;
	bool refuses_negatives; /* in its last input */

	/* Optional: a kind whose state this one's begins with, and whose statistics it so holds */
	const StateKind *extends;

	/* Optional: the tag of a kind that holds more values, and takes these states as they are */
	uint32_t wider;

	/* NULL if its states only pass between the processes of one query */
	const StoredMethods *stored;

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

	/* Both handle only what follows the count.  decode() starts from an empty state. */
	void (*encode)(const StateKind *kind, const State *state, Writer *writer);
	void (*decode)(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator);

	/* Optional, where encodings are long: a length that this state's is unlikely to pass */
	size_t (*encoding_room)(const State *state);

	/*
	 * For INPUT_DECIMAL, in place of statistics.  Given at least one row, it gives the text of
	 * the exact result, at the scale that numeric arithmetic would, or STATUS_OVERFLOW.
	 */
	Status (*finish_decimal)(const State *state, char **text, const Allocator *allocator);
};

static inline bool
kind_widens_to(const StateKind *kind, const StateKind *other)
{
	return kind->wider != TAG_NONE && kind->wider == other->tag;
}

/* Whether a kind reads this input as an integer */
static inline bool
input_is_integer(const StateKind *kind, int index)
{
	return kind->input == INPUT_INTEGER ||
		   kind->input == (index == 0 ? INPUT_INTEGER_AND_DOUBLE : INPUT_DOUBLE_AND_INTEGER);
}

/* The first step of every add(); false if the count is full */
static inline bool
state_count_row(State *state)
{
	if (state->count == INT64_MAX)
		return false;
	state->count++;
	return true;
}

/* The first step of remove(); false if the state has no row */
static inline bool
state_uncount_row(State *state)
{
	if (state->count == 0)
		return false;
	state->count--;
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

/* These two handle what follows the tag, which is all that a state inside another one needs. */
static inline void
state_encode_untagged(const StateKind *kind, const State *state, Writer *writer)
{
	write_unsigned(writer, (uint64_t) state->count);
	kind->encode(kind, state, writer);
}

static inline void
state_decode_untagged(const StateKind *kind, State *state, Reader *reader,
					  const Allocator *allocator)
{
	core_assert(state->count == 0);
	state->count = read_count(reader);
	kind->decode(kind, state, reader, allocator);
}

#endif
