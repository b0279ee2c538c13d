/*
 * estimate.h
 *		How many groups a block scan will find.
 */
#ifndef TREDUCE_ESTIMATE_H
#define TREDUCE_ESTIMATE_H

#include "nodes/pathnodes.h"

/*
 * Without statistics on an expression, the planner takes it to have as many values as its columns.
 * Most have far fewer, and several keys mostly have fewer combinations than they could.  A plan may
 * hope for both if it loses little when it is wrong.
 */
typedef enum Guess
{
	HOPEFULLY,
	CAUTIOUSLY
} Guess;

extern double estimate_groups(PlannerInfo *root, List *keys, double rows, Guess guess);

/* So many there are if the keys all depend on one of them.  In grouping sets, any may stand alone.
 */
extern double fewest_groups(PlannerInfo *root, List *keys, double rows, bool are_in_sets);

/* How many units lie between the ends of a timestamp's histogram; without one, a guess */
extern double count_buckets(PlannerInfo *root, Node *column, int64 unit);

/* How many values a remainder or a bucket of time can have; infinity for any other key */
extern double most_values(PlannerInfo *root, Expr *key);

/* Whether an expression of one column is likely to meet too many values to remember its results */
extern bool defeats_lookup(PlannerInfo *root, Expr *expr);

#endif
