/*
 * indexed.c
 *		A table with a summary index, as the expressions of a query see it.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteManip.h"
#include "utils/lsyscache.h"

#include "scan/expr/functions.h"
#include "scan/summary/indexed.h"
#include "session/zones.h"

IndexedTable
indexed_table(SummaryIndex *index, int varno, ExprContext *context, Oid user)
{
	List *expressions = RelationGetIndexExpressions(index->relation);

	ChangeVarNodes((Node *) expressions, 1, varno, 0);
	return (IndexedTable){index, varno, context, user, expressions};
}

typedef struct Replacements
{
	List *expressions;
	List *columns;
} Replacements;

static Node *
replace(Node *node, Replacements *replacements)
{
	ListCell *expression;
	ListCell *column;

	forboth (expression, replacements->expressions, column, replacements->columns)
		if (equal(node, lfirst(expression)))
			return lfirst(column);
	return expression_tree_mutator(node, replace, replacements);
}

static bool
has_witnesses_for(const IndexedTable *table, Node *expr)
{
	const SlotLayout *layout = &table->index->layout;
	Bitmapset *witnesses = NULL;
	ListCell *cell;

	for (int i = layout->ncolumns; i < count_columns(layout); i++)
		witnesses = bms_add_member(witnesses, layout->columns[i].attribute);
	foreach (cell, pull_var_clause(expr, 0))
		if (!bms_is_member(lfirst_node(Var, cell)->varattno, witnesses))
			return false;
	return true;
}

/* Such a call is marked immutable, and yet VACUUM's session may have given it another value. */
static bool
has_ambiguous_zone(Node *node, void *context)
{
	if (node == NULL)
		return false;
	return (IsA(node, FuncExpr) && !names_no_ambiguous_zone((FuncExpr *) node)) ||
		   expression_tree_walker(node, has_ambiguous_zone, context);
}

void *
with_indexed_expressions(const IndexedTable *table, void *exprs, bool only_witnessed)
{
	Replacements replacements = {0};

	for (int i = 0; i < table->index->layout.ncolumns; i++)
	{
		const IndexedColumn *column = column_at(table, i);
		Node *expr = expression_of_column(&table->index->layout, table->expressions, i);

		if (!contain_var_clause(expr) || has_ambiguous_zone(expr, NULL) ||
			(only_witnessed && (column->role != ROLE_GROUP || !has_witnesses_for(table, expr))))
			continue;
		replacements.expressions = lappend(replacements.expressions, expr);
		replacements.columns =
			lappend(replacements.columns, makeVar(table->varno, column->attribute, exprType(expr),
												  exprTypmod(expr), exprCollation(expr), 0));
	}
	return replacements.columns != NIL ? replace(exprs, &replacements) : exprs;
}

int
indexed_column(const IndexedTable *table, const Expr *expr)
{
	const RelabelType *relabel = (const RelabelType *) expr;
	const Var *column = (const Var *) expr;
	List *arguments;

	if (IsA(expr, RelabelType) &&
		getBaseType(relabel->resulttype) == getBaseType(exprType((Node *) relabel->arg)))
		return indexed_column(table, relabel->arg);
	if (batch_function_of(expr, &arguments).operation == OPERATION_IDENTITY)
		return indexed_column(table, linitial(arguments));
	if (!IsA(expr, Var) || column->varno != table->varno)
		return -1;
	for (int i = 0; i < table->index->layout.ncolumns; i++)
		if (column_at(table, i)->attribute == column->varattno)
			return i;
	return -1;
}
