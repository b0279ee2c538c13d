/*
 * statement.h
 *		Writes the CREATE INDEX for a design.
 */
#ifndef TREDUCE_STATEMENT_H
#define TREDUCE_STATEMENT_H

#include "lib/stringinfo.h"

#include "inspect/design.h"

/* The table is the design's own, or a parent of it. */
extern void append_create_index(StringInfo sql, Oid table, const Design *design,
								const SlotLayout *layout);

/* On lines of its own.  The text may hold any name, and none of it will run. */
extern void append_comment(StringInfo sql, const char *text);

/* Quoted and qualified where it must be */
extern char *name_relation(Oid relation);

#endif
