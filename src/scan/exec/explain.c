/*
 * explain.c
 *		What EXPLAIN shows of an ExactBlockAgg node.
 *
 * The filter, and the rows that it removed, appear under each scan.  Which of its conditions
 * run on the batch is shown for the first scan whose pages we read.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/tlist.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "compat.h"
#include "scan/exec/explain.h"
#include "scan/exec/node.h"
#include "scan/stage/filter.h"
#include "scan/stage/scans.h"

typedef struct Listing
{
	ExplainState *es;
	List *context; /* for deparsing */
	List *inputs;  /* of the node, or NIL for the expressions of a scan */
	bool qualifies_names;
	List *on_batch;
	List *by_row;
} Listing;

static Node *
name_inputs(Node *node, List *inputs)
{
	if (node != NULL && IsA(node, Var))
		return list_nth(inputs, ((Var *) node)->varattno - 1);
	return expression_tree_mutator(node, name_inputs, inputs);
}

static char *
text_of(const Listing *listing, void *expr)
{
	return deparse_expression(listing->inputs != NIL ? name_inputs(expr, listing->inputs) : expr,
							  listing->context, listing->qualifies_names, false);
}

static void
list_expression(Listing *listing, Expr *expr, bool reaches_batch)
{
	List **list =
		reaches_batch && parts_by_row(expr) == NIL ? &listing->on_batch : &listing->by_row;

	*list = lappend(*list, text_of(listing, expr));
}

static void
list_conditions(Listing *listing, BlockScanState *state, List *ancestors)
{
	const Branch *leaf = NULL;
	List *above = NIL;
	List *conditions;
	int nreaching;
	ListCell *cell;

	foreach (cell, scans_leaves(state->scans))
		if (leaf == NULL && ((Branch *) lfirst(cell))->scan != NULL)
			leaf = lfirst(cell);
	if (leaf == NULL)
		return;

	/* Any of these plans may have the subqueries that a condition refers to. */
	for (const Branch *branch = leaf->parent; branch != NULL; branch = branch->parent)
		above = lappend(above, branch->plan->plan);
	listing->context =
		set_deparse_context_plan(listing->es->deparse_cxt, leaf->plan->plan,
								 list_concat(lappend(above, state->base.ss.ps.plan), ancestors));
	conditions = leaf->plan->plan->qual;
	nreaching = list_length(conditions_on_batches(conditions));
	foreach (cell, conditions)
		list_expression(listing, lfirst(cell), foreach_current_index(cell) < nreaching);
}

static void
list_outputs(Listing *listing, const Blueprint *blueprint)
{
	Bitmapset *states = NULL;
	ListCell *cell;

	foreach (cell, blueprint->outputs)
		if (!IsA(lfirst(cell), Aggref))
			list_expression(listing, lfirst(cell), true);
	foreach (cell, blueprint->outputs)
	{
		const Aggref *call = lfirst(cell);
		ListCell *argument;

		if (!IsA(call, Aggref) || bms_is_member(call->aggtransno, states))
			continue;
		states = bms_add_member(states, call->aggtransno);
		if (call->aggfilter != NULL)
			list_expression(listing, call->aggfilter, true);
		foreach (argument, get_tlist_exprs(call->args, false))
			list_expression(listing, lfirst(argument), true);
	}
}

static void
explain_list(const char *label, List *texts, ExplainState *es)
{
	if (texts != NIL)
		ExplainPropertyList(label, texts, es);
}

static void
explain_conditions(const char *label, List *conditions, const Listing *listing)
{
	if (conditions != NIL)
		ExplainPropertyText(label, text_of(listing, make_ands_explicit(conditions)), listing->es);
}

/* They are in the order of their plans, and have the labels of a hash join. */
static void
explain_joins(Listing *listing, const Blueprint *blueprint)
{
	static const char *const names[] = {
		[JOIN_INNER] = "Inner", [JOIN_LEFT] = "Left", [JOIN_SEMI] = "Semi", [JOIN_ANTI] = "Anti"};
	ExplainState *es = listing->es;
	ListCell *cell;

	ExplainOpenGroup("Joins", "Joins", false, es);
	foreach (cell, blueprint->joins)
	{
		const JoinBlueprint *join = lfirst(cell);
		ListCell *part;

		ExplainOpenGroup("Join", NULL, true, es);
		ExplainPropertyText("Join Type", names[join->type], es);
		es->indent += es->format == EXPLAIN_FORMAT_TEXT;
		explain_conditions("Hash Cond", join->equalities, listing);
		explain_conditions("Join Filter", join->conditions, listing);
		explain_conditions("Filter", join->filter, listing);
		es->indent -= es->format == EXPLAIN_FORMAT_TEXT;
		ExplainCloseGroup("Join", NULL, true, es);

		foreach (part, join->equalities)
			list_expression(listing, linitial(lfirst_node(OpExpr, part)->args), true);
		foreach (part, list_concat_copy(join->conditions, join->filter))
			list_expression(listing, lfirst(part), true);
	}
	ExplainCloseGroup("Joins", "Joins", false, es);
}

static void
explain_summaries(BlockScanState *state, ExplainState *es)
{
	List *names = NIL;
	ListCell *cell;

	foreach (cell, scans_leaves(state->scans))
		if (ranges_can_serve(&state->request, lfirst(cell)))
			names = lappend(names, get_rel_name(((Branch *) lfirst(cell))->summary_index));
	explain_list("Summary Index", names, es);
	if (!es->analyze || names == NIL)
		return;
	ExplainPropertyInteger("Pages Summarized", NULL, state->counts.pages_summarized, es);
	ExplainPropertyInteger("Pages Skipped", NULL, state->counts.pages_skipped, es);
	ExplainPropertyInteger("Pages Read", NULL, state->counts.pages_read, es);
}

/* As a hash aggregate shows its own, but for all the processes together */
static void
explain_batches(const char *prefix, const char *label, int64 nspilled, int64 memory_bytes,
				int64 disk_kilobytes, ExplainState *es)
{
	bool is_text = es->format == EXPLAIN_FORMAT_TEXT;

	ExplainPropertyInteger(is_text ? psprintf("%sBatches", prefix) : label, NULL, 1 + nspilled, es);
	ExplainPropertyInteger(psprintf("%s%sMemory Usage", prefix, is_text ? "" : "Peak "), "kB",
						   (memory_bytes + 1023) / 1024, es);
	if (nspilled > 0 || !is_text)
		ExplainPropertyInteger(psprintf("%sDisk Usage", prefix), "kB", disk_kilobytes, es);
}

void
explain_block_scan(CustomScanState *node, List *ancestors, ExplainState *es)
{
	BlockScanState *state = (BlockScanState *) node;
	const Blueprint *blueprint = &state->blueprint;
	const NodeCounts *counts = &state->counts;
	Listing listing = {.es = es, .qualifies_names = es->verbose || blueprint->joins != NIL};
	List *keys = NIL;
	ListCell *cell;

	list_conditions(&listing, state, ancestors);
	listing.context = set_deparse_context_plan(es->deparse_cxt, node->ss.ps.plan, ancestors);
	listing.inputs = blueprint->inputs;
	foreach (cell, blueprint->operators)
		if (OidIsValid(lfirst_oid(cell)))
			keys = lappend(
				keys, text_of(&listing, list_nth(blueprint->outputs, foreach_current_index(cell))));

	explain_list("Group Key", keys, es);
	explain_list("Presorted Key", blueprint->is_sorted ? keys : NIL, es);
	if (blueprint->joins != NIL)
		explain_joins(&listing, blueprint);
	list_outputs(&listing, blueprint);
	explain_list("On Batch", listing.on_batch, es);
	explain_list("Row by Row", listing.by_row, es);
	explain_summaries(state, es);
	if (es->analyze && keys != NIL && !blueprint->is_sorted)
		explain_batches("", "HashAgg Batches", counts->spilled_batches, counts->memory_bytes,
						counts->disk_kilobytes, es);
	if (es->analyze && blueprint->joins != NIL)
		explain_batches("Hash ", "Hash Batches", counts->join_spilled_batches,
						counts->join_memory_bytes, counts->join_disk_kilobytes, es);
}
