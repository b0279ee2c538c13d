/*
 * plan.h
 *		Offers ExactBlockAgg to the planner.
 */
#ifndef TREDUCE_PLAN_H
#define TREDUCE_PLAN_H

extern bool enable_block_scan;

extern void block_scan_install(void);

#endif
