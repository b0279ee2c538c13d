/*
 * groups.h
 *		The summaries of a range as a reader has them: those of its groups, or one for the whole.
 */
#ifndef TREDUCE_SUMMARY_GROUPS_H
#define TREDUCE_SUMMARY_GROUPS_H

#include "nodes/bitmapset.h"

#include "summary/store.h"

/* What a group keeps of one column.  A column's strip is the cells, and then their bytes. */
typedef struct Cell
{
	Input least; /* a label that is passed by value is both bounds */
	Input greatest;
	uint32 count; /* of values that are not NULL; without any, it has no bounds and no bytes */
	uint32 end;	  /* of its bytes: the totals without their tag, or a label as a tuple has it */
} Cell;

typedef struct Strip
{
	const Cell *cells; /* NULL until it is read */
	const uint8 *bytes;
} Strip;

typedef struct RangeGroups
{
	const SlotLayout *layout;
	bool is_whole; /* the one group is the range, which has no labels and no witnesses */
	uint32 count;
	const uint32 *nrows;
	Strip strips[MAX_COLUMNS];
	Cell whole[INDEX_MAX_KEYS];
} RangeGroups;

/* Both point into the slot.  The second has no strips yet. */
extern void range_as_whole(const SlotLayout *layout, const Slot *slot, RangeGroups *groups);
extern void range_as_groups(const SlotLayout *layout, const Slot *slot, RangeGroups *groups);

/*
 * Reads into the current context those of the columns, by position, that it lacks.  False if the
 * range has been claimed meanwhile, and must then be read from the table.
 */
extern bool read_strips(SummaryIndex *index, uint32 range, const Slot *slot,
						const Bitmapset *columns, RangeGroups *groups);

static inline const Cell *
cell_of(const RangeGroups *groups, int column, uint32 group)
{
	Assert(groups->strips[column].cells != NULL && group < groups->count);
	return &groups->strips[column].cells[group];
}

static inline uint32
cell_length(const RangeGroups *groups, int column, uint32 group)
{
	const Cell *cell = cell_of(groups, column, group);

	return cell->end - (group > 0 ? cell[-1].end : 0);
}

static inline Reader
cell_bytes(const RangeGroups *groups, int column, uint32 group)
{
	uint32 length = cell_length(groups, column, group);

	return reader_over(groups->strips[column].bytes + cell_of(groups, column, group)->end - length,
					   length);
}

/*
 * The value of one of the group's rows: the least, or the label, which is copied into the current
 * context.  A real becomes a float8 and an integer a bigint.  It is NULL if the group keeps none.
 */
extern NullableDatum cell_value(const RangeGroups *groups, int column, uint32 group);

#endif
