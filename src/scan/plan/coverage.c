/*
 * coverage.c
 *		Chooses a table's summary index, by trying the query on some of its ranges.
 *
 * No statistic tells which summaries are stale, or how many ranges a key splits.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "optimizer/restrictinfo.h"
#include "utils/memutils.h"

#include "scan/exec/range_query.h"
#include "scan/plan/coverage.h"
#include "scan/plan/walk.h"
#include "summary/handler.h"
#include "summary/lookup.h"

/* The tables of a query share so many samples by their sizes, and each gets at least a few. */
#define SAMPLES 64
#define FEWEST_SAMPLES 3

/* A sample would miss the ranges at the two ends of a span of time. */
#define BOUNDARY_RANGES 2

/* The counts of pages would tell a user about rows that a policy hides. */
static bool
is_allowed(const PlannerInfo *root)
{
	return enable_summaries && root->qual_security_level == 0;
}

bool
may_use_summaries(const PlannerInfo *root)
{
	for (int i = 1; i < root->simple_rel_array_size && is_allowed(root); i++)
	{
		ListCell *cell;

		foreach (cell,
				 root->simple_rel_array[i] != NULL ? root->simple_rel_array[i]->indexlist : NIL)
			if (is_summary_index_info(lfirst(cell)))
				return true;
	}
	return false;
}

static void
take_samples(SummaryIndex *index, RangeQuery *query, BlockNumber npages, int nsamples,
			 Coverage *coverage)
{
	Slot *slot = slot_create(index);
	double pages[RANGE_MERGE + 1] = {0};
	double sampled = 0;

	for (int i = 0; i < nsamples; i++)
	{
		uint32 range = (uint32) ((i + 0.5) * coverage->nranges / nsamples);

		sampled += Min(index->layout.pages_per_range, npages - range_start(index, range));
		if (summary_lookup(index, range, slot))
			pages[range_query_judge(query, slot)] += slot_count_pages(&index->layout, slot);
	}
	coverage->merged = Min(pages[RANGE_MERGE] / sampled, 1);
	coverage->read = Max(1 - (pages[RANGE_MERGE] + pages[RANGE_SKIP]) / sampled, 0);
	if (query->can_skip && nsamples < coverage->nranges)
		coverage->read = Min(coverage->read + BOUNDARY_RANGES / coverage->nranges, 1);
}

static Coverage
try_index(PlannerInfo *root, const RelOptInfo *rel, Oid oid, List *conditions, List *outputs)
{
	Relation relation = index_open(oid, NoLock);
	Relation table = table_open(relation->rd_index->indrelid, NoLock);
	SummaryIndex *index = summary_open(table, relation);
	RangeQuery *query =
		range_query_create(&index->layout, conditions, NIL, outputs, CreateStandaloneExprContext());
	Coverage coverage = {query->can_skip || query->can_merge ? oid : InvalidOid, query->can_merge,
						 count_ranges(index, rel->pages), 0, 1};
	double share = rel->pages / Max(root->total_table_pages, Max(rel->pages, 1));
	int nsamples = (int) Min(Max(SAMPLES * share, FEWEST_SAMPLES), coverage.nranges);

	if (OidIsValid(coverage.index) && nsamples > 0)
		take_samples(index, query, rel->pages, nsamples, &coverage);
	if (coverage.merged == 0 && rel->tuples > 0)
		coverage.read = Max(coverage.read, Min(rel->rows / rel->tuples, 1));
	summary_release(index);
	table_close(table, NoLock);
	index_close(relation, NoLock);
	return coverage;
}

/* In a generic plan a parameter stays unknown, and the ranges are then taken to be read. */
static List *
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
	return a->read != b->read ? a->read < b->read : a->can_merge && !b->can_merge;
}

Coverage
estimate_coverage(PlannerInfo *root, const RelOptInfo *rel, List *outputs)
{
	Coverage best = {.read = 1};
	ListCell *cell;

	foreach (cell, is_allowed(root) ? rel->indexlist : NIL)
	{
		MemoryContext memory;
		MemoryContext caller;
		Coverage coverage;

		if (!is_summary_index_info(lfirst(cell)))
			continue;
		memory = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg coverage",
									   ALLOCSET_DEFAULT_SIZES);
		caller = MemoryContextSwitchTo(memory);
		coverage = try_index(root, rel, lfirst_node(IndexOptInfo, cell)->indexoid,
							 conditions_of(rel), outputs);
		MemoryContextSwitchTo(caller);
		MemoryContextDelete(memory);
		if (is_better(&coverage, &best))
			best = coverage;
	}
	return best;
}
