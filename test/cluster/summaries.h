/* What the tests of summary indexes share. */
#ifndef SUMMARIES_H
#define SUMMARIES_H

#include "common/server/db.h"

#define LOG_TOTALS "SELECT count(*), exact_sum(x) FROM log"

/* Makes pages all-visible again, and tells no index. */
#define VACUUM_HEAP_ONLY "VACUUM (INDEX_CLEANUP off, TRUNCATE off) log"
#define VACUUM_WITH_INDEXES "VACUUM (INDEX_CLEANUP on, TRUNCATE off) log"

/*
 * Makes the table "log" anew, with n and x from 1 to so many rows, and vacuums it.  It has the
 * index "log_summary", whose ranges are single pages.  The prefix is "" or "UNLOGGED".
 */
extern void create_log(PGconn *conn, const char *prefix, int rows);

/* The result of LOG_TOTALS and the pages it had from summaries: "100 | 5050, 1 summarized" */
extern const char *log_totals(PGconn *conn);

#endif
