/*
 * whole.h
 *		Reviews the whole aggregations that postgres_fdw sends to one server.
 */
#ifndef TREDUCE_WHOLE_H
#define TREDUCE_WHOLE_H

#include "nodes/pathnodes.h"

/*
 * Stands in for postgres_fdw's GetForeignUpperPaths, and calls that if the stage is safe to send.
 * If postgres_fdw is not asked for one stage, it declines every later one by itself.
 */
extern void review_stage(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
						 RelOptInfo *output, void *extra);

#endif
