/*
 * heap.h
 *		The source that takes the pages of a heap from a scan of core's.
 */
#ifndef TREDUCE_HEAP_H
#define TREDUCE_HEAP_H

#include "nodes/execnodes.h"

#include "scan/source/page_stream.h"
#include "scan/source/source.h"

/* Whether a plan is a scan whose pages can be taken */
extern bool can_take_pages(const PlanState *plan);

/* What the rows of those pages must be tested for, before the scan's filter */
extern List *conditions_to_recheck(const ScanState *scan);

/* Its columns are the table's attributes, of which only the wanted ones can be read. */
extern Source *heap_source(ScanState *scan, const Bitmapset *wanted);

/* From now on a sequential scan reads the pages of this stream, and ends when that does. */
extern void heap_source_follow(Source *source, PageStream *stream);

/* Leaves only the rows that the scan's own filter passes. */
extern void heap_source_filter(Source *source, Selection *rows);

#endif
