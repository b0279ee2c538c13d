/*
 * inputs.c
 *		Which columns the node needs of each plan under it, and their numbers in its blueprint.
 *
 * A placeholder that an outer join can make NULL is computed below that join, and so by a
 * dimension or by a fact table that is a join.  The node computes any other where it is used.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"

#include "scan/plan/inputs.h"

/* The marks of the outer joins above a column do not make it another. */
static bool
is_same_column(const Node *a, const Node *b)
{
	if (nodeTag(a) != nodeTag(b))
		return false;
	if (IsA(a, PlaceHolderVar))
		return ((const PlaceHolderVar *) a)->phid == ((const PlaceHolderVar *) b)->phid;
	return ((const Var *) a)->varno == ((const Var *) b)->varno &&
		   ((const Var *) a)->varattno == ((const Var *) b)->varattno;
}

/* -1 also if the node is no column */
static int
position_among(const Node *node, const List *columns)
{
	for (int i = 0; (IsA(node, Var) || IsA(node, PlaceHolderVar)) && i < list_length(columns); i++)
		if (is_same_column(node, list_nth(columns, i)))
			return i;
	return -1;
}

typedef struct ColumnSearch
{
	const RelOptInfo *rel;
	List *available;
	List *found;
} ColumnSearch;

static bool
find_columns(Node *node, ColumnSearch *search)
{
	int position;

	if (node == NULL)
		return false;
	position = position_among(node, search->available);
	if (position < 0 &&
		!(IsA(node, Var) && bms_is_member(((Var *) node)->varno, search->rel->relids)))
		return expression_tree_walker(node, find_columns, search);
	if (position_among(node, search->found) < 0)
		search->found =
			lappend(search->found, position >= 0 ? list_nth(search->available, position) : node);
	return false;
}

List *
columns_needed(List *exprs, const RelOptInfo *rel, List *available)
{
	ColumnSearch search = {rel, available, NIL};

	find_columns((Node *) exprs, &search);
	return search.found;
}

static Node *
number_columns(Node *node, List *inputs)
{
	int position = node != NULL ? position_among(node, inputs) : -1;

	if (position >= 0)
		return (Node *) makeVar(INDEX_VAR, (AttrNumber) (position + 1), exprType(node),
								exprTypmod(node), exprCollation(node), 0);
	if (node != NULL && IsA(node, Var))
		elog(ERROR, "column %d of relation %d is no input of the block scan",
			 ((Var *) node)->varattno, ((Var *) node)->varno);
	if (node != NULL && IsA(node, PlaceHolderVar))
		return number_columns((Node *) ((PlaceHolderVar *) node)->phexpr, inputs);
	return expression_tree_mutator(node, number_columns, inputs);
}

void *
refer_to_inputs(void *exprs, List *inputs)
{
	return number_columns(exprs, inputs);
}
