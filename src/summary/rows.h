/*
 * rows.h
 *		The values that a summary index takes from the rows of a page.
 */
#ifndef TREDUCE_SUMMARY_ROWS_H
#define TREDUCE_SUMMARY_ROWS_H

#include "storage/bufmgr.h"
#include "utils/snapshot.h"

#include "summary/store.h"

typedef struct RowReader RowReader;

/*
 * With a snapshot, it takes the rows that this sees.  Without one, it takes only pages that are
 * all-visible.  The caller runs as the table's owner, in a restricted operation; see rule 14.
 */
extern RowReader *row_reader_begin(SummaryIndex *index, Snapshot snapshot,
								   BufferAccessStrategy strategy);
extern void row_reader_end(RowReader *reader);

/* The row has a value for each column and witness, and no label in it is toasted. */
typedef void RowVisitor(const NullableDatum *row, void *argument);

typedef enum PageOutcome
{
	PAGE_TAKEN,
	PAGE_LEFT,	 /* it is not all-visible, and no row was visited */
	PAGE_CHANGED /* it ceased to be so, and perhaps after some were */
} PageOutcome;

extern PageOutcome visit_rows(RowReader *reader, BlockNumber block, RowVisitor *visit,
							  void *argument);

#endif
