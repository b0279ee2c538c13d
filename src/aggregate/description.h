/*
 * description.h
 *		What we know of an aggregate, whether it is ours, PostgreSQL's or a user's.
 */
#ifndef TREDUCE_DESCRIPTION_H
#define TREDUCE_DESCRIPTION_H

#include "nodes/primnodes.h"

#include "aggregate/transition.h"

/* How an aggregate that does not keep a BoxedState adds up its rows */
typedef enum Accumulation
{
	/* Splitting its rows among partials might change its result, as for sum(float8). */
	ACCUMULATION_UNKNOWN,
	ACCUMULATION_COUNT,
	ACCUMULATION_NARROW_SUM,	 /* of smallints or integers, in a bigint */
	ACCUMULATION_NARROW_AVERAGE, /* the same, in an array after the count */
	ACCUMULATION_BIGINT_SUM,	 /* in a state of type internal; see numeric/partial.h */
	ACCUMULATION_NUMERIC_SUM,	 /* likewise */
	ACCUMULATION_SPREAD,		 /* likewise, with the squares, of integers or numerics */
	ACCUMULATION_LEAST,			 /* of values that are one word, in their usual order */
	ACCUMULATION_GREATEST,
	ACCUMULATION_LEAST_NUMERIC,
	ACCUMULATION_GREATEST_NUMERIC,
	ACCUMULATION_FOLD, /* by a strict function of two values, which also combines partials */
	ACCUMULATION_FIRST_IN_ORDER /* likewise: any other min or max */
} Accumulation;

typedef struct AggregateDescription
{
	bool is_ours; /* a member of the extension */
	Oid transition;
	Oid combine;
	Oid serial;
	Oid deserial;
	Oid final;

	bool is_boxed;			  /* it keeps a BoxedState */
	const Transition *scalar; /* if so, and its transition function is one of our scalar ones */
	Accumulation accumulation;
} AggregateDescription;

/* The aggregate that a node calls, over a group or over a window; InvalidOid for any other node */
static inline Oid
aggregate_called_by(const Node *node)
{
	if (IsA(node, WindowFunc) && ((const WindowFunc *) node)->winagg)
		return ((const WindowFunc *) node)->winfnoid;
	return IsA(node, Aggref) ? ((const Aggref *) node)->aggfnoid : InvalidOid;
}

/* All is zero for a function that is no aggregate. */
extern AggregateDescription describe_aggregate(Oid aggregate);

/* The transition function of an aggregate that keeps a BoxedState; InvalidOid for any other */
static inline Oid
exact_transition_function(Oid aggregate)
{
	AggregateDescription description = describe_aggregate(aggregate);

	return description.is_boxed ? description.transition : InvalidOid;
}

#endif
