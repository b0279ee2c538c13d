/*
 * failure.c
 *		An error that travels in place of a partial.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"

#include "aggregate/failure.h"
#include "compat.h"

/* A state starts with its format's version, which is never zero.  The message follows this. */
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
		   sqlerrcode == ERRCODE_FEATURE_NOT_SUPPORTED ||
		   sqlerrcode == ERRCODE_PROGRAM_LIMIT_EXCEEDED;
}

Datum
failure_encode(const ErrorData *error)
{
	FailureHeader header = {FAILURE_MARK, error->sqlerrcode};
	StringInfoData bytes;

	Assert(is_row_error(error->sqlerrcode));
	pq_begintypsend(&bytes);
	appendBinaryStringInfo(&bytes, (const char *) &header, sizeof(header));
	appendStringInfoString(&bytes, error->message);
	return PointerGetDatum(pq_endtypsend(&bytes));
}

void
raise_if_failure(const bytea *partial)
{
	const char *bytes = VARDATA_ANY(partial);
	int length = (int) VARSIZE_ANY_EXHDR(partial) - (int) sizeof(FailureHeader);
	FailureHeader header;

	if (likely(length < 0 || memcmp(bytes, FAILURE_MARK, sizeof(header.mark)) != 0))
		return;
	memcpy(&header, bytes, sizeof(header));
	if (is_row_error(header.sqlerrcode) && pg_verifymbstr(bytes + sizeof(header), length, true))
		ereport(ERROR, errcode(header.sqlerrcode),
				errmsg_internal("%s", pnstrdup(bytes + sizeof(header), length)));
}
