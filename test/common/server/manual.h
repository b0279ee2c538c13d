/*
 * The SQL in the manual's pages.  test_docs.c describes how it is written.
 *
 * Paths are relative to the repository's root.  A heading stands for its whole
 * section, subsections included.  Asking for one without SQL ends the program.
 */
#ifndef MANUAL_H
#define MANUAL_H

#include "common/server/db.h"

#define HEADING_LEVELS 6

typedef struct Example
{
	const char *path;
	int line;
	char headings[HEADING_LEVELS][128]; /* those that it lies under, by level */
	char *sql;							/* one statement, without the semicolon */
	char *shown;						/* the rows or the error shown under it; or NULL */
	struct Example *next;
} Example;

/* Lists of these end with a NULL "from".  Each must apply somewhere, or the program ends. */
typedef struct Substitution
{
	const char *from;
	const char *to;
} Substitution;

/* Every statement of a page, in order.  The list is never freed. */
extern Example *manual_read(const char *path);

extern bool example_is_under(const Example *example, const char *heading);

/* Runs a statement; says how it differs from what the page shows, if it does. */
extern bool example_holds(PGconn *conn, const Example *example);

/* Runs a section, and ends the program unless it goes as shown.  substitutions may be NULL. */
extern void manual_run(PGconn *conn, const char *path, const char *heading,
					   const Substitution *substitutions);

/* The last statement of a section, for the caller to free. */
extern char *manual_query(const char *path, const char *heading, const Substitution *substitutions);

#endif
