/*
 * reasons.h
 *		Tells the user, at DEBUG1, why a query with an exact aggregate gets no block scan.
 */
#ifndef TREDUCE_REASONS_H
#define TREDUCE_REASONS_H

#include "nodes/pathnodes.h"

/* The reason completes the sentence "ExactBlockAgg is not used, because". */
extern void report_refusal(PlannerInfo *root, const char *reason);

/* Reports it if the path that will run has no node, though one was offered. */
extern void report_if_outbid(PlannerInfo *root, RelOptInfo *final);

#endif
