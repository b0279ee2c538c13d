/*
 * explain.c
 *		What EXPLAIN shows of an ExactBlockAgg node.
 *
 * The filter, and the rows that it removed, appear under the child scan.
 */
#include "postgres.h"

#include "utils/ruleutils.h"

#include "scan/node.h"

static void
explain_steps(const char *label, List *steps, List *context, ExplainState *es)
{
	List *texts = NIL;
	ListCell *cell;

	foreach (cell, steps)
		texts = lappend(texts, deparse_expression((Node *) ((Step *) lfirst(cell))->expr, context,
												  es->verbose, false));
	if (texts != NIL)
		ExplainPropertyList(label, texts, es);
}

void
explain_block_scan(CustomScanState *node, List *ancestors, ExplainState *es)
{
	BlockScanState *state = (BlockScanState *) node;
	List *context = set_deparse_context_plan(es->deparse_cxt, state->child->ss.ps.plan,
											 lcons(node->ss.ps.plan, list_copy(ancestors)));
	List *on_batch = NIL;
	List *by_row = NIL;
	ListCell *cell;

	foreach (cell, state->program->steps)
	{
		List **list = step_has_batch_form(lfirst(cell)) ? &on_batch : &by_row;

		*list = lappend(*list, lfirst(cell));
	}
	explain_steps("Group Key", state->program->keys, context, es);
	explain_steps("On Batch", on_batch, context, es);
	explain_steps("Row by Row", by_row, context, es);
	if (es->analyze && state->program->keys != NIL)
		ExplainPropertyInteger("Flushes", NULL, state->nflushes, es);
}
