/*
 * coverage.c
 *		Chooses a table's summary index, by trying the query on some of its ranges.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "optimizer/restrictinfo.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "planner/walk.h"
#include "scan/expr/purity.h"
#include "scan/summary/range_sample.h"
#include "scan/plan/coverage.h"
#include "summary/handler.h"
#include "summary/trust.h"
#include "summary/maintain.h"

/* The counts of pages would tell a user about rows that a policy hides. */
bool
summaries_are_allowed(const PlannerInfo *root)
{
	return enable_summaries && root->qual_security_level == 0;
}

/* A table that does not fill one small range is read about as soon as its index is opened. */
bool
is_worth_opening(const IndexOptInfo *index)
{
	Relation relation;
	bool is_worth;

	if (!is_summary_index_info(index))
		return false;
	if (index->rel->pages >= DEFAULT_PAGES_PER_RANGE)
		return true;
	relation = index_open(index->indexoid, NoLock);
	is_worth = index->rel->pages >= chosen_pages_per_range(relation);
	index_close(relation, NoLock);
	return is_worth;
}

BlockNumber
least_summarized_pages(const PlannerInfo *root)
{
	BlockNumber least = 0;

	for (int i = 1; i < root->simple_rel_array_size && summaries_are_allowed(root); i++)
	{
		const RelOptInfo *rel = root->simple_rel_array[i];
		ListCell *cell;

		foreach (cell, rel != NULL ? rel->indexlist : NIL)
			if ((least == 0 || rel->pages < least) && is_worth_opening(lfirst(cell)))
				least = rel->pages;
	}
	return least;
}

/* If not, the samples say little about what the index will do when the plan runs. */
static bool
means_the_same_later(List *conditions, List *outputs)
{
	return !has_parameter((Expr *) list_make2(conditions, outputs)) &&
		   !contain_mutable_functions((Node *) conditions);
}

Coverage
try_index(PlannerInfo *root, const RelOptInfo *rel, Oid oid, List *conditions, List *outputs,
		  double nsamples)
{
	Relation relation = index_open(oid, NoLock);
	Relation table = table_open(relation->rd_index->indrelid, NoLock);
	SummaryIndex *index = summary_open(table, relation);
	RangeQuery *query = range_query_create(
		indexed_table(index, (int) rel->relid, CreateStandaloneExprContext(), GetUserId()),
		conditions, outputs);
	Coverage coverage = {.index = range_query_has_use(query) ? oid : InvalidOid,
						 .can_merge = query->can_merge,
						 .nranges = count_ranges(index, rel->pages),
						 .shares.read = 1};
	double share = rel->pages / Max(root->total_table_pages, Max(rel->pages, 1));

	if (OidIsValid(coverage.index) && nsamples > 0)
		coverage.shares = sample_ranges(query, rel->pages, Min(nsamples, MOST_SAMPLES) * share);
	if (coverage.shares.is_hopeless && means_the_same_later(conditions, outputs))
		coverage.index = InvalidOid;
	if (coverage.shares.merged == 0 && rel->tuples > 0)
		coverage.shares.read = Max(coverage.shares.read, Min(rel->rows / rel->tuples, 1));
	summary_release(index);
	table_close(table, NoLock);
	index_close(relation, NoLock);
	return coverage;
}

/* In a generic plan a parameter stays unknown, and the ranges are then taken to be read. */
List *
conditions_of(const RelOptInfo *rel)
{
	return (List *) without_placeholders(
		(Node *) extract_actual_clauses(rel->baserestrictinfo, false), NULL);
}

static bool
is_better(const Coverage *a, const Coverage *b)
{
	if (!OidIsValid(a->index) || !OidIsValid(b->index))
		return OidIsValid(a->index);
	return a->shares.read != b->shares.read ? a->shares.read < b->shares.read
											: a->can_merge && !b->can_merge;
}

Coverage
estimate_coverage(PlannerInfo *root, const RelOptInfo *rel, List *outputs, double nsamples)
{
	Coverage best = {.shares.read = 1};
	ListCell *cell;

	foreach (cell, summaries_are_allowed(root) ? rel->indexlist : NIL)
	{
		MemoryContext memory;
		MemoryContext caller;
		Coverage coverage;

		if (!is_worth_opening(lfirst(cell)))
			continue;
		memory = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg coverage",
									   ALLOCSET_DEFAULT_SIZES);
		caller = MemoryContextSwitchTo(memory);
		coverage = try_index(root, rel, lfirst_node(IndexOptInfo, cell)->indexoid,
							 conditions_of(rel), outputs, nsamples);
		MemoryContextSwitchTo(caller);
		MemoryContextDelete(memory);
		if (is_better(&coverage, &best))
			best = coverage;
	}
	best.outputs = outputs;
	return best;
}
