/*
 * vacuum.c
 *		Keeps a summary index up as VACUUM works on the table.
 *
 * No expression of the index may keep VACUUM from finishing; see rule 11 in README.md.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "catalog/pg_proc.h"
#include "commands/vacuum.h"
#include "nodes/nodeFuncs.h"
#include "storage/bufmgr.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "compat.h"
#include "session/attempt.h"
#include "summary/maintain.h"
#include "summary/trust.h"
#include "summary/vacuum.h"

/*
 * A slot becomes stale if one of its pages is not all-visible; see rule 6.  Asking the callback
 * about every possible row would be many times slower.
 */
IndexBulkDeleteResult *
summary_bulk_delete(IndexVacuumInfo *info, IndexBulkDeleteResult *stats,
					IndexBulkDeleteCallback callback, void *state)
{
	Relation table = table_open(info->index->rd_index->indrelid, NoLock);
	SummaryIndex *index = summary_open(table, info->index);
	uint32 nranges = count_ranges(index, RelationGetNumberOfBlocks(table));
	Slot *slot = slot_create(index);

	for (uint32 range = 0; range < nranges; range++)
	{
		VACUUM_DELAY_POINT();
		if (!read_trusted_slot(index, range, slot) && slot->status != SLOT_STALE)
			slot_make_stale(index, range);
	}
	summary_release(index);
	table_close(table, NoLock);
	return stats;
}

static bool
is_parallel_unsafe(Oid function, void *context)
{
	return func_parallel(function) == PROPARALLEL_UNSAFE;
}

static bool
has_parallel_unsafe_call(Node *node, void *context)
{
	return node != NULL && (check_functions_in_node(node, is_parallel_unsafe, NULL) ||
							expression_tree_walker(node, has_parallel_unsafe_call, NULL));
}

/* While workers vacuum the table's other indexes, such a function could fail and end the VACUUM. */
static bool
can_evaluate_expressions(Relation index)
{
	if (!IsInParallelMode() ||
		!has_parallel_unsafe_call((Node *) RelationGetIndexExpressions(index), NULL))
		return true;
	ereport(WARNING,
			errmsg("skipping summary index \"%s\" in a parallel VACUUM",
				   RelationGetRelationName(index)),
			errdetail("It calls a function that is marked PARALLEL UNSAFE."),
			errhint("Use VACUUM (PARALLEL 0) or exact_summarize(), or leave it to autovacuum."));
	return false;
}

static void
summarize(void *argument)
{
	const IndexVacuumInfo *info = argument;
	Relation table = table_open(info->index->rd_index->indrelid, NoLock);

	summarize_table(table, info->index, info->strategy, false);
	table_close(table, NoLock);
}

/*
 * An expression that has not failed for a writer may still fail here, say under another
 * search_path.  That must not keep the table from being vacuumed; see rule 11.
 */
static void
summarize_or_warn(IndexVacuumInfo *info)
{
	ErrorData *error = attempt(summarize, info, KEEP_IF_IT_SUCCEEDS);

	if (error == NULL)
		return;
	if (error->sqlerrcode == ERRCODE_QUERY_CANCELED)
		ReThrowError(error);
	ereport(WARNING, errcode(error->sqlerrcode),
			errmsg("could not bring summary index \"%s\" up to date: %s",
				   RelationGetRelationName(info->index), error->message));
}

/* An index whose concurrent build has failed may have rows that its expressions fail for. */
IndexBulkDeleteResult *
summary_vacuum_cleanup(IndexVacuumInfo *info, IndexBulkDeleteResult *stats)
{
	if (info->analyze_only || !info->index->rd_index->indisvalid ||
		!can_evaluate_expressions(info->index))
		return stats;
	if (RelationGetIndexExpressions(info->index) != NIL && !IsInParallelMode())
		summarize_or_warn(info);
	else
		summarize(info);

	stats = palloc0(sizeof(IndexBulkDeleteResult));
	stats->num_pages = RelationGetNumberOfBlocks(info->index);
	stats->estimated_count = true;
	return stats;
}
