/*
 * groups.h
 *		The groups of a block scan, with room for their states.
 */
#ifndef TREDUCE_GROUPS_H
#define TREDUCE_GROUPS_H

#include "scan/exec/key_match.h"
#include "scan/expr/step.h"

typedef struct GroupTable GroupTable;

/* The group of each of some rows */
typedef struct Assignment
{
	char *states[BATCH_ROWS];  /* NULL if the row has no group */
	uint8 numbers[BATCH_ROWS]; /* meaningful while there are at most 256 groups */
	uint32 hashes[BATCH_ROWS];
} Assignment;

/*
 * keys are steps.  Each group starts with state_size bytes of zeros.  If some states
 * grow in other_memory, that is counted and reset with the table's own.
 */
extern GroupTable *groups_create(List *keys, KeyMatch match, Size state_size,
								 MemoryContext other_memory);

/* The memory that a group takes, short of keys passed by reference; for the planner */
extern Size group_footprint(int nkeys, Size state_size);

/*
 * Finds the groups that the rows have already, and returns for how many rows it did: not all,
 * if the keys are large.  Without keys, it fills in nothing.
 */
extern int groups_find(GroupTable *table, const uint16 *rows, int count, Assignment *assignment);

/*
 * Then this gives the others a group, from the first on, and returns where it stopped.  A state
 * in other_memory can be of any size, so then it stops after each new group, for the caller to
 * add the rows.  Once the table has outgrown what a hash aggregate may use, it refuses every row
 * of a new group until it is cleared, and counts those.
 */
extern int groups_admit(GroupTable *table, const uint16 *rows, int first, int count,
						Assignment *assignment, int *nrefused);

extern void groups_clear(GroupTable *table);

/* Groups are numbered from zero, in the order of their first rows. */
extern uint32 groups_count(const GroupTable *table);
extern char *group_states(const GroupTable *table, uint32 number);

/* As the group's first row had it, toasted or not */
extern NullableDatum group_key(const GroupTable *table, uint32 number, int index);

/* Where the states may grow */
extern MemoryContext groups_memory(const GroupTable *table);

#endif
