/*
 * query.h
 *		Looks at a query that the user has given as text, and leaves no trace of it.
 */
#ifndef TREDUCE_INSPECT_QUERY_H
#define TREDUCE_INSPECT_QUERY_H

#include "fmgr.h"
#include "nodes/execnodes.h"

/* The statement is the only one in the text.  The rows go into the result. */
typedef void (*Inspection)(RawStmt *statement, const char *text, ReturnSetInfo *result);

/*
 * The body of a set-returning function whose argument is a query.  The inspection runs in a
 * read-only subtransaction, which is rolled back with any setting that it has changed.
 */
extern Datum inspect_query(FunctionCallInfo fcinfo, Inspection inspection);

/* Until the end of the inspection, or the next such call */
extern void set_for_inspection(const char *setting, const char *value);

#endif
