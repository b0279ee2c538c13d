/* Reports as BI tools and ORMs write them, on a table of 16 mixed columns. */
#ifndef REPORTS_H
#define REPORTS_H

#include "common/server/db.h"

typedef struct Report
{
	const char *name;
	const char *query; /* with the built-in aggregates */
} Report;

extern const Report reports[];
extern const size_t report_count;

/* Four years of orders, roughly in the order of their times, with their stores and customers */
extern void create_orders(PGconn *conn, long rows);

#endif
