/*
 * diagnosis.c
 *		Says why the summary indexes that a table has do not answer an aggregation.
 *
 * We have the planner try each part of the query alone on the index, and name the first that fails.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"

#include "inspect/diagnosis.h"
#include "inspect/statement.h"
#include "scan/plan/coverage.h"
#include "scan/plan/refusal.h"
#include "summary/handler.h"
#include "summary/trust.h"

/* So much of the table, if it is stale, is worth a VACUUM. */
#define STALE_SHARE 0.2

typedef struct Trial
{
	PlannerInfo *root;
	const RelOptInfo *rel;
	Oid index;
} Trial;

/* Without any output it would only look for ranges to skip, so a constant stands in for one. */
static Coverage
try_part(Trial trial, Node *part, bool is_condition)
{
	return try_index(trial.root, trial.rel, trial.index, is_condition ? list_make1(part) : NIL,
					 list_make1(is_condition ? makeBoolConst(true, false) : part), MOST_SAMPLES);
}

/* Whether most of the summaries that are up to date are of no use */
static bool
mostly_misses(PageShares shares)
{
	return shares.read - shares.stale > (1 - shares.stale) / 2 && shares.stale < 0.5;
}

/* NULL if the index serves this part */
static char *
diagnose_part(Trial trial, Node *part, bool is_condition)
{
	Coverage coverage = try_part(trial, part, is_condition);
	const char *index = name_relation(trial.index);

	if (!coverage.can_merge)
		return psprintf("The index %s does not keep what %s needs.", index,
						name_part(trial.root, part));
	if (!mostly_misses(coverage.shares))
		return NULL;
	if (coverage.shares.undivided > coverage.shares.read / 2)
		return psprintf(
			"The ranges of the index %s have too many groups to keep, and %s needs them. "
			"Only longer ranges or fewer groups would help.",
			index, name_part(trial.root, part));
	return psprintf(
		"The summaries of the index %s are too coarse for %s, which varies within them.", index,
		name_part(trial.root, part));
}

static Diagnosis
diagnose_index(Trial trial, List *outputs, Oid named)
{
	List *conditions = conditions_of(trial.rel);
	const char *index = name_relation(trial.index);
	char *text;
	ListCell *cell;

	foreach (cell, list_concat_copy(conditions, outputs))
		if ((text = diagnose_part(trial, lfirst(cell),
								  foreach_current_index(cell) < list_length(conditions))) != NULL)
			return (Diagnosis){text, true};
	if (try_part(trial, makeBoolConst(true, false), false).shares.stale > STALE_SHARE)
		return (Diagnosis){
			psprintf("The index %s has no current summaries for much of the table. Run VACUUM %s.",
					 index, name_relation(named)),
			false};
	return (Diagnosis){psprintf("The index %s keeps all that the query needs, but would spare too "
								"little of this plan's work.",
								index),
					   true};
}

Diagnosis
diagnose_indexes(PlannerInfo *root, const RelOptInfo *rel, List *outputs, Oid named)
{
	Diagnosis all = {NULL, summaries_are_allowed(root)};
	ListCell *cell;

	foreach (cell, rel->indexlist)
	{
		const IndexOptInfo *index = lfirst(cell);
		Diagnosis one;

		if (!is_summary_index_info(index))
			continue;
		if (!summaries_are_allowed(root))
			return (Diagnosis){psprintf("The index %s is not used, because %s.",
										name_relation(index->indexoid),
										enable_summaries ? "row-level security applies"
														 : "treduce.enable_summaries is off"),
							   false};
		if (!is_worth_opening(index))
			return (Diagnosis){
				psprintf("The index %s is not used, because its table is smaller than one range.",
						 name_relation(index->indexoid)),
				false};
		one = diagnose_index((Trial){root, rel, index->indexoid}, outputs, named);
		if (!one.needs_other_index)
			return one;
		all.text = all.text != NULL ? psprintf("%s %s", all.text, one.text) : one.text;
	}
	return all;
}
