/*
 * ranges.h
 *		Takes the node through a table by the ranges of a summary index.
 */
#ifndef TREDUCE_RANGES_H
#define TREDUCE_RANGES_H

#include "scan/exec/node.h"

/*
 * Of each kind of page, how many EXPLAIN ANALYZE has seen.  These fields mean nothing else
 * for our node, and the executor adds them up over the workers.
 */
#define PAGES_SUMMARIZED(instrument) ((instrument)->ntuples2)
#define PAGES_SKIPPED(instrument) ((instrument)->nfiltered1)
#define PAGES_READ(instrument) ((instrument)->nfiltered2)

/* The plan has chosen an index for each of these tables. */
extern RangeScan *range_scan_create(BlockScanState *node, const List *tables, const List *indexes);

/* The OIDs of those that the node's leaves have */
extern List *range_scan_indexes(const RangeScan *scan);

/*
 * Whether the summaries, as they are now, leave at most so many pages to read in the leaves that
 * have an index.  It looks at about nsamples ranges at most.
 */
extern bool range_scan_stays_within(RangeScan *scan, double npages, int nsamples);

#endif
