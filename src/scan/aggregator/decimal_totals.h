/*
 * decimal_totals.h
 *		The aggregators of PostgreSQL's own sums, averages and variances that give a numeric.
 */
#ifndef TREDUCE_DECIMAL_TOTALS_H
#define TREDUCE_DECIMAL_TOTALS_H

#include "aggregate/description.h"
#include "scan/aggregator/aggregator.h"

/* For an accumulation whose state is of type internal */
extern Aggregator decimal_totals_for(AggregateDescription aggregate);

#endif
