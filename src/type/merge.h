/*
 * merge.h
 *		The aggregates that read stored states, or make them.
 */
#ifndef TREDUCE_MERGE_H
#define TREDUCE_MERGE_H

/* Whether this is the transition function of the aggregates over exact_state */
extern bool merges_stored_states(Oid function);

#endif
