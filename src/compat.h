/*
 * compat.h
 *		What differs between the supported versions of PostgreSQL.
 *
 * The rest is in scan/source/page_stream.c.
 */
#ifndef TREDUCE_COMPAT_H
#define TREDUCE_COMPAT_H

#if PG_VERSION_NUM < 150000 || PG_VERSION_NUM >= 190000
#error "treduce supports PostgreSQL 15 to 18"
#endif

#if PG_VERSION_NUM >= 160000

#include "varatt.h"

/* The grouping keys that the planner did not find redundant */
#define GROUP_CLAUSE(root) ((root)->processed_groupClause)
#define APPENDREL_ARGUMENT(rel) (rel)
#define CREATE_GROUPINGSETS_PATH(root, rel, input, having, strategy, rollups, costs, ngroups)      \
	create_groupingsets_path(root, rel, input, having, strategy, rollups, costs)
#define TUPLES_RETURNED(status) ((status)->counts.tuples_returned)
#define TUPLES_FETCHED(status) ((status)->counts.tuples_fetched)
#define FUNCTION_ACLCHECK(function, role, mode)                                                    \
	object_aclcheck(ProcedureRelationId, function, role, mode)
#define CHECK_RIGHTS_TO_TABLES(plan) ExecCheckPermissions((plan)->rtable, (plan)->permInfos, true)
#define OWNS_RELATION(relation, role) object_ownercheck(RelationRelationId, relation, role)
#define DECODE_ABBREVIATION(name, type, offset, zone)                                              \
	DecodeTimezoneAbbrev(0, name, type, offset, zone, &(DateTimeErrorExtra){0})

/* An update of a summarised column may stay on its page, and still tells the index. */
#define ALLOW_HOT_UPDATES(routine) ((routine)->amsummarizing = true)

#else

extern PGDLLEXPORT void _PG_init(void);

/* There are no soft errors. */
#define errsave(context, ...) ereport(ERROR, __VA_ARGS__)

#define GROUP_CLAUSE(root) ((root)->parse->groupClause)
#define APPENDREL_ARGUMENT(rel) ((rel)->relids)
#define CREATE_GROUPINGSETS_PATH create_groupingsets_path
#define TUPLES_RETURNED(status) ((status)->t_counts.t_tuples_returned)
#define TUPLES_FETCHED(status) ((status)->t_counts.t_tuples_fetched)
#define FUNCTION_ACLCHECK(function, role, mode) pg_proc_aclcheck(function, role, mode)
#define CHECK_RIGHTS_TO_TABLES(plan) ExecCheckRTPerms((plan)->rtable, true)
#define OWNS_RELATION(relation, role) pg_class_ownercheck(relation, role)
#define DECODE_ABBREVIATION(name, type, offset, zone)                                              \
	(*(type) = DecodeTimezoneAbbrev(0, name, offset, zone))
#define ALLOW_HOT_UPDATES(routine) ((void) 0)

#endif

#if PG_VERSION_NUM >= 170000
#define SNAPSHOTS_CAN_GROW_TOO_OLD() false
#define RESTRICT_SEARCH_PATH() RestrictSearchPath()
#else
#define RESTRICT_SEARCH_PATH() ((void) 0)
#define SNAPSHOTS_CAN_GROW_TOO_OLD() (old_snapshot_threshold >= 0)
#endif

#if PG_VERSION_NUM >= 180000
#include "commands/explain_format.h"
#include "commands/explain_state.h"
#define VACUUM_DELAY_POINT() vacuum_delay_point(false)
#define EXECUTOR_RUN_PARAMETERS QueryDesc *query, ScanDirection direction, uint64 count
#define EXECUTOR_RUN_ARGUMENTS query, direction, count
#define RUN_TO_END(query) ExecutorRun(query, ForwardScanDirection, 0)
#define IS_COMPARISON(operator) (get_op_index_interpretation(operator) != NIL)

/* A partition that one Append prunes at the start is then closed to the whole statement. */
#define PRUNING_CLOSES_PARTITIONS true
#else
#define VACUUM_DELAY_POINT() vacuum_delay_point()
#define EXECUTOR_RUN_PARAMETERS QueryDesc *query, ScanDirection direction, uint64 count, bool once
#define EXECUTOR_RUN_ARGUMENTS query, direction, count, once
#define RUN_TO_END(query) ExecutorRun(query, ForwardScanDirection, 0, true)
#define IS_COMPARISON(operator) (get_op_btree_interpretation(operator) != NIL)
#define PRUNING_CLOSES_PARTITIONS false
#endif

/* From 18, the keys of grouping sets are marked as nullable above the grouping. */
#if PG_VERSION_NUM >= 180000
#define BELOW_GROUPING_SETS(root, exprs)                                                           \
	((root)->parse->hasGroupRTE && (root)->parse->groupingSets != NIL                              \
		 ? (List *) remove_nulling_relids((Node *) (exprs),                                        \
										  bms_make_singleton((root)->group_rtindex), NULL)         \
		 : (exprs))
#else
#define BELOW_GROUPING_SETS(root, exprs) (exprs)
#endif

/* From 18, an equivalence class keeps the expressions of each partition apart from its own. */
#if PG_VERSION_NUM >= 180000
#define PARTITION_MEMBERS(class, relid)                                                            \
	((int) (relid) < (class)->ec_childmembers_size ? (class)->ec_childmembers[relid] : NIL)
#define DERIVED_CONDITIONS(class) ((class)->ec_derives_list)
#else
#define PARTITION_MEMBERS(class, relid) ((void) (class), NIL)
#define DERIVED_CONDITIONS(class) ((class)->ec_derives)
#endif

/* Before 18, a disabled path says so through its startup cost. */
#if PG_VERSION_NUM >= 180000
#define ADD_DISABLED(path, child) ((path)->disabled_nodes += (child)->disabled_nodes)
#else
#define ADD_DISABLED(path, child) ((void) 0)
#endif

#endif
