/*
 * functions.c
 *		exact_summarize() and exact_summary_check().
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/table.h"
#include "access/xlog.h"
#include "catalog/index.h"
#include "catalog/pg_inherits.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/guc.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "summary/handler.h"
#include "summary/trust.h"
#include "summary/maintain.h"
#include "summary/summarize.h"

typedef struct Findings
{
	int64 pages;
	int64 covered_pages;
	int64 wrong_ranges;
} Findings;

typedef void IndexWork(Relation table, Relation index, BufferAccessStrategy strategy, void *result);

static void
report_other_relation(Oid relation)
{
	const char *name = get_rel_name(relation);

	if (name == NULL)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
				errmsg("index with OID %u does not exist", relation));
	ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
			errmsg("\"%s\" is not a summary index", name));
}

static void
require_usable(Relation table, Relation index)
{
	if (!is_summary_index(index))
		report_other_relation(RelationGetRelid(index));
	if (RELATION_IS_OTHER_TEMP(table))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot access temporary tables of other sessions"));
	if (!RelationIsPermanent(table) && RecoveryInProgress())
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot access temporary or unlogged relations during recovery"));
	if (!index->rd_index->indisvalid)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("index \"%s\" is not valid", RelationGetRelationName(index)),
				errhint("REINDEX it."));
}

/* The index's expressions run as they do in VACUUM; see rule 14.  An abort undoes all this. */
static void
work_as_owner(Relation table, Relation index, IndexWork *work, void *result)
{
	BufferAccessStrategy strategy = GetAccessStrategy(BAS_BULKREAD);
	int nest_level = NewGUCNestLevel();
	Oid user;
	int security;

	GetUserIdAndSecContext(&user, &security);
	SetUserIdAndSecContext(table->rd_rel->relowner, security | SECURITY_RESTRICTED_OPERATION);
	RESTRICT_SEARCH_PATH();
	work(table, index, strategy, result);
	AtEOXact_GUC(false, nest_level);
	SetUserIdAndSecContext(user, security);
	FreeAccessStrategy(strategy);
}

/*
 * Works on an index, or on each partition of it.  As in VACUUM, a table is locked before its
 * index, and only after the check that others cannot pass.
 */
static void
work_on_index(Oid index_oid, LOCKMODE mode, IndexWork *work, void *result)
{
	Oid table_oid = IndexGetRelation(index_oid, true);
	Relation table;
	Relation index;
	ListCell *cell;

	check_stack_depth();
	if (!OidIsValid(table_oid))
		report_other_relation(index_oid);
	if (!OWNS_RELATION(index_oid, GetUserId()))
		aclcheck_error(ACLCHECK_NOT_OWNER, OBJECT_INDEX, get_rel_name(index_oid));
	table = table_open(table_oid, mode);
	index = index_open(index_oid, AccessShareLock);
	if (index->rd_index->indrelid != table_oid)
		report_other_relation(index_oid);

	require_usable(table, index);
	if (index->rd_rel->relkind == RELKIND_PARTITIONED_INDEX)
		foreach (cell, find_inheritance_children(index_oid, NoLock))
			work_on_index(lfirst_oid(cell), mode, work, result);
	else
		work_as_owner(table, index, work, result);
	index_close(index, AccessShareLock);
	table_close(table, mode);
}

/* A cached plan has costs that no longer hold. */
static void
summarize(Relation table, Relation index, BufferAccessStrategy strategy, void *result)
{
	uint32 nranges = summarize_table(table, index, strategy, false);

	if (nranges > 0)
		CacheInvalidateRelcache(table);
	*(int64 *) result += nranges;
}

PG_FUNCTION_INFO_V1(treduce_summarize);
Datum
treduce_summarize(PG_FUNCTION_ARGS)
{
	int64 nranges = 0;

	PreventCommandDuringRecovery("exact_summarize()");
	work_on_index(PG_GETARG_OID(0), ShareUpdateExclusiveLock, summarize, &nranges);
	PG_RETURN_INT64(nranges);
}

/* A range that has been claimed meanwhile no longer has the strips, so no query will use them. */
static bool
is_as_found(SummaryIndex *index, uint32 range, const Slot *stored, const Slot *found,
			const char *strips)
{
	const SlotLayout *layout = &index->layout;

	if (memcmp(&stored->status, &found->status, layout->shelf_offset - offsetof(Slot, status)) != 0)
		return false;
	for (int strip = 0; strips != NULL && strip <= count_columns(layout); strip++)
	{
		const StripPlace *places = slot_places(layout, found);
		uint32 start = strip_start(places, strip);
		char *bytes = shelf_read(index, range, stored, strip);
		bool is_same;

		if (bytes == NULL)
			return true;
		is_same = memcmp(bytes, strips + start, places[strip].end - start) == 0;
		pfree(bytes);
		if (!is_same)
			return false;
	}
	return true;
}

/* Holds each slot that a query would trust, and its groups, against the rows that we see. */
static void
check(Relation table, Relation relation, BufferAccessStrategy strategy, void *result)
{
	Findings *findings = result;
	SummaryIndex *index = summary_open(table, relation);
	Summarizer *summarizer = summarizer_begin(index, GetActiveSnapshot(), strategy);
	BlockNumber npages = RelationGetNumberOfBlocks(table);
	Slot *stored = slot_create(index);
	Slot *found = slot_create(index);

	findings->pages += npages;
	for (uint32 range = 0; range < count_ranges(index, npages); range++)
	{
		const char *strips;

		CHECK_FOR_INTERRUPTS();
		if (!read_trusted_slot(index, range, stored))
			continue;
		strips = summarize_pages(summarizer, range, stored, found);
		findings->covered_pages += slot_count_pages(&index->layout, stored);
		findings->wrong_ranges += !is_as_found(index, range, stored, found, strips);
	}
	summarizer_end(summarizer);
	summary_release(index);
}

PG_FUNCTION_INFO_V1(treduce_summary_check);
Datum
treduce_summary_check(PG_FUNCTION_ARGS)
{
	Findings findings = {0};
	TupleDesc descriptor;
	Datum values[3];
	bool isnull[lengthof(values)] = {false};

	if (get_call_result_type(fcinfo, NULL, &descriptor) != TYPEFUNC_COMPOSITE)
		elog(ERROR, "return type must be a row type");
	work_on_index(PG_GETARG_OID(0), AccessShareLock, check, &findings);
	values[0] = Int64GetDatum(findings.pages);
	values[1] = Int64GetDatum(findings.covered_pages);
	values[2] = Int64GetDatum(findings.wrong_ranges);
	PG_RETURN_DATUM(HeapTupleGetDatum(heap_form_tuple(BlessTupleDesc(descriptor), values, isnull)));
}
