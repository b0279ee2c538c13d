/*
 * aggregator.h
 *		The aggregates that the block scan can advance, and their partial results.
 */
#ifndef TREDUCE_AGGREGATOR_H
#define TREDUCE_AGGREGATOR_H

#include "aggregate/transition.h"
#include "scan/expr/program.h"

typedef struct Aggregator Aggregator;

struct Aggregator
{
	const StateKind *kind; /* NULL if the state is nothing but a count */
	bool is_exact;		   /* one of ours, rather than a built-in that keeps them company */
	bool takes_floats;
	int nvalues; /* the leading arguments, which are not parameters */
	bool has_parameter;
	double parameter;

	/* The state as the aggregate's combine or deserial function takes it */
	NullableDatum (*partial)(const Aggregator *aggregator, const State *state);

	/* In execution */
	Size offset; /* among a group's states */
	const CallInputs *inputs;
};

/* companions.c: fills in aggregator for a built-in that no order of rows affects. */
extern bool describe_companion(const Aggref *call, Aggregator *aggregator);

/* Fills in aggregator, or returns false if the block scan cannot run this call. */
extern bool aggregator_describe(const Aggref *call, Aggregator *aggregator);

static inline Size
aggregator_state_size(const Aggregator *aggregator)
{
	return MAXALIGN(aggregator->kind != NULL ? aggregator->kind->size : sizeof(State));
}

/* Takes in rows that all belong to the group with these states. */
extern void aggregator_add_run(const Aggregator *aggregator, char *states, const uint16 *rows,
							   int count, const Allocator *allocator);

/* Takes in rows of any groups: rows[i] belongs to the one with states[i]. */
extern void aggregator_add_scattered(const Aggregator *aggregator, char *const *states,
									 const uint16 *rows, int count, const Allocator *allocator);

#endif
