/*
 * decimal_extremes.h
 *		The aggregators of the least and the greatest numeric.
 */
#ifndef TREDUCE_DECIMAL_EXTREMES_H
#define TREDUCE_DECIMAL_EXTREMES_H

#include "scan/aggregator/aggregator.h"

/* For PostgreSQL's min or max */
extern Aggregator built_in_decimal_extreme(bool greatest);

/* For exact_min and exact_max, which share a state */
extern Aggregator exact_decimal_extremes(void);

#endif
