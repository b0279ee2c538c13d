/*
 * diagnosis.h
 *		Says why the summary indexes that a table has do not answer an aggregation.
 */
#ifndef TREDUCE_DIAGNOSIS_H
#define TREDUCE_DIAGNOSIS_H

#include "nodes/pathnodes.h"

typedef struct Diagnosis
{
	char *text;				/* whole sentences; NULL if the table has no summary index */
	bool needs_other_index; /* as nothing else would help */
} Diagnosis;

/* outputs are as for range_query_create().  named is the table that the user knows. */
extern Diagnosis diagnose_indexes(PlannerInfo *root, const RelOptInfo *rel, List *outputs,
								  Oid named);

#endif
