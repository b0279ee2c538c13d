/*
 * adoption.c
 *		Gives a copy of an index the column options that were lost in making it.
 *
 * From PostgreSQL 17 on, TimescaleDB leaves them out as it copies a hypertable's index to a chunk,
 * or a chunk's index to the table that is to replace that.  Without its bucket the copy could not
 * be built, and so the row that needs a new chunk could not be written.  A wrong guess at the
 * original costs only speed, as no query relies on the bucket.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/indexing.h"
#include "catalog/partition.h"
#include "catalog/pg_inherits.h"
#include "common/string.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "summary/adoption.h"

/* The table that this one is to replace, or its first parent.  A partition gets its options. */
static Oid
original_table(Relation table)
{
	if (OidIsValid(table->rd_rel->relrewrite))
		return table->rd_rel->relrewrite;
	if (table->rd_rel->relispartition || !has_superclass(RelationGetRelid(table)))
		return InvalidOid;
	return get_partition_parent(RelationGetRelid(table), true);
}

static bool
have_same_columns(Relation index, Relation other)
{
	int ncolumns = IndexRelationGetNumberOfAttributes(index);
	bool are_same = other->rd_rel->relam == index->rd_rel->relam &&
					IndexRelationGetNumberOfAttributes(other) == ncolumns;

	for (int i = 0; i < ncolumns && are_same; i++)
		are_same = index->rd_opfamily[i] == other->rd_opfamily[i] &&
				   strcmp(NameStr(TupleDescAttr(RelationGetDescr(index), i)->attname),
						  NameStr(TupleDescAttr(RelationGetDescr(other), i)->attname)) == 0;
	return are_same;
}

/* Of several indexes with the same columns, the copy is named after its original. */
static Datum
find_options(Oid table_oid, Relation index, AttrNumber column)
{
	Relation table = table_open(table_oid, AccessShareLock);
	Datum options = 0;
	ListCell *cell;

	foreach (cell, RelationGetIndexList(table))
	{
		Relation other = index_open(lfirst_oid(cell), AccessShareLock);

		if (have_same_columns(index, other) &&
			(options == 0 ||
			 pg_str_endswith(RelationGetRelationName(index), RelationGetRelationName(other))))
			options = get_attoptions(RelationGetRelid(other), column);
		index_close(other, AccessShareLock);
	}
	table_close(table, AccessShareLock);
	return options;
}

/* A dump may restore the copy before its original, so the copy's definition must be complete. */
static void
store_options(Relation index, AttrNumber column, Datum options)
{
	Relation catalog = table_open(AttributeRelationId, RowExclusiveLock);
	HeapTuple tuple = SearchSysCacheCopyAttNum(RelationGetRelid(index), column);

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for column %d of index %u", column,
			 RelationGetRelid(index));
	tuple =
		heap_modify_tuple_by_cols(tuple, RelationGetDescr(catalog), 1,
								  &(int){Anum_pg_attribute_attoptions}, &options, &(bool){false});
	CatalogTupleUpdate(catalog, &tuple->t_self, tuple);
	table_close(catalog, RowExclusiveLock);
	CommandCounterIncrement();
}

Datum
adopt_options(Relation table, Relation index, AttrNumber column)
{
	Oid original = original_table(table);
	Datum options = OidIsValid(original) ? find_options(original, index, column) : 0;

	if (options != 0)
		store_options(index, column, options);
	return options;
}
