/*
 * choice.h
 *		ExactChoice: a plan node that runs one of two plans for an aggregation.
 *
 * The first plan, the hopeful one, counts on summary indexes.  The second, the reserve, is the one
 * that the query would have without them.  What a summary index can answer changes with every
 * write, and depends on the transaction, so only the executor can tell which is better.  It does
 * that as it starts.  The other plan is not run, takes no predicate locks, and is not shown.
 */
#ifndef TREDUCE_CHOICE_H
#define TREDUCE_CHOICE_H

#include "nodes/extensible.h"

#define CHOICE_NAME "ExactChoice"

/* The members of the plan's custom_private */
typedef enum ChoicePrivate
{
	CHOICE_TABLES,			 /* the OIDs of those that the first plan reads through an index */
	CHOICE_AFFORDABLE_PAGES, /* how many of their pages it may read, and still be the cheaper */
	CHOICE_SAMPLES			 /* how many ranges may be looked at, to find that out */
} ChoicePrivate;

extern const CustomScanMethods choice_methods;

#endif
