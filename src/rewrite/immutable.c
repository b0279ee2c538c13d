/*
 * immutable.c
 *		Follows the calls of functions, to know when an IMMUTABLE one is running.
 *
 * Indexes, constraints and generated columns rely on such a function's result,
 * so no setting may change it.  That covers the functions that it calls in turn.
 * A function with a SET clause for our setting does not depend on its caller's.
 *
 * None of this is installed until the setting first comes on.  A statement that was started
 * before has looked its functions up already, and so we never hear of its calls.  If it goes
 * on later, as a cursor does, we take the whole of it for an IMMUTABLE function.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/xact.h"
#include "catalog/objectaccess.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "executor/executor.h"
#include "fmgr.h"
#include "nodes/pg_list.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/plancache.h"
#include "utils/syscache.h"

#include "compat.h"
#include "aggregate/setting.h"
#include "rewrite/immutable.h"

#define SET_CLAUSE "treduce.replace_builtins="

/* A call in progress */
typedef struct Frame
{
	Oid function;
	bool within_immutable;
	bool inherited; /* it has that from its caller */
} Frame;

static Frame *frames;
static int depth;
static int capacity;

/* The functions whose cached plans are right only outside an IMMUTABLE one, and only within */
static List *planned[2];

static Oid about_to_be_called;

/* When the statement began in which the hooks were installed, until its plans have been dropped */
static TimestampTz unfollowed_statement;

static object_access_hook_type next_object_access_hook;
static needs_fmgr_hook_type next_needs_fmgr_hook;
static fmgr_hook_type next_fmgr_hook;
static ExecutorStart_hook_type next_start_hook;
static ExecutorRun_hook_type next_run_hook;

/* Identifies the memory of each statement that was started after the hooks were installed. */
static const char calls_are_followed[] = "treduce follows the calls";

bool
within_immutable_function(void)
{
	return depth > 0 && frames[depth - 1].within_immutable;
}

bool
answer_depends_on_caller(void)
{
	return depth > 0 && frames[depth - 1].inherited;
}

/* The callers count too: a SQL function may keep its plans with the expression that calls it. */
void
note_plan_for_caller(void)
{
	MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);
	List **list = &planned[within_immutable_function()];

	for (int i = depth - 1; i >= 0 && frames[i].inherited; i--)
		*list = list_append_unique_oid(*list, frames[i].function);
	MemoryContextSwitchTo(caller);
}

static void
discard_unsuitable_plans(void)
{
	if (depth == 0 ||
		!list_member_oid(planned[!within_immutable_function()], frames[depth - 1].function))
		return;
	ResetPlanCache();
	for (size_t i = 0; i < lengthof(planned); i++)
	{
		list_free(planned[i]);
		planned[i] = NIL;
	}
}

/* That statement may have gone on to call an IMMUTABLE function unseen, which keeps its plans. */
static void
discard_unfollowed_plans(void)
{
	if (unfollowed_statement == 0 || unfollowed_statement == GetCurrentStatementStartTimestamp())
		return;
	ResetPlanCache();
	unfollowed_statement = 0;
}

static bool
has_set_clause(HeapTuple function)
{
	bool isnull;
	Datum settings = SysCacheGetAttr(PROCOID, function, Anum_pg_proc_proconfig, &isnull);
	Datum *clauses;
	int count = 0;

	if (!isnull)
		deconstruct_array(DatumGetArrayTypeP(settings), TEXTOID, -1, false, TYPALIGN_INT, &clauses,
						  NULL, &count);
	for (int i = 0; i < count; i++)
		if (pg_strncasecmp(TextDatumGetCString(clauses[i]), SET_CLAUSE, strlen(SET_CLAUSE)) == 0)
			return true;
	return false;
}

static Frame
frame_of(Oid function)
{
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
	Frame frame = {function, within_immutable_function(), true};

	if (HeapTupleIsValid(tuple))
	{
		if (has_set_clause(tuple))
			frame = (Frame){function, false, false};
		else if (((Form_pg_proc) GETSTRUCT(tuple))->provolatile == PROVOLATILE_IMMUTABLE)
			frame = (Frame){function, true, false};
		ReleaseSysCache(tuple);
	}
	return frame;
}

static void
push_frame(Frame frame)
{
	if (depth == capacity)
	{
		Size size = (2 * (Size) capacity + 1) * sizeof(Frame);

		frames =
			frames != NULL ? repalloc(frames, size) : MemoryContextAlloc(TopMemoryContext, size);
		capacity = 2 * capacity + 1;
	}
	frames[depth++] = frame;
}

/* A call that ends may have begun before the hooks were installed. */
static void
follow_call(FmgrHookEventType event, FmgrInfo *flinfo, Datum *private)
{
	if (event != FHET_START && depth > 0)
		depth--;
	if (next_fmgr_hook != NULL)
		next_fmgr_hook(event, flinfo, private);
	if (event == FHET_START)
		push_frame(frame_of(flinfo->fn_oid));
	discard_unfollowed_plans();
	discard_unsuitable_plans();
}

/* The executor reports a function in this way just before it looks the function up. */
static void
note_access(ObjectAccessType access, Oid class, Oid object, int part, void *argument)
{
	if (next_object_access_hook != NULL)
		next_object_access_hook(access, class, object, part, argument);
	if (access == OAT_FUNCTION_EXECUTE)
		about_to_be_called = object;
}

/*
 * The planner asks this too, and inlines no SQL function that we want to follow.
 * Indexes on its expression would then go unused, so only the executor gets a yes.
 * The answer outlives a change of the setting, as in a cursor, so for an IMMUTABLE
 * function it does not depend on the setting.
 */
static bool
wants_to_follow(Oid function)
{
	bool is_for_executor = function == about_to_be_called;
	HeapTuple tuple;
	Form_pg_proc form;
	bool wanted;

	if (is_for_executor)
		about_to_be_called = InvalidOid;
	if (next_needs_fmgr_hook != NULL && next_needs_fmgr_hook(function))
		return true;

	tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
	if (!HeapTupleIsValid(tuple))
		return false;
	form = (Form_pg_proc) GETSTRUCT(tuple);
	wanted = form->prokind == PROKIND_FUNCTION && form->prolang != INTERNALlanguageId &&
			 form->prolang != ClanguageId && (form->prolang != SQLlanguageId || is_for_executor) &&
			 (replace_builtins || form->provolatile == PROVOLATILE_IMMUTABLE);
	ReleaseSysCache(tuple);
	return wanted;
}

static void
start_statement(QueryDesc *query, int eflags)
{
	(next_start_hook != NULL ? next_start_hook : standard_ExecutorStart)(query, eflags);
	MemoryContextSetIdentifier(query->estate->es_query_cxt, calls_are_followed);
}

/* We cannot tell whose plans are made meanwhile, so none may come in or get out. */
static void
run_statement(EXECUTOR_RUN_PARAMETERS)
{
	ExecutorRun_hook_type run = next_run_hook != NULL ? next_run_hook : standard_ExecutorRun;

	if (!replace_builtins || query->estate->es_query_cxt->ident == calls_are_followed)
	{
		run(EXECUTOR_RUN_ARGUMENTS);
		return;
	}

	ResetPlanCache();
	push_frame((Frame){InvalidOid, true, false});
	PG_TRY();
	{
		run(EXECUTOR_RUN_ARGUMENTS);
	}
	PG_FINALLY();
	{
		depth--;
		ResetPlanCache();
	}
	PG_END_TRY();
}

void
immutable_install(void)
{
	unfollowed_statement = GetCurrentStatementStartTimestamp();

	next_start_hook = ExecutorStart_hook;
	ExecutorStart_hook = start_statement;
	next_run_hook = ExecutorRun_hook;
	ExecutorRun_hook = run_statement;
	next_object_access_hook = object_access_hook;
	object_access_hook = note_access;
	next_needs_fmgr_hook = needs_fmgr_hook;
	needs_fmgr_hook = wants_to_follow;
	next_fmgr_hook = fmgr_hook;
	fmgr_hook = follow_call;
}
