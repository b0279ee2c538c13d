/*
 * immutable.c
 *		Follows the calls of functions, to know when an IMMUTABLE one is running.
 *
 * Indexes, constraints and generated columns rely on such a function's result,
 * so no setting may change it.  That covers the functions that it calls in turn.
 * A function with a SET clause for our setting does not depend on its caller's.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/objectaccess.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "fmgr.h"
#include "nodes/pg_list.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/plancache.h"
#include "utils/syscache.h"

#include "rewrite/immutable.h"
#include "rewrite/setting.h"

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

static object_access_hook_type next_object_access_hook;
static needs_fmgr_hook_type next_needs_fmgr_hook;
static fmgr_hook_type next_fmgr_hook;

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

static void
push_frame(Oid function)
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

	if (depth == capacity)
	{
		frames = repalloc(frames, 2 * capacity * sizeof(Frame));
		capacity *= 2;
	}
	frames[depth++] = frame;
}

/* A call that ends may have begun before the library was loaded. */
static void
follow_call(FmgrHookEventType event, FmgrInfo *flinfo, Datum *private)
{
	if (event != FHET_START && depth > 0)
		depth--;
	if (next_fmgr_hook != NULL)
		next_fmgr_hook(event, flinfo, private);
	if (event == FHET_START)
		push_frame(flinfo->fn_oid);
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

void
immutable_install(void)
{
	capacity = 8;
	frames = MemoryContextAlloc(TopMemoryContext, capacity * sizeof(Frame));

	next_object_access_hook = object_access_hook;
	object_access_hook = note_access;
	next_needs_fmgr_hook = needs_fmgr_hook;
	needs_fmgr_hook = wants_to_follow;
	next_fmgr_hook = fmgr_hook;
	fmgr_hook = follow_call;
}
