/*
 * order.h
 *		Keeps a shard from sorting its rows by what it would misread.
 */
#ifndef TREDUCE_ORDER_H
#define TREDUCE_ORDER_H

#include "nodes/pathnodes.h"

/* Has such rows sorted here, in these paths and below.  The query has its casts spelt out. */
extern void mend_unsafe_orders(PlannerInfo *root, const List *paths);

#endif
