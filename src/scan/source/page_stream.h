/*
 * page_stream.h
 *		Takes a heap scan through pages of our choice, and reads ahead as core's own scan does.
 */
#ifndef TREDUCE_PAGE_STREAM_H
#define TREDUCE_PAGE_STREAM_H

#include "access/heapam.h"

/* Has a scan read only some of its pages. */
typedef struct PageChooser PageChooser;

struct PageChooser
{
	/* InvalidBlockNumber ends the stream.  This is asked well before the page's turn. */
	BlockNumber (*next)(PageChooser *self);
};

typedef struct PageStream PageStream;

extern PageStream *page_stream_begin(HeapScanDesc scan, PageChooser *chooser);

/* Has the scan pin the next page and list its visible tuples; false after the last. */
extern bool page_stream_next(PageStream *stream);

/* Leaves no page pinned. */
extern void page_stream_end(PageStream *stream);

#endif
