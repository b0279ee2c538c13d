/*
 * groups.h
 *		The groups of a block scan, with room for their states.
 */
#ifndef TREDUCE_GROUPS_H
#define TREDUCE_GROUPS_H

#include "scan/expr/step.h"

typedef struct GroupTable GroupTable;

/* The group of each of some rows */
typedef struct Assignment
{
	char *states[BATCH_ROWS];  /* NULL if the row was refused */
	uint8 numbers[BATCH_ROWS]; /* meaningful while there are at most 256 groups */
	uint32 hashes[BATCH_ROWS];
	int nrefused;
} Assignment;

/*
 * keys are steps.  Each group starts with state_size bytes of zeros.  If some states
 * grow in other_memory, that is counted and reset with the table's own.
 */
extern GroupTable *groups_create(List *keys, bool joins_equal_floats, Size state_size,
								 MemoryContext other_memory);

/* The memory that a group takes, short of keys passed by reference; for the planner */
extern Size group_footprint(int nkeys, Size state_size);

/*
 * Finds or makes the group of each row, and returns for how many it did: not all, if
 * the keys are large.  Without keys, it fills in nothing.  Once the table has outgrown
 * what a hash aggregate may use, it refuses every row of a new group until it is cleared.
 */
extern int groups_assign(GroupTable *table, const uint16 *rows, int count, Assignment *assignment);

extern void groups_clear(GroupTable *table);

/* Groups are numbered from zero, in the order of their first rows. */
extern uint32 groups_count(const GroupTable *table);
extern char *group_states(const GroupTable *table, uint32 number);
extern const NullableDatum *group_keys(const GroupTable *table, uint32 number);

/* Where the states may grow */
extern MemoryContext groups_memory(const GroupTable *table);

#endif
