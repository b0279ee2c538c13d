/*
 * scans.h
 *		The source that returns all the rows of a plan, leaf by leaf and each in the best way.
 */
#ifndef TREDUCE_SCANS_H
#define TREDUCE_SCANS_H

#include "scan/expr/evaluation.h"
#include "scan/summary/ranges.h"

/* Its columns are those that the plan returns, of which only the wanted ones can be read. */
extern Source *scans_source(PlanState *plan, const Bitmapset *wanted, Evaluation *evaluation);

/* Has the leaves that scan these tables use the matching indexes.  All are lists of OIDs. */
extern void scans_use_summaries(Source *source, const RangeRequest *request, const List *tables,
								const List *indexes);

/* Of Branch */
extern List *scans_leaves(Source *source);

#endif
