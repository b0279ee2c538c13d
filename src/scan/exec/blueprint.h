/*
 * blueprint.h
 *		What the planner has decided that an ExactBlockAgg node is to do.
 *
 * The node's inputs are the columns of its outer plan, and then those of each dimension's plan.
 * Its expressions refer to them by number, with Vars of INDEX_VAR.
 */
#ifndef TREDUCE_BLUEPRINT_H
#define TREDUCE_BLUEPRINT_H

#include "nodes/plannodes.h"

/* Its dimension is the plan at the same position in custom_plans, whose first columns are keys. */
typedef struct JoinBlueprint
{
	JoinType type;
	List *equalities; /* OpExprs, each with one of those keys on its right */
	List *conditions; /* that two rows must also meet, to match */
	List *filter;	  /* for the rows that an outer join returns */
} JoinBlueprint;

typedef struct Blueprint
{
	List *inputs; /* as the query has them, for their types and for EXPLAIN */
	List *joins;

	/* The keys and the calls, in the order of the node's columns */
	List *outputs;
	List *operators; /* for each, the equality of a key; InvalidOid for a call or a passenger */
	bool finishes;	 /* the calls give their results, and not partials */
	bool is_sorted;	 /* the rows of each group come together */

	List *summarized_tables; /* the OIDs of those that are read through a summary index */
	List *summary_indexes;	 /* and of that index, for each */
	int expected_rows;		 /* that are grouped, in one process */
	int growth; /* as for groups_expect_growth(), or zero if no state grows with its rows */
} Blueprint;

/* columns are the outputs as the query has them. */
extern void blueprint_store(const Blueprint *blueprint, List *columns, CustomScan *plan);
extern Blueprint blueprint_load(const CustomScan *plan);

/* All the expressions of the joins from this position on */
extern List *join_expressions(const Blueprint *blueprint, int first);

#endif
