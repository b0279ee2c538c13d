/*
 * design.c
 *		Chooses the columns of a summary index that would answer an aggregation.
 *
 * We only propose columns.  Whether they serve is for the code that judges a real index to say,
 * which we show an imagined one.
 */
#include "postgres.h"

#include "access/table.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "parser/parsetree.h"
#include "rewrite/rewriteManip.h"
#include "utils/lsyscache.h"

#include "inspect/design.h"
#include "inspect/expression_text.h"
#include "inspect/overflow.h"
#include "inspect/statistics.h"
#include "scan/expr/calendar.h"
#include "scan/expr/evaluator.h"
#include "scan/expr/purity.h"
#include "scan/plan/aggregation.h"
#include "scan/plan/coverage.h"

/* One stray row spoils the bounds of its range, so a column must be in almost perfect order. */
#define MOST_DISORDER 0.0001

/* A column's number in the parser's range table must go too, or it would be printed by that. */
static Node *
in_index(Node *node, void *context)
{
	const Var *column = (const Var *) node;

	if (node == NULL || !IsA(node, Var))
		return expression_tree_mutator(node, in_index, context);
	return (Node *) makeVar(1, column->varattno, column->vartype, column->vartypmod,
							column->varcollid, 0);
}

Oid
table_of_design(const Design *design)
{
	return planner_rt_fetch(design->rel->relid, design->root)->relid;
}

Expr *
in_query(const Design *design, const DesignColumn *column)
{
	Expr *expr = copyObject(column->expr);

	ChangeVarNodes((Node *) expr, 1, (int) design->rel->relid, 0);
	return expr;
}

bool
lay_out(const Design *design, uint32 pages_per_range, SlotLayout *layout)
{
	Relation table = table_open(table_of_design(design), NoLock);
	List *expressions = NIL;
	bool fits;
	ListCell *cell;

	Assert(list_length(design->columns) <= INDEX_MAX_KEYS);
	layout->pages_per_range = pages_per_range;
	layout->ncolumns = list_length(design->columns);
	foreach (cell, design->columns)
	{
		const DesignColumn *proposed = lfirst(cell);
		IndexedColumn *column = &layout->columns[foreach_current_index(cell)];

		describe_in_class(proposed->class, exprType((Node *) proposed->expr), column);
		column->bucket = proposed->bucket;
		column->attribute = (AttrNumber) (IsA(proposed->expr, Var)
											  ? ((Var *) proposed->expr)->varattno
											  : FIRST_EXPRESSION + foreach_current_index(cell));
		if (!IsA(proposed->expr, Var))
			expressions = lappend(expressions, proposed->expr);
	}

	/* A build would cut a larger slot down to its page, and might then lose totals. */
	fits = slot_layout_complete(layout, table, expressions) && layout->size <= CONTENTS_SIZE;
	table_close(table, NoLock);
	return fits;
}

/* NULL if no such index could be created */
static RangeQuery *
imagine_query(const Design *design, List *conditions, List *outputs)
{
	IndexedTable table = {palloc0(sizeof(SummaryIndex)), (int) design->rel->relid,
						  CreateStandaloneExprContext(), GetUserId(), NIL};
	ListCell *cell;

	CHECK_FOR_INTERRUPTS();
	foreach (cell, design->columns)
		if (!IsA(((DesignColumn *) lfirst(cell))->expr, Var))
			table.expressions = lappend(table.expressions, in_query(design, lfirst(cell)));
	if (!lay_out(design, DEFAULT_PAGES_PER_RANGE, &table.index->layout))
		return NULL;
	return range_query_create(table, conditions, outputs);
}

static List *
own_columns(const Design *design, void *expr)
{
	List *columns = NIL;
	ListCell *cell;

	foreach (cell, pull_var_clause(expr, 0))
		if (lfirst_node(Var, cell)->varno == (int) design->rel->relid)
			columns = list_append_unique(columns, lfirst(cell));
	return columns;
}

/*
 * An index evaluates its expression for every row, even for one that the query leaves out.  If
 * that failed, so would the build, or later some write of the user's.
 */
static bool
can_be_indexed(const Design *design, Expr *expr)
{
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) expr, 0))
		if (lfirst_node(Var, cell)->varno != (int) design->rel->relid ||
			lfirst_node(Var, cell)->varattno <= 0)
			return false;
	if (!contain_var_clause((Node *) expr) || contain_mutable_functions((Node *) expr) ||
		has_parameter(expr))
		return false;
	return is_unlikely_to_fail(design->root, expr) &&
		   reads_back((Expr *) in_index((Node *) expr, NULL), table_of_design(design));
}

static DesignColumn *
find_column(const Design *design, const Expr *expr, ColumnClass class)
{
	Node *indexed = in_index((Node *) expr, NULL);
	ListCell *cell;

	foreach (cell, design->columns)
		if (equal(((DesignColumn *) lfirst(cell))->expr, indexed) &&
			((DesignColumn *) lfirst(cell))->class == class)
			return lfirst(cell);
	return NULL;
}

/*
 * Returns false if the index cannot have that column.  It makes a new list, so that a caller may
 * go back to the old one.  A column of the default class gives way, as the others keep all that it
 * does.
 */
static bool
add_column(Design *design, Expr *expr, ColumnClass class, int64 bucket)
{
	DesignColumn *column = palloc(sizeof(DesignColumn));
	List *others =
		list_difference_ptr(design->columns, list_make2(find_column(design, expr, class),
														find_column(design, expr, CLASS_DEFAULT)));

	if (list_length(others) == INDEX_MAX_KEYS || !can_be_indexed(design, expr) ||
		!describe_in_class(class, exprType((Node *) expr), &(IndexedColumn){0}))
		return false;
	*column = (DesignColumn){(Expr *) in_index((Node *) expr, NULL), class, bucket};
	design->columns = lappend(others, column);
	return true;
}

static bool
is_timestamp(const Node *expr)
{
	Oid type = getBaseType(exprType(expr));

	return type == TIMESTAMPOID || type == TIMESTAMPTZOID;
}

/* A bucket of a day serves weeks and months too, and one bucket must serve all the parts. */
static bool
divide_by_bucket(Design *design, Node *node)
{
	List *columns = distinct_columns((Expr *) node);
	const Calendar *calendar = list_length(columns) == 1 ? calendar_for((Expr *) node) : NULL;
	const DesignColumn *earlier;

	if (calendar == NULL)
		return false;
	earlier = find_column(design, linitial(columns), CLASS_GROUP);
	return add_column(
		design, linitial(columns), CLASS_GROUP,
		calendar_common_span(calendar, earlier != NULL ? earlier->bucket : USECS_PER_DAY));
}

static bool
divide_by_value(Design *design, Node *node)
{
	return !is_timestamp(node) && add_column(design, (Expr *) node, CLASS_GROUP, 0);
}

static bool
makes_fewer_groups(const Design *design, Node *node)
{
	double combinations = 1;
	ListCell *cell;

	foreach (cell, own_columns(design, node))
		if (find_column(design, lfirst(cell), CLASS_GROUP) == NULL)
			combinations *= describe_values(design->root, lfirst(cell), 0).count;
	return describe_values(design->root, (Expr *) node, 0).count < combinations;
}

/* A walker, which adds the columns that give an expression one value in a group; true if it fails
 */
static bool
resists_division(Node *node, Design *design)
{
	List *before = design->columns;

	if (own_columns(design, node) == NIL)
		return false;
	if (IsA(node, List))
		return expression_tree_walker(node, resists_division, design);
	if (IsA(node, Var))
		return !divide_by_value(design, node);
	if (divide_by_bucket(design, node))
		return false;
	if (design->division == BY_EXPRESSIONS && makes_fewer_groups(design, node) &&
		divide_by_value(design, node))
		return false;
	if (!expression_tree_walker(node, resists_division, design))
		return false;
	design->columns = before;
	return !divide_by_value(design, node);
}

/* A comparison needs no groups, if the rows lie in the order of its column. */
static bool
decide_by_bounds(Design *design, Expr *condition)
{
	List *columns = distinct_columns(condition);
	Design trial = *design;
	ValueStatistics values;
	const RangeQuery *query;

	if (list_length(columns) != 1 || own_columns(design, condition) == NIL)
		return false;
	values = describe_values(design->root, linitial(columns), 0);
	if (values.disorder > MOST_DISORDER || values.has_nulls)
		return false;
	if (find_column(design, linitial(columns), CLASS_GROUP) == NULL &&
		!add_column(&trial, linitial(columns), CLASS_DEFAULT, 0))
		return false;
	query = imagine_query(&trial, list_make1(condition), NIL);
	if (query == NULL || query->where == NULL || !range_test_is_comparison(query->where))
		return false;
	design->columns = trial.columns;
	design->nedges++;
	return true;
}

static bool
serve_conditions(Design *design, List *conditions)
{
	ListCell *cell;

	check_stack_depth();
	foreach (cell, conditions)
	{
		Expr *condition = lfirst(cell);
		bool is_served = is_andclause(condition) || is_orclause(condition)
							 ? serve_conditions(design, ((BoolExpr *) condition)->args)
							 : decide_by_bounds(design, condition) ||
								   !resists_division((Node *) condition, design);

		if (!is_served)
			return false;
	}
	return true;
}

static bool
answers(const Design *design, Aggref *call)
{
	const RangeQuery *query = imagine_query(design, NIL, list_make1(call));

	return query != NULL && query->can_merge;
}

/* Tries the argument's column before the argument itself, and each class before a larger one. */
static bool
serve_call(Design *design, const Aggref *original)
{
	Aggref *call = copyObject((Aggref *) original);
	List *before = design->columns;
	ListCell *cell;

	call->aggfilter = NULL;
	if (answers(design, call))
		return true;
	foreach (cell, list_concat(own_columns(design, call->args), get_tlist_exprs(call->args, false)))
		for (ColumnClass class = CLASS_DEFAULT; class <= CLASS_GROUP; class ++)
		{
			if (add_column(design, lfirst(cell), class, 0) && answers(design, call))
				return true;
			design->columns = before;
		}
	return false;
}

/* An index must have some column, even if the query only counts rows. */
static void
add_any_column(Design *design)
{
	Oid table = table_of_design(design);

	for (AttrNumber number = 1; number <= design->rel->max_attr && design->columns == NIL; number++)
		if (OidIsValid(get_atttype(table, number)) && get_attgenerated(table, number) == '\0')
			add_column(design,
					   (Expr *) makeVar((int) design->rel->relid, number,
										get_atttype(table, number), -1, InvalidOid, 0),
					   CLASS_DEFAULT, 0);
}

Design *
design_index(PlannerInfo *root, const RelOptInfo *rel, List *outputs, Division division)
{
	Design *design = palloc(sizeof(Design));
	List *calls = calls_among(outputs);
	List *filters = NIL;
	const RangeQuery *query;
	ListCell *cell;

	*design = (Design){.root = root, .rel = rel, .division = division};
	foreach (cell, calls)
		filters = list_concat(filters, make_ands_implicit(lfirst_node(Aggref, cell)->aggfilter));
	if (resists_division((Node *) list_difference_ptr(outputs, calls), design) ||
		!serve_conditions(design, list_concat_copy(conditions_of(rel), filters)))
		return NULL;
	foreach (cell, calls)
		if (!serve_call(design, lfirst(cell)))
			return NULL;
	add_any_column(design);

	query = design->columns != NIL ? imagine_query(design, conditions_of(rel), outputs) : NULL;
	if (query == NULL || !query->can_merge)
		return NULL;

	/* Behind a join, no row is sure to reach a FILTER, so one that can fail is never evaluated. */
	return !query->has_joins || cannot_fail((Expr *) filters, FOR_ANY_VALUES) ? design : NULL;
}
