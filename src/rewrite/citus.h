/*
 * citus.h
 *		Lets Citus ship one partial per shard and group.
 */
#ifndef TREDUCE_CITUS_H
#define TREDUCE_CITUS_H

#include "nodes/pathnodes.h"

/* Returns the query itself if there is nothing to change. */
extern Query *rewrite_for_citus(Query *query, PlannerGlobal *dependencies);

/* Whether Citus would have the shards run some of the query */
extern bool reads_distributed_table(Query *query);

#endif
