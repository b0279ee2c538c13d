/*
 * growth.h
 *		How large the states become that grow with their rows: of percentiles, series and matrices.
 *
 * A hash table can refuse new groups, but cannot stop those that it has from growing.  If all the
 * groups come early, it keeps to its memory only by knowing beforehand how few to admit.
 */
#ifndef TREDUCE_GROWTH_H
#define TREDUCE_GROWTH_H

#include "nodes/pathnodes.h"

/* The bytes in the state of a call over so many rows, or zero if that does not grow */
extern double grown_size(PlannerInfo *root, Oid transition, const List *arguments, double rows);

/* Corrects the planner's idea of the states of this transition function, for a hash aggregate. */
extern void estimate_growing_states(PlannerInfo *root, Oid transition);

#endif
