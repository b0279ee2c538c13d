/*
 * aggregator.h
 *		Advances the states of one aggregate call over the selected rows of a batch.
 */
#ifndef TREDUCE_AGGREGATOR_H
#define TREDUCE_AGGREGATOR_H

#include "core/kind/state.h"
#include "scan/expr/expression.h"

typedef struct Aggregator Aggregator;

/* What an aggregator must know of a range's values, to take in all its rows at once */
typedef enum SummaryPart
{
	SUMMARY_USELESS,
	SUMMARY_COUNT,
	SUMMARY_BOUNDS,
	SUMMARY_BOUNDS_WITHOUT_NAN,
	SUMMARY_TOTALS /* from which a state of the aggregator's kind can be had */
} SummaryPart;

typedef struct SummarizedRows
{
	int64 count;
	Datum least;
	Datum greatest;
	const StateKind *kind; /* of the column's totals */
	Reader bytes;		   /* of its cell; see summary/groups.h */
} SummarizedRows;

/*
 * A state starts as zeros.  The rows that these get have passed the call's FILTER,
 * have no NULL among their values, and are at least one.
 */
typedef struct AggregatorMethods
{
	bool takes_scaled; /* its values; see scan/expr/decimals.h */

	/* Optional: readies it for execution.  The node has one idle Agg; see idle_agg.h. */
	void (*begin)(Aggregator *aggregator, const Aggref *call, EState *estate, AggState **idle_agg);

	/* Adds rows of one group. */
	void (*add_run)(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
					const Allocator *allocator);

	/* Adds rows of any groups: rows[i] belongs to the one whose states are at groups[i]. */
	void (*add_scattered)(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
						  int count, const Allocator *allocator);

	/* The partial, as the aggregate's combine or deserial function takes it */
	NullableDatum (*emit)(const Aggregator *aggregator, void *state);

	/* Optional: adds rows of one group, of which it gets the part that it needs. */
	SummaryPart needs;
	void (*add_summarized)(const Aggregator *aggregator, void *state, const SummarizedRows *rows,
						   const Allocator *allocator);

	/* If the aggregate's state is of type internal: that, as its final function takes it */
	NullableDatum (*emit_internal)(const Aggregator *aggregator, void *state);

	/* Optional: gives what this final function would, if it has a quicker way to that. */
	bool (*try_finish)(const void *state, Oid final, NullableDatum *result);
} AggregatorMethods;

/* The state of an aggregate that keeps one Datum.  Zeros stand for NULL. */
typedef struct DatumState
{
	Datum value;
	bool exists;
} DatumState;

struct Aggregator
{
	const AggregatorMethods *methods;
	Size state_size;
	int nvalues; /* the leading arguments, which are not parameters */

	/* For the methods that use them */
	bool has_parameter;
	bool greatest;
	double parameter;
	const struct Fractions *fractions; /* in its place, for a percentile */
	const StateKind *kind;
	const struct NumericLayout *layout;
	void *private_data;

	/* In execution */
	Size offset;		/* among a group's states */
	Expression *filter; /* or NULL */
	Expression *values[MAX_INPUTS];
};

/* Takes in rows that all belong to the group with these states. */
extern void aggregator_add_run(const Aggregator *aggregator, char *states, const uint16 *rows,
							   int count, const Allocator *allocator);

/* Takes in rows of any groups: rows[i] belongs to the one with groups[i]. */
extern void aggregator_add_scattered(const Aggregator *aggregator, char *const *groups,
									 const uint16 *rows, int count, const Allocator *allocator);

/* The column of one of the call's values, or of the last if there are fewer */
static inline const Datum *
aggregator_values(const Aggregator *aggregator, int index)
{
	Assert(aggregator->nvalues > 0);
	return aggregator->values[Min(index, aggregator->nvalues - 1)]->column->values;
}

#endif
