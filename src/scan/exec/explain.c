/*
 * explain.c
 *		What EXPLAIN shows of an ExactBlockAgg node.
 *
 * The filter, and the rows that it removed, appear under each scan.  What runs
 * on the batch is shown for the first scan whose pages we read.
 */
#include "postgres.h"

#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "compat.h"
#include "scan/exec/explain.h"
#include "scan/summary/ranges.h"

typedef struct Listing
{
	List *on_batch;
	List *by_row;
} Listing;

static char *
step_text(const Step *step, List *context, const ExplainState *es)
{
	return deparse_expression((Node *) step->expr, context, es->verbose, false);
}

static void
list_steps(Listing *listing, List *steps, bool by_row, List *context, const ExplainState *es)
{
	ListCell *cell;

	foreach (cell, steps)
	{
		List **list = !by_row && ((Step *) lfirst(cell))->form != NULL ? &listing->on_batch
																	   : &listing->by_row;

		*list = lappend(*list, step_text(lfirst(cell), context, es));
	}
}

/* Returns whether the keys and the calls then go row by row. */
static bool
list_where(Listing *listing, BlockScanState *state, List *ancestors, const ExplainState *es)
{
	Program *program = state->program;

	for (int leaf = 0; leaf < source_count_leaves(program->source); leaf++)
		if (leaf_scan(program->source, leaf) != NULL)
		{
			program_enter_leaf(program, leaf);
			list_steps(listing, program->leaf.where, false,
					   set_deparse_context_plan(
						   es->deparse_cxt, leaf_scan(program->source, leaf)->plan,
						   list_concat(leaf_ancestors(program->source, leaf), ancestors)),
					   es);
			return values_go_with_conditions(&program->leaf, list_length(listing->on_batch));
		}
	return false;
}

static void
explain_list(const char *label, List *texts, ExplainState *es)
{
	if (texts != NIL)
		ExplainPropertyList(label, texts, es);
}

static void
explain_summaries(const BlockScanState *state, ExplainState *es)
{
	const Instrumentation *instrument = state->base.ss.ps.instrument;
	List *names = NIL;
	ListCell *cell;

	foreach (cell, range_scan_indexes(state->ranges))
		names = lappend(names, get_rel_name(lfirst_oid(cell)));
	explain_list("Summary Index", names, es);
	if (!es->analyze || instrument == NULL || names == NIL)
		return;
	ExplainPropertyFloat("Pages Summarized", NULL, PAGES_SUMMARIZED(instrument), 0, es);
	ExplainPropertyFloat("Pages Skipped", NULL, PAGES_SKIPPED(instrument), 0, es);
	ExplainPropertyFloat("Pages Read", NULL, PAGES_READ(instrument), 0, es);
}

void
explain_block_scan(CustomScanState *node, List *ancestors, ExplainState *es)
{
	BlockScanState *state = (BlockScanState *) node;
	Program *program = state->program;
	Listing listing = {0};
	bool by_row = list_where(&listing, state, ancestors, es);
	List *context = set_deparse_context_plan(es->deparse_cxt, node->ss.ps.plan, ancestors);
	List *keys = NIL;
	ListCell *cell;

	foreach (cell, program->keys)
		keys = lappend(keys, step_text(lfirst(cell), context, es));
	list_steps(&listing, program->value_steps, by_row, context, es);

	explain_list("Group Key", keys, es);
	explain_list("On Batch", listing.on_batch, es);
	explain_list("Row by Row", listing.by_row, es);
	if (state->ranges != NULL)
		explain_summaries(state, es);
	if (es->analyze && keys != NIL)
		ExplainPropertyInteger("Flushes", NULL, state->nflushes, es);
	if (es->analyze && state->disk_kilobytes > 0)
		ExplainPropertyInteger("Disk Usage", "kB", state->disk_kilobytes, es);
}
