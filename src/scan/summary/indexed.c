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

void *
with_indexed_expressions(const IndexedTable *table, void *exprs, bool only_groups)
{
	List *expressions = RelationGetIndexExpressions(table->index->relation);
	Replacements replacements = {0};
	int next = 0;

	ChangeVarNodes((Node *) expressions, 1, table->varno, 0);
	for (int i = 0; i < table->index->layout.ncolumns; i++)
	{
		const IndexedColumn *column = column_at(table, i);
		Node *expr = column->attribute >= FIRST_EXPRESSION ? list_nth(expressions, next++) : NULL;

		if (!contain_var_clause(expr) || (only_groups && column->role != ROLE_GROUP))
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
