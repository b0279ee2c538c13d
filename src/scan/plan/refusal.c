/*
 * refusal.c
 *		Why an aggregation gets no block scan, in the user's words.
 */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "nodes/nodeFuncs.h"
#include "parser/parsetree.h"
#include "utils/builtins.h"
#include "utils/ruleutils.h"

#include "aggregate/description.h"
#include "planner/walk.h"
#include "scan/exec/exec.h"
#include "scan/plan/refusal.h"

const PlanObserver *plan_observer;

const Refusal *
refuse(const void *part, const char *reason, const char *advice)
{
	Refusal *refusal = palloc(sizeof(Refusal));

	Assert((part != NULL) == (strstr(reason, "%s") != NULL));
	*refusal = (Refusal){part, reason, advice};
	return refusal;
}

/* Only a finished plan can name a value from another query level, or a field of its record. */
static bool
lacks_name(const Node *node)
{
	if (IsA(node, Param))
		return ((const Param *) node)->paramkind != PARAM_EXTERN;
	return IsA(node, FieldSelect) &&
		   exprType((Node *) ((const FieldSelect *) node)->arg) == RECORDOID;
}

/* What lacks a name becomes $0.  And the user knows nothing of partials. */
static Node *
as_written(Node *node, void *context)
{
	Param *unnamed;

	if (node == NULL || !lacks_name(node))
	{
		node = expression_tree_mutator(node, as_written, context);
		if (node != NULL && IsA(node, Aggref))
			((Aggref *) node)->aggsplit = AGGSPLIT_SIMPLE;
		return node;
	}
	unnamed = makeNode(Param);
	unnamed->paramkind = PARAM_EXTERN;
	unnamed->paramtype = exprType(node);
	return (Node *) unnamed;
}

/* There is no plan yet, so an empty one stands in.  Subqueries appear as they do in EXPLAIN. */
static char *
name_expression(PlannerInfo *root, Node *expr)
{
	PlannedStmt statement = {.type = T_PlannedStmt, .rtable = root->parse->rtable};
	int nrels = list_length(statement.rtable);
	List *names = select_rtable_names_for_explain(statement.rtable, bms_add_range(NULL, 1, nrels));
	List *context = set_deparse_context_plan(deparse_context_for_plan_tree(&statement, names),
											 (Plan *) makeNode(Result), NIL);

	expr = as_written(without_placeholders(expr, NULL), NULL);
	return deparse_expression(expr, context, bms_num_members(root->all_baserels) > 1, false);
}

static List *
list_tables(PlannerInfo *root, const RelOptInfo *rel)
{
	List *names = NIL;

	for (int relid = -1; (relid = bms_next_member(rel->relids, relid)) >= 0;)
	{
		const RangeTblEntry *entry = planner_rt_fetch(relid, root);

		if (entry->rtekind != RTE_JOIN && entry->rtekind != RTE_RESULT)
			names = lappend(names, makeString(pstrdup(quote_identifier(entry->eref->aliasname))));
	}
	return names != NIL ? names : list_make1(makeString("the query"));
}

char *
name_part(PlannerInfo *root, const void *part)
{
	StringInfoData names;
	ListCell *cell;

	if (IsA(part, String))
		return ((const String *) part)->sval;
	if (IsA(part, RelOptInfo))
		part = list_tables(root, part);
	if (!IsA(part, List))
		return name_expression(root, (Node *) part);

	initStringInfo(&names);
	foreach (cell, (const List *) part)
		appendStringInfo(&names, "%s%s", names.len > 0 ? ", " : "", name_part(root, lfirst(cell)));
	return names.data;
}

char *
reason_of(PlannerInfo *root, const Refusal *refusal)
{
	return psprintf(refusal->reason, refusal->part != NULL ? name_part(root, refusal->part) : "");
}

static bool
calls_our_aggregate(Node *node, void *context)
{
	Oid function;

	if (node == NULL)
		return false;
	function = aggregate_called_by(node);
	return (OidIsValid(function) && describe_aggregate(function).is_ours) ||
		   expression_tree_walker(node, calls_our_aggregate, context);
}

bool
reports_refusals(const PlannerInfo *root)
{
	return is_observed(root) ||
		   (message_level_is_interesting(DEBUG1) &&
			calls_our_aggregate((Node *) list_make2(root->processed_tlist, root->parse->havingQual),
								NULL));
}

void
report_refusal(PlannerInfo *root, const Refusal *refusal)
{
	if (is_observed(root))
		plan_observer->refused(root, refusal);
	else if (reports_refusals(root))
		ereport(DEBUG1,
				errmsg_internal("%s is not used, because %s", BLOCK_SCAN_NAME,
								reason_of(root, refusal)),
				refusal->advice != NULL ? errhint("%s", refusal->advice) : 0);
}
