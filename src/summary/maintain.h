/*
 * maintain.h
 *		Builds a summary index, and brings its slots up to date.
 */
#ifndef TREDUCE_MAINTAIN_H
#define TREDUCE_MAINTAIN_H

#include "access/genam.h"
#include "nodes/execnodes.h"

#include "summary/store.h"

/* The options of the index, as rd_options has them */
typedef struct SummaryOptions
{
	int32 vl_len_;
	int pages_per_range; /* 0 unless it is given */
} SummaryOptions;

/* As the options have it, which a built index follows only after a REINDEX */
extern uint32 chosen_pages_per_range(Relation index);

/*
 * Summarises the ranges whose slots are behind, and returns for how many it did.  The caller's
 * lock on the table must exclude VACUUM and other summarisers.
 */
extern uint32 summarize_table(Relation table, Relation relation, BufferAccessStrategy strategy,
							  bool reports_progress);

extern IndexBuildResult *summary_build(Relation table, Relation index, IndexInfo *info);
extern char *summary_build_phase(int64 phase);
extern void summary_build_empty(Relation index);

#endif
