/*
 * failure.c
 *		An error that travels in place of a partial.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"

#include "aggregate/failure.h"
#include "compat.h"

/*
 * A state starts with its format's version, which is never zero.  The message, the
 * detail and the hint follow this header, each with a zero byte at its end.
 */
typedef struct FailureHeader
{
	char mark[8];
	int sqlerrcode;
} FailureHeader;

#define FAILURE_MARK "\0failed"

bool
is_row_error(int sqlerrcode)
{
	return ERRCODE_TO_CATEGORY(sqlerrcode) == ERRCODE_DATA_EXCEPTION ||
		   ERRCODE_TO_CATEGORY(sqlerrcode) == ERRCODE_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION ||
		   sqlerrcode == ERRCODE_FEATURE_NOT_SUPPORTED ||
		   sqlerrcode == ERRCODE_PROGRAM_LIMIT_EXCEEDED;
}

static void
append_text(StringInfo bytes, const char *text)
{
	appendStringInfoString(bytes, text != NULL ? text : "");
	appendStringInfoChar(bytes, '\0');
}

static const char *
next_text(StringInfo bytes)
{
	const char *text = pq_getmsgrawstring(bytes);

	pg_verifymbstr(text, (int) strlen(text), false);
	return text;
}

Datum
failure_encode(const ErrorData *error)
{
	FailureHeader header = {FAILURE_MARK, error->sqlerrcode};
	StringInfoData bytes;

	Assert(is_row_error(error->sqlerrcode));
	pq_begintypsend(&bytes);
	appendBinaryStringInfo(&bytes, (const char *) &header, sizeof(header));
	append_text(&bytes, error->message);
	append_text(&bytes, error->detail);
	append_text(&bytes, error->hint);
	return PointerGetDatum(pq_endtypsend(&bytes));
}

static void
raise_failure(StringInfo bytes, int sqlerrcode)
{
	const char *message = next_text(bytes);
	const char *detail = next_text(bytes);
	const char *hint = next_text(bytes);

	ereport(ERROR, errcode(sqlerrcode), errmsg_internal("%s", message),
			detail[0] != '\0' ? errdetail_internal("%s", detail) : 0,
			hint[0] != '\0' ? errhint("%s", hint) : 0);
}

void
raise_if_failure(const bytea *partial)
{
	StringInfoData bytes = {.data = (char *) VARDATA_ANY(partial),
							.len = (int) VARSIZE_ANY_EXHDR(partial)};
	FailureHeader header;

	if (likely(bytes.len < (int) sizeof(header) ||
			   memcmp(bytes.data, FAILURE_MARK, sizeof(header.mark)) != 0))
		return;
	pq_copymsgbytes(&bytes, (char *) &header, sizeof(header));
	if (is_row_error(header.sqlerrcode))
		raise_failure(&bytes, header.sqlerrcode);
}
