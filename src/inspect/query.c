/*
 * query.c
 *		Looks at a query that the user has given as text, and leaves no trace of it.
 */
#include "postgres.h"

#include "access/xact.h"
#include "funcapi.h"
#include "tcop/tcopprot.h"
#include "utils/builtins.h"
#include "utils/guc.h"

#include "inspect/query.h"
#include "session/attempt.h"

typedef struct Request
{
	Inspection inspection;
	char *query;
	ReturnSetInfo *result;
} Request;

/* The position of an error is one in this text, and not in the statement that called us. */
static void
point_into_query(void *text)
{
	int position = geterrposition();

	if (position > 0)
	{
		errposition(0);
		internalerrposition(position);
		internalerrquery(text);
	}
}

static RawStmt *
parse_one_statement(const char *text)
{
	List *statements = pg_parse_query(text);

	if (statements == NIL)
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR), errmsg("the query is empty"));
	if (list_length(statements) > 1)
		ereport(
			ERROR, errcode(ERRCODE_SYNTAX_ERROR),
			errmsg("the query has %d statements, and may have only one", list_length(statements)));
	return linitial(statements);
}

void
set_for_inspection(const char *setting, const char *value)
{
	Assert(IsSubTransaction());
	(void) set_config_option(setting, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_LOCAL, true, 0,
							 false);
}

static void
inspect_read_only(void *argument)
{
	const Request *request = argument;
	ErrorContextCallback callback = {error_context_stack, point_into_query, request->query};

	error_context_stack = &callback;
	set_for_inspection("transaction_read_only", "on");
	request->inspection(parse_one_statement(request->query), request->query, request->result);
	error_context_stack = callback.previous;
}

Datum
inspect_query(FunctionCallInfo fcinfo, Inspection inspection)
{
	Request request = {inspection, text_to_cstring(PG_GETARG_TEXT_PP(0)),
					   (ReturnSetInfo *) fcinfo->resultinfo};
	ErrorData *error;

	InitMaterializedSRF(fcinfo, 0);
	error = attempt(inspect_read_only, &request, ALWAYS_ROLL_BACK);
	if (error != NULL)
		ReThrowError(error);
	return (Datum) 0;
}
