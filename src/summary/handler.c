/*
 * handler.c
 *		The access method exact_summary.
 *
 * It has no operators, and returns no rows.  Only the block scan reads it.
 */
#include "postgres.h"

#include "access/amapi.h"
#include "access/reloptions.h"
#include "catalog/pg_type_d.h"
#include "commands/vacuum.h"
#include "optimizer/cost.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "compat.h"
#include "summary/handler.h"
#include "summary/insert.h"
#include "summary/maintain.h"
#include "summary/vacuum.h"

static relopt_kind options_kind;

void
summary_install(void)
{
	options_kind = add_reloption_kind();
	add_int_reloption(options_kind, "pages_per_range",
					  "Number of pages that one summary covers; takes effect at the next REINDEX",
					  0, 1, MAX_PAGES_PER_RANGE, AccessExclusiveLock);
}

static bytea *
parse_options(Datum options, bool validate)
{
	static const relopt_parse_elt fields[] = {
		{.optname = "pages_per_range",
		 .opttype = RELOPT_TYPE_INT,
		 .offset = offsetof(SummaryOptions, pages_per_range)}};

	return build_reloptions(options, validate, options_kind, sizeof(SummaryOptions), fields,
							lengthof(fields));
}

static bool
validate_class(Oid class)
{
	return is_class_type(get_opclass_input_type(class));
}

/* The planner finds no operator for a path, so only a user who has added one gets here. */
static void
estimate_cost(PlannerInfo *root, IndexPath *path, double loops, Cost *startup_cost,
			  Cost *total_cost, Selectivity *selectivity, double *correlation, double *pages)
{
	*startup_cost = *total_cost = disable_cost;
	*selectivity = 1;
	*correlation = *pages = 0;
}

/* A partitioned index has no routine of its own. */
bool
is_summary_index(Relation index)
{
	return GetIndexAmRoutineByAmId(index->rd_rel->relam, false)->ambuild == summary_build;
}

bool
is_summary_index_info(const IndexOptInfo *index)
{
	return !index->hypothetical &&
		   (void (*)(void)) index->amcostestimate == (void (*)(void)) estimate_cost;
}

PG_FUNCTION_INFO_V1(treduce_summary_handler);
Datum
treduce_summary_handler(PG_FUNCTION_ARGS)
{
	IndexAmRoutine *routine = makeNode(IndexAmRoutine);

	routine->amsupport = routine->amoptsprocnum = OPTIONS_PROCEDURE;
	routine->amcanmulticol = true;
	routine->amparallelvacuumoptions = VACUUM_OPTION_NO_PARALLEL;
	ALLOW_HOT_UPDATES(routine);

	routine->ambuild = summary_build;
	routine->ambuildempty = summary_build_empty;
	routine->ambuildphasename = summary_build_phase;
	routine->aminsert = summary_insert;
	routine->ambulkdelete = summary_bulk_delete;
	routine->amvacuumcleanup = summary_vacuum_cleanup;
	routine->amcostestimate = estimate_cost;
	routine->amoptions = parse_options;
	routine->amvalidate = validate_class;
	PG_RETURN_POINTER(routine);
}
