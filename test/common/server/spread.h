/* The same rows in the plain table "whole", and in "spread", which another extension manages. */
#ifndef SPREAD_H
#define SPREAD_H

#include "common/server/db.h"

/* A shape is a format, in which these stand for the table and for a call of an aggregate. */
#define TABLE "%1$s"
#define CALL "%2$s"

/* The rows without NaN or an infinity, which are those of whole_view and spread_view */
#define FINITE "n <= 60"

/* The connection that all these functions use */
extern PGconn *conn;

/* Makes "whole" and its views.  The caller makes "spread". */
extern void load_samples(void);
extern void create_views(const char *table);

/* The plan for "spread" */
extern const char *plan_of(const char *shape, const char *call);
extern void expect_in_plan(const char *plan, const char *text, bool expected);

extern void expect_same_rows(const char *query, const char *reference);
extern void expect_same_bits(const char *shape, const char *call);

/* Unless it is NULL, the plan of every call that has a carrier must also show in_plan. */
extern void check_every_call(const char *shape, const char *in_plan);

#endif
