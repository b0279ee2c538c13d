/*
 * design.h
 *		Chooses the columns of a summary index that would answer an aggregation.
 */
#ifndef TREDUCE_DESIGN_H
#define TREDUCE_DESIGN_H

#include "nodes/pathnodes.h"

#include "scan/summary/indexed.h"

typedef struct DesignColumn
{
	Expr *expr; /* a column of the table, or an expression; its varno is 1 */
	ColumnClass class;
	int64 bucket; /* in microseconds; 0 for none */
} DesignColumn;

/* What divides the groups, for a key or a condition that reads a column with many values */
typedef enum Division
{
	BY_COLUMNS,	   /* serves other queries too */
	BY_EXPRESSIONS /* makes fewer groups */
} Division;

typedef struct Design
{
	PlannerInfo *root;
	const RelOptInfo *rel;
	Division division;
	List *columns;
	int nedges; /* comparisons that bounds decide, but for the range in which each falls */
} Design;

/* outputs are as for range_query_create().  NULL unless that finds that the index could merge. */
extern Design *design_index(PlannerInfo *root, const RelOptInfo *rel, List *outputs,
							Division division);

/* Returns false if no such index could be created. */
extern bool lay_out(const Design *design, uint32 pages_per_range, SlotLayout *layout);

extern Oid table_of_design(const Design *design);

/* The expression of a column as the query has it */
extern Expr *in_query(const Design *design, const DesignColumn *column);

#endif
