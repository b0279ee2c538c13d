/*
 * outbid.h
 *		Says why a block scan that was offered has lost to another plan.
 */
#ifndef TREDUCE_OUTBID_H
#define TREDUCE_OUTBID_H

#include "scan/plan/refusal.h"

/* input has the rows that the query aggregates, and final the paths of the whole query. */
extern void report_if_outbid(PlannerInfo *root, RelOptInfo *input, RelOptInfo *final);

/* For the parts of a query that the node would leave to the executor */
#define ADVICE_ON_EXECUTOR_PARTS "If the value is needed often, store it in a column."

/* Those parts of the keys, the calls, and the conditions of the tables, but for subqueries */
extern List *executor_parts_of_query(PlannerInfo *root);

/* For an aggregation that takes place on other servers */
extern const Refusal *refuse_for_shards(const void *tables);

#endif
