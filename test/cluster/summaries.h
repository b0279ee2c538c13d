/* What the tests of summary indexes share. */
#ifndef SUMMARIES_H
#define SUMMARIES_H

#include "common/server/db.h"

#define LOG_TOTALS "SELECT count(*), exact_sum(x) FROM log"

/* Whether the functions below work with an index that divides the rows into even and odd ones */
extern bool log_has_groups;

/* With groups, it has a condition that every row meets, and that only the groups can decide. */
extern const char *totals_query(void);

/* What follows "USING exact_summary" in the definition of the index */
extern const char *log_index(void);

/* Makes pages all-visible again, and tells no index. */
#define VACUUM_HEAP_ONLY "VACUUM (INDEX_CLEANUP off, TRUNCATE off) log"
#define VACUUM_WITH_INDEXES "VACUUM (INDEX_CLEANUP on, TRUNCATE off) log"

/*
 * Makes the table "log" anew, with n and x from 1 to so many rows, and vacuums it.  It has the
 * index "log_summary", whose ranges are single pages.  The prefix is "" or "UNLOGGED".
 */
extern void create_log(PGconn *conn, const char *prefix, int rows);

/* The result of totals_query() and the pages it had from summaries: "100 | 5050, 1 summarized" */
extern const char *log_totals(PGconn *conn);

#endif
