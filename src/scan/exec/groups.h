/*
 * groups.h
 *		The groups of a block scan, with room for their states.
 */
#ifndef TREDUCE_GROUPS_H
#define TREDUCE_GROUPS_H

#include "scan/equality.h"

typedef struct GroupTable GroupTable;

/* The group of each row of a batch.  Without keys there is one group, and this is not filled in. */
typedef struct Assignment
{
	char *states[BATCH_ROWS];  /* NULL if the row has no group */
	uint8 numbers[BATCH_ROWS]; /* meaningful while there are at most 256 groups */
	uint32 hashes[BATCH_ROWS];
	bool is_final; /* the table was full, so the other rows will get no group */
} Assignment;

/* A value that depends on the keys.  It is taken from a group's first row, and never compared. */
typedef struct Passenger
{
	ColumnType type;
	const Column *column; /* set by the caller, for each slice */
} Passenger;

/*
 * Each group starts with state_size bytes of zeros.  If some states grow in other_memory, that is
 * counted and reset with the table's own.  The table may use what a hash aggregate may, or less.
 */
extern GroupTable *groups_create(KeySet *keys, List *passengers, Size state_size,
								 MemoryContext other_memory, Size limit);

/*
 * Says that the states grow with their rows, to about so many bytes in a group, for which the table
 * then leaves room.  From its second filling on, it goes by what it has seen.
 */
extern void groups_expect_growth(GroupTable *table, Size growth);

/* The memory that a group takes, short of values passed by reference; for the planner */
extern Size group_footprint(int nvalues, Size state_size);

/*
 * Finds groups for the rows from first up to end, and returns where it stopped: earlier, if the
 * keys are large.  Unless the table is full, it may overlook a few.
 */
extern int groups_find(GroupTable *table, int first, int end, Assignment *assignment);

/* It has outgrown its limit, and takes no new group until it is cleared. */
extern bool groups_are_full(const GroupTable *table);

/*
 * Gives the other rows a group as far as there is room, and returns where it stopped.  It stops
 * after so many new groups at most, for the caller to add the rows, which may make the states
 * large.
 */
extern int groups_admit(GroupTable *table, int first, int end, uint32 most, Assignment *assignment);

extern void groups_clear(GroupTable *table);

/* Groups are numbered from zero, in the order of their first rows. */
extern uint32 groups_count(const GroupTable *table);
extern char *group_states(const GroupTable *table, uint32 number);

/* One of the keys and then the passengers, as the group's first row had it, toasted or not */
extern NullableDatum group_value(const GroupTable *table, uint32 number, int index);

/* Where the states may grow */
extern MemoryContext groups_memory(const GroupTable *table);
extern Size groups_size(const GroupTable *table);

#endif
