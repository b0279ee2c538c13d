/*
 * rewrite.h
 *		Changes to a query before it is planned.
 */
#ifndef TREDUCE_REWRITE_H
#define TREDUCE_REWRITE_H

#include "nodes/pathnodes.h"

/* hook.c */
extern void rewrite_install(void);

/* The function of exactly this signature, or InvalidOid */
extern Oid find_function(Oid schema, const char *name, const List *argument_types);

/* builtins.c */
extern bool replace_builtins;
extern void replacement_install(void);
extern void assign_replace_builtins(bool enable, void *extra);
extern const char *show_replacement_status(void);

/* Changes the query in place.  What its plan must then depend on goes into dependencies. */
extern void replace_builtin_aggregates(Query *query, PlannerGlobal *dependencies);

/* citus.c */
extern Query *rewrite_for_citus(Query *query);

#endif
