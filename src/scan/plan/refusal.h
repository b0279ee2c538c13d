/*
 * refusal.h
 *		Why an aggregation gets no block scan, in the user's words.
 *
 * The words stand beside each decision, so that the two cannot drift apart.  They reach the user
 * through treduce_explain(), and as a message at DEBUG1.
 */
#ifndef TREDUCE_REFUSAL_H
#define TREDUCE_REFUSAL_H

#include "nodes/pathnodes.h"

typedef struct Refusal
{
	const void *part;	/* of the query: anything that name_part() takes, or NULL */
	const char *reason; /* a clause that can follow "because", with a %s if there is a part */
	const char *advice; /* whole sentences; NULL if nothing would make the query faster */
} Refusal;

/* Most refusals are never read, so the part is put into words only later. */
extern const Refusal *refuse(const void *part, const char *reason, const char *advice);
extern char *reason_of(PlannerInfo *root, const Refusal *refusal);

/* The SQL of an expression, the names of a RelOptInfo's tables, a String, or a List of those */
extern char *name_part(PlannerInfo *root, const void *part);

struct Aggregation;

/* Hears of the decisions for one statement, which is the one that is planned in its memory. */
typedef struct PlanObserver
{
	MemoryContext memory;

	/* The node is about to be offered over local tables.  The output has only core's paths. */
	void (*considered)(const struct Aggregation *aggregation);

	/* The last word is with the next, as an outer query may yet prefer another of the paths. */
	void (*refused)(PlannerInfo *root, const Refusal *refusal);
	void (*planned)(PlannerInfo *root);
} PlanObserver;

extern const PlanObserver *plan_observer;

static inline bool
is_observed(const PlannerInfo *root)
{
	return plan_observer != NULL && plan_observer->memory == root->planner_cxt;
}

/* Whether anyone would hear of a refusal */
extern bool reports_refusals(const PlannerInfo *root);
extern void report_refusal(PlannerInfo *root, const Refusal *refusal);

#endif
