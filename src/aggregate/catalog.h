/*
 * catalog.h
 *		Finds the extension's own objects in the catalog.
 */
#ifndef TREDUCE_CATALOG_H
#define TREDUCE_CATALOG_H

#include "nodes/pg_list.h"

/* Never zero.  It changes whenever any function or aggregate has. */
extern uint64 catalog_generation(void);

/* InvalidOid if this database lacks the extension */
extern Oid extension_schema(void);

/* The function of exactly this signature, or InvalidOid */
extern Oid find_function(Oid schema, const char *name, const List *argument_types);

/* Anyone may have put a lookalike into our schema, or built an aggregate on our functions. */
extern bool is_member_of_extension(Oid function);

/* InvalidOid if the extension has not been updated to have it, whatever lookalike there is */
extern Oid find_our_function(const char *name, const List *argument_types);

#endif
