/*
 * blueprint.c
 *		Keeps a blueprint in the fields of a CustomScan.
 *
 * The planner finishes the expressions in custom_exprs and in custom_scan_tlist, but it would put
 * the node's own outputs into the first.  So ours go into one more entry of the second, a row of
 * rows that equals nothing in a query.  Only their parameters are listed in custom_exprs, as that
 * is where the planner looks for what a rescan depends on.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"

#include "scan/exec/blueprint.h"

/* The members of custom_private */
enum
{
	PRIVATE_JOIN_TYPES,
	PRIVATE_OPERATORS,
	PRIVATE_SUMMARIZED_TABLES,
	PRIVATE_SUMMARY_INDEXES,
	PRIVATE_NUMBERS
};

static RowExpr *
make_row(List *fields)
{
	RowExpr *row = makeNode(RowExpr);

	row->args = fields;
	row->row_typeid = RECORDOID;
	row->row_format = COERCE_EXPLICIT_CALL;
	row->location = -1;
	return row;
}

static List *
row_at(const List *fields, int position)
{
	return list_nth_node(RowExpr, fields, position)->args;
}

static bool
list_parameters(Node *node, List **parameters)
{
	if (node != NULL && IsA(node, Param))
		*parameters = list_append_unique(*parameters, node);
	return expression_tree_walker(node, list_parameters, parameters);
}

void
blueprint_store(const Blueprint *blueprint, List *columns, CustomScan *plan)
{
	List *joins = NIL;
	List *types = NIL;
	RowExpr *all;
	ListCell *cell;

	foreach (cell, blueprint->joins)
	{
		const JoinBlueprint *join = lfirst(cell);

		types = lappend_int(types, join->type);
		joins = lappend(joins,
						make_row(list_make3(make_row(join->equalities), make_row(join->conditions),
											make_row(join->filter))));
	}
	all = make_row(
		list_make3(make_row(blueprint->inputs), make_row(joins), make_row(blueprint->outputs)));
	list_parameters((Node *) copyObject(list_make2(make_row(joins), make_row(blueprint->outputs))),
					&plan->custom_exprs);
	foreach (cell, lappend(list_copy(columns), all))
		plan->custom_scan_tlist =
			lappend(plan->custom_scan_tlist,
					makeTargetEntry(copyObject(lfirst(cell)),
									(AttrNumber) (foreach_current_index(cell) + 1), NULL, false));
	plan->custom_private = list_make5(types, blueprint->operators, blueprint->summarized_tables,
									  blueprint->summary_indexes,
									  list_make4_int(blueprint->finishes, blueprint->is_sorted,
													 blueprint->expected_rows, blueprint->growth));
}

Blueprint
blueprint_load(const CustomScan *plan)
{
	const List *all =
		castNode(RowExpr, llast_node(TargetEntry, plan->custom_scan_tlist)->expr)->args;
	const List *numbers = list_nth(plan->custom_private, PRIVATE_NUMBERS);
	Blueprint blueprint = {
		.inputs = row_at(all, 0),
		.outputs = row_at(all, 2),
		.operators = list_nth(plan->custom_private, PRIVATE_OPERATORS),
		.finishes = linitial_int(numbers),
		.is_sorted = lsecond_int(numbers),
		.summarized_tables = list_nth(plan->custom_private, PRIVATE_SUMMARIZED_TABLES),
		.summary_indexes = list_nth(plan->custom_private, PRIVATE_SUMMARY_INDEXES),
		.expected_rows = lthird_int(numbers),
		.growth = lfourth_int(numbers),
	};
	ListCell *cell;

	foreach (cell, (List *) list_nth(plan->custom_private, PRIVATE_JOIN_TYPES))
	{
		const List *parts = row_at(row_at(all, 1), foreach_current_index(cell));
		JoinBlueprint *join = palloc(sizeof(JoinBlueprint));

		*join =
			(JoinBlueprint){lfirst_int(cell), row_at(parts, 0), row_at(parts, 1), row_at(parts, 2)};
		blueprint.joins = lappend(blueprint.joins, join);
	}
	return blueprint;
}

List *
join_expressions(const Blueprint *blueprint, int first)
{
	List *exprs = NIL;
	ListCell *cell;

	for_each_from (cell, blueprint->joins, first)
	{
		const JoinBlueprint *join = lfirst(cell);

		exprs = list_concat(list_concat(exprs, join->equalities), join->conditions);
		exprs = list_concat(exprs, join->filter);
	}
	return exprs;
}
