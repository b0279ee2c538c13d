/*
 * index_advice.c
 *		The summary index that an aggregation should have, or why the one that it has is of no use.
 *
 * We rehearse the planning as if the tables had an index of our design, for each length of range.
 * An index is advised only if the planner would then choose it, and by a wide margin.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "catalog/catalog.h"
#include "catalog/pg_class_d.h"
#include "parser/parsetree.h"
#include "utils/lsyscache.h"

#include "inspect/diagnosis.h"
#include "inspect/forecast.h"
#include "inspect/index_advice.h"
#include "inspect/statement.h"
#include "scan/plan/local.h"
#include "scan/plan/path.h"
#include "summary/handler.h"

/* An index answers a query if no more than this share of the pages is left to read. */
#define MOST_PAGES_READ 0.25

/* It pays if the plan then costs no more than this share of today's. */
#define PAYING_SHARE 0.3

/* A less usual length of range must save this share of today's cost on top. */
#define NOTABLE_SHARE 0.1

/* Fewer pages are read in a millisecond or two, which is not worth the upkeep of an index. */
#define FEWEST_PAGES 256

/* Below this share of pages that VACUUM has found visible to all, the user is told to run one. */
#define VACUUMED_SHARE 0.9

/* A table on which one CREATE INDEX would be run */
typedef struct Target
{
	Oid table;
	List *heaps;		  /* the RelOptInfos of itself or of its partitions, that the query reads */
	double npages;		  /* of those together */
	RelOptInfo *heaviest; /* the one with the most pages to read, which stands for the others */
	List *outputs;		  /* in terms of that */
} Target;

typedef struct Search
{
	const Aggregation *aggregation;
	const List *targets;
	Cost todays_cost;
	Cost cost_to_beat;
	const char *sql; /* of the best proposal so far, or NULL */
} Search;

static Oid
table_of(PlannerInfo *root, Index relid)
{
	return planner_rt_fetch(relid, root)->relid;
}

/* TimescaleDB gives each chunk the indexes of its hypertable, as PostgreSQL does each partition. */
static bool
hands_down_indexes(PlannerInfo *root, Index parent, Index child)
{
	const RangeTblEntry *entry = planner_rt_fetch(parent, root);

	return entry->rtekind == RTE_RELATION &&
		   (entry->relkind == RELKIND_PARTITIONED_TABLE ||
			strcmp(get_namespace_name(get_rel_namespace(table_of(root, child))),
				   "_timescaledb_internal") == 0);
}

static Oid
table_to_index(PlannerInfo *root, Index relid)
{
	const AppendRelInfo *member;

	while (root->append_rel_array != NULL && (member = root->append_rel_array[relid]) != NULL &&
		   hands_down_indexes(root, member->parent_relid, relid))
		relid = member->parent_relid;
	return table_of(root, relid);
}

static double
pages_to_read(Coverage **coverages, const RelOptInfo *heap)
{
	return heap->pages * coverages[heap->relid]->shares.read;
}

/* The heaps are those whose coverage the planner has asked for. */
static List *
list_targets(PlannerInfo *root, Coverage **coverages)
{
	List *targets = NIL;

	for (int relid = 1; relid < root->simple_rel_array_size; relid++)
	{
		RelOptInfo *heap = root->simple_rel_array[relid];
		Target *target = NULL;
		ListCell *cell;

		if (coverages[relid] == NULL || heap->pages == 0)
			continue;
		foreach (cell, targets)
			if (((Target *) lfirst(cell))->table == table_to_index(root, relid))
				target = lfirst(cell);
		if (target == NULL)
		{
			target = palloc(sizeof(Target));
			*target = (Target){.table = table_to_index(root, relid), .heaviest = heap};
			targets = lappend(targets, target);
		}
		target->heaps = lappend(target->heaps, heap);
		target->npages += heap->pages;
		if (pages_to_read(coverages, heap) > pages_to_read(coverages, target->heaviest))
			target->heaviest = heap;
		target->outputs = coverages[target->heaviest->relid]->outputs;
	}
	return targets;
}

static bool
is_answered(const Path *plan, const List *targets, Coverage **coverages)
{
	const Reliance *reliance = reliance_of(plan);
	double spare_pages = 0;
	ListCell *cell;
	ListCell *heap;

	foreach (cell, targets)
		foreach (heap, ((Target *) lfirst(cell))->heaps)
			spare_pages += lfirst_node(RelOptInfo, heap)->pages * MOST_PAGES_READ -
						   pages_to_read(coverages, lfirst(heap));
	return reliance != NULL && reliance->merges && spare_pages >= 0;
}

/*
 * All the scans of a table go through one index, and we design that for a single scan.  We do not
 * see those in a branch of a UNION ALL that is planned apart.
 */
static bool
is_scanned_once(PlannerInfo *root, const Target *target)
{
	Oid heaviest = table_of(root, target->heaviest->relid);
	int nscans = 0;
	ListCell *cell;

	foreach (cell, root->append_rel_list)
	{
		const RelOptInfo *branch =
			root->simple_rel_array[lfirst_node(AppendRelInfo, cell)->child_relid];

		if (branch != NULL && branch->subroot != NULL)
			return false;
	}
	foreach (cell, target->heaps)
		nscans += table_of(root, lfirst_node(RelOptInfo, cell)->relid) == heaviest;
	return nscans == 1;
}

static bool
are_alike(const SlotLayout *a, const SlotLayout *b)
{
	bool same = a->pages_per_range == b->pages_per_range && a->ncolumns == b->ncolumns;

	for (int i = 0; i < a->ncolumns && same; i++)
		same = a->columns[i].attribute == b->columns[i].attribute &&
			   a->columns[i].role == b->columns[i].role &&
			   a->columns[i].kind == b->columns[i].kind &&
			   a->columns[i].bucket == b->columns[i].bucket;
	return same;
}

/* If an index like this one is there and could merge, the statistics have promised too much. */
static bool
has_been_tried(PlannerInfo *root, const Target *target, const SlotLayout *layout)
{
	const RelOptInfo *heap = target->heaviest;
	Relation table = table_open(table_of(root, heap->relid), NoLock);
	bool found = false;
	ListCell *cell;

	foreach (cell, heap->indexlist)
		if (is_summary_index_info(lfirst(cell)))
		{
			Oid oid = lfirst_node(IndexOptInfo, cell)->indexoid;
			Relation relation = index_open(oid, NoLock);
			SummaryIndex *index = summary_open(table, relation);

			found |= are_alike(&index->layout, layout) &&
					 try_index(root, heap, oid, conditions_of(heap), target->outputs, 0).can_merge;
			summary_release(index);
			index_close(relation, NoLock);
		}
	table_close(table, NoLock);
	return found;
}

/* Adds the statement for one table, and the coverages that it would bring, unless it is no use. */
static bool
propose_index(const Target *target, const Design *design, uint32 pages_per_range,
			  Coverage **coverages, StringInfo sql)
{
	SlotLayout *layout = palloc(sizeof(SlotLayout));
	ListCell *cell;

	if (!lay_out(design, pages_per_range, layout) ||
		(!layout->has_groups && pages_per_range != DEFAULT_PAGES_PER_RANGE) ||
		has_been_tried(design->root, target, layout))
		return false;
	foreach (cell, target->heaps)
	{
		const RelOptInfo *heap = lfirst(cell);

		coverages[heap->relid] = palloc(sizeof(Coverage));
		*coverages[heap->relid] = forecast_coverage(design, layout, heap);
	}
	append_create_index(sql, target->table, design, layout);
	return true;
}

static Coverage **
no_coverages(const PlannerInfo *root)
{
	return palloc0(root->simple_rel_array_size * sizeof(Coverage *));
}

/*
 * Some plans cannot count on summaries, and only use them as they read the table.  Their costs do
 * not show the gain, so the first proposal that answers such a plan stands.
 */
static void
try_proposal(Search *search, const List *designs, uint32 pages_per_range)
{
	Coverage **coverages = no_coverages(search->aggregation->root);
	StringInfo sql = makeStringInfo();
	const Path *plan;
	ListCell *target;
	ListCell *design;

	forboth (target, search->targets, design, designs)
		if (lfirst(design) == NULL ||
			!propose_index(lfirst(target), lfirst(design), pages_per_range, coverages, sql))
			return;
	plan = rehearse_local_paths(search->aggregation, coverages);
	if (!is_answered(plan, search->targets, coverages) ||
		(reliance_of(plan)->pages > 0 ? plan->total_cost > search->cost_to_beat
									  : search->sql != NULL))
		return;
	search->sql = sql->data;
	search->cost_to_beat = plan->total_cost - NOTABLE_SHARE * search->todays_cost;
}

StaticAssertDecl(DEFAULT_PAGES_WITH_GROUPS == 512 && MAX_PAGES_PER_RANGE == 8192 &&
					 DEFAULT_PAGES_PER_RANGE == 32,
				 "the lengths of range that we try start with the default, and include the others");

/* NULL if no index would pay.  The usual choices come first. */
static const char *
best_proposal(const Aggregation *aggregation, const List *targets, Cost todays_cost)
{
	static const uint32 lengths[] = {512, 1024, 2048, 4096, 8192, 256, 128, 64, 32};
	Search search = {aggregation, targets, todays_cost, todays_cost * PAYING_SHARE, NULL};

	for (Division division = BY_COLUMNS; division <= BY_EXPRESSIONS && search.sql == NULL;
		 division++)
	{
		List *designs = NIL;
		ListCell *cell;

		foreach (cell, targets)
		{
			const Target *target = lfirst(cell);

			designs = lappend(designs, design_index(aggregation->root, target->heaviest,
													target->outputs, division));
		}
		for (size_t i = 0; i < lengthof(lengths); i++)
			try_proposal(&search, designs, lengths[i]);
	}
	return search.sql;
}

IndexAdvice
advise_on_indexes(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	Coverage **coverages = no_coverages(root);
	const Path *plan = rehearse_local_paths(aggregation, coverages);
	List *targets = list_targets(root, coverages);
	StringInfo remarks = makeStringInfo();
	StringInfo advice = makeStringInfo();
	double npages = 0;
	bool may_create = true;
	bool is_vacuumed = true;
	const char *sql;
	ListCell *cell;

	if (targets == NIL || is_answered(plan, targets, coverages))
		return (IndexAdvice){.is_answered = targets != NIL};
	foreach (cell, targets)
	{
		const Target *target = lfirst(cell);
		Diagnosis diagnosis =
			diagnose_indexes(root, target->heaviest, target->outputs, target->table);

		if (diagnosis.text != NULL)
			appendStringInfo(remarks, "%s%s", remarks->len > 0 ? " " : "", diagnosis.text);
		may_create &= diagnosis.needs_other_index && !IsCatalogRelationOid(target->table) &&
					  is_scanned_once(root, target);
		npages += target->npages;
		is_vacuumed &= target->heaviest->allvisfrac >= VACUUMED_SHARE;
	}
	if (!may_create || npages < FEWEST_PAGES ||
		(sql = best_proposal(aggregation, targets, cost_if_cached(plan))) == NULL)
		return (IndexAdvice){.text = remarks->len > 0 ? remarks->data : NULL};

	appendStringInfoString(advice, sql);
	if (remarks->len > 0)
		append_comment(advice, remarks->data);
	if (!is_vacuumed)
		append_comment(advice,
					   "Then run VACUUM, as the index serves only the pages that VACUUM has seen.");
	return (IndexAdvice){.text = advice->data};
}
