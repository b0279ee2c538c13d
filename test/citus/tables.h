/* The same rows in the local table "whole" and the distributed table "spread". */
#ifndef TABLES_H
#define TABLES_H

#include "cluster/db.h"

/* A shape is a format, in which these stand for the table and for a call of an aggregate. */
#define TABLE "%1$s"
#define CALL "%2$s"

/* The rows without NaN or an infinity, which are those of whole_view and spread_view */
#define FINITE "n <= 60"

extern PGconn *conn; /* to the coordinator */
extern void reconnect(void);

extern void load_samples(void);
extern void distribute(int shards);

/* The plan for "spread", which includes that of a worker */
extern const char *plan_of(const char *shape, const char *call);
extern void expect_in_plan(const char *plan, const char *text, bool expected);

/* How many rows the workers sent */
extern int rows_fetched(const char *query);

extern void expect_same_rows(const char *query, const char *reference);
extern void expect_local_bits(const char *shape, const char *call);

/* Unless it is NULL, the plan of every call that has a carrier must also show in_plan. */
extern void check_every_call(const char *shape, const char *in_plan);

#endif
