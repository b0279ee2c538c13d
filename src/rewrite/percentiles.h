/*
 * percentiles.h
 *		Lets the percentiles of one column keep its values once.
 */
#ifndef TREDUCE_REWRITE_PERCENTILES_H
#define TREDUCE_REWRITE_PERCENTILES_H

#include "nodes/pathnodes.h"

/* Changes the query and its subqueries. */
extern void share_percentiles(Query *query, ParamListInfo parameters, PlannerGlobal *dependencies);

#endif
