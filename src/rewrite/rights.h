/*
 * rights.h
 *		What the rewrites ask of the catalog.
 */
#ifndef TREDUCE_RIGHTS_H
#define TREDUCE_RIGHTS_H

#include "nodes/pathnodes.h"

extern void catalog_install(void);

/* InvalidOid if this database lacks the extension */
extern Oid extension_schema(void);

/* The function of exactly this signature, or InvalidOid */
extern Oid find_function(Oid schema, const char *name, const List *argument_types);

/*
 * The executor checks only the functions that a plan ends up with.  So a rewrite
 * needs the right to the old function and to the new, and lasts no longer than it.
 */
extern bool may_execute(Oid function, PlannerGlobal *dependencies);

#endif
