/*
 * column.h
 *		What a summary index keeps of each column, which its type and operator class decide.
 */
#ifndef TREDUCE_COLUMN_H
#define TREDUCE_COLUMN_H

#include "access/htup_details.h"
#include "utils/relcache.h"

#include "core/kind/state.h"

/* The one support function, which only exact_group_ops has */
#define OPTIONS_PROCEDURE 1

typedef enum ColumnRole
{
	ROLE_MEASURE,
	ROLE_GROUP,

	/*
	 * A column of the table that a group's expression reads.  Each group keeps those of one of
	 * its rows, on which a query can then compute the expression.
	 */
	ROLE_WITNESS
} ColumnRole;

typedef enum ColumnContent
{
	HOLDS_INTEGERS, /* or booleans, dates or timestamps */
	HOLDS_FLOATS,
	HOLDS_DECIMALS,
	HOLDS_LABELS /* values whose order we do not know, so only a group of equal ones keeps them */
} ColumnContent;

typedef enum ColumnClass
{
	CLASS_DEFAULT,
	CLASS_STATS,
	CLASS_GROUP
} ColumnClass;

/* An expression goes by a number that no attribute has. */
#define FIRST_EXPRESSION (MaxHeapAttributeNumber + 1)

typedef struct IndexedColumn
{
	AttrNumber attribute; /* in the table */
	ColumnRole role;
	ColumnContent content;
	const StateKind *kind; /* what its totals amount to; NULL if it has none */
	int64 bucket;		   /* in microseconds; 0 unless the groups go by that */

	Oid type; /* never a domain */
	int16 length;
	bool by_value;
	bool is_packable; /* a varlena that may have a short header */
} IndexedColumn;

/* Returns whether the class takes that type.  It leaves the attribute and the bucket zero. */
extern bool describe_in_class(ColumnClass class, Oid type, IndexedColumn *column);

/* NULL for the default one */
extern const char *class_name(ColumnClass class);

/* Raises an error if the column cannot be summarised.  It leaves the bucket to the caller. */
extern IndexedColumn describe_column(Relation index, int position);
extern IndexedColumn describe_witness(Relation table, AttrNumber attribute);

/* As the column's options have it.  Raises an error unless that suits the column. */
extern int64 chosen_bucket(Relation table, Relation index, int position);

extern bool has_group_column(Relation index);

/* Whether an operator class for this type is one of ours */
extern bool is_class_type(Oid type);

/* Whether a state of this kind can be had from the column's totals */
extern bool has_totals_for(const IndexedColumn *column, const StateKind *wanted);

#endif
