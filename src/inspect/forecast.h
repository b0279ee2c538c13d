/*
 * forecast.h
 *		What a summary index that does not exist would spare a query, by the table's statistics.
 */
#ifndef TREDUCE_FORECAST_H
#define TREDUCE_FORECAST_H

#include "inspect/design.h"
#include "scan/plan/coverage.h"

/*
 * For the design's table, or for one like it, once that has been vacuumed.  Every page is to be
 * read if the ranges would have too many groups to keep.
 */
extern Coverage forecast_coverage(const Design *design, const SlotLayout *layout,
								  const RelOptInfo *rel);

#endif
