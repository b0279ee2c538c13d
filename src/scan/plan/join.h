/*
 * join.h
 *		Chooses which of a query's joins the node makes itself, and in what order.
 */
#ifndef TREDUCE_PLAN_JOIN_H
#define TREDUCE_PLAN_JOIN_H

#include "nodes/pathnodes.h"

#include "scan/exec/blueprint.h"

typedef struct JoinStep
{
	JoinBlueprint
		join; /* in the query's terms: the right of each equality is the dimension's key */
	RelOptInfo *outer;
	RelOptInfo *dimension;
	RelOptInfo *result;
} JoinStep;

/* The fact table may itself be a join, which PostgreSQL then makes, and so may a dimension. */
typedef struct JoinChain
{
	RelOptInfo *fact;
	List *steps;
} JoinChain;

/* For set_join_pathlist_hook, which is told of every join that is legal */
extern void note_legal_join(PlannerInfo *root, RelOptInfo *result, RelOptInfo *outer,
							RelOptInfo *inner, JoinType type, List *clauses);

/* The cheapest way to all the rows of a relation */
extern JoinChain choose_joins(PlannerInfo *root, RelOptInfo *whole);

#endif
