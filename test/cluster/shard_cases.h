/*
 * Queries with a known result, and whether a postgres_fdw shard is to aggregate for them.
 *
 * Three schemas have a table "t".  That of "local" has the rows, that of "parted" is partitioned
 * with those as its shard, and that of "single" is a foreign table.  The shard is the same
 * database.
 */
#ifndef SHARD_CASES_H
#define SHARD_CASES_H

#include "common/server/db.h"

#define SENT true
#define KEPT false

/* In the query and the settings, the table is "t". */
typedef struct Case
{
	const char *query;
	const char *rows; /* or the error code */
	bool is_sent;	  /* the shard aggregates */
	const char *settings;
} Case;

/* For the settings of a case whose query is "EXECUTE query" */
#define GENERIC "SET plan_cache_mode = force_generic_plan; PREPARE query "

/* Makes the database in which the functions below work. */
extern PGconn *create_cases_database(const char *name);

/* Runs in a transaction that is rolled back, on the table "t" of one schema, or of each. */
extern void check_case(const Case *c, const char *schema);
extern void check_everywhere(const Case *c);

extern void skip_without_icu(void);

/* A case that fails leaves its transaction open. */
extern int end_transaction(void **state);

#define CASE(name) cmocka_unit_test_teardown(name, end_transaction)

#endif
