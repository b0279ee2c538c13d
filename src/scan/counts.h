/*
 * counts.h
 *		What one process has done in an ExactBlockAgg node, for EXPLAIN ANALYZE.
 */
#ifndef TREDUCE_COUNTS_H
#define TREDUCE_COUNTS_H

typedef struct NodeCounts
{
	/* Of the tables that have a summary index */
	int64 pages_summarized;
	int64 pages_skipped;
	int64 pages_read;

	/* The passes over spilled rows, in all scans, and the most that one scan has taken */
	int64 spilled_batches;
	int64 memory_bytes;
	int64 disk_kilobytes;

	/* The same for the joins */
	int64 join_spilled_batches;
	int64 join_memory_bytes;
	int64 join_disk_kilobytes;
} NodeCounts;

#endif
