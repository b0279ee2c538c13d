/*
 * early_stop.h
 *		Whether one of PostgreSQL's own plans would stop before it has read all the rows.
 */
#ifndef TREDUCE_EARLY_STOP_H
#define TREDUCE_EARLY_STOP_H

#include "scan/plan/aggregation.h"

/* Whether the query wants only its first groups, and the best plan so far returns those early */
extern bool plain_plan_stops_early(const Aggregation *aggregation);

/* Whether a query around this one may want only its first groups, and some plan would suit that */
extern bool outer_query_may_stop_early(const Aggregation *aggregation);

#endif
