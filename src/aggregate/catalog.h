/*
 * catalog.h
 *		Finds the extension's own objects in the catalog.
 */
#ifndef TREDUCE_CATALOG_H
#define TREDUCE_CATALOG_H

#include "nodes/pg_list.h"

/* InvalidOid if this database lacks the extension */
extern Oid extension_schema(void);

/* The function of exactly this signature, or InvalidOid */
extern Oid find_function(Oid schema, const char *name, const List *argument_types);

/* Anyone may have put a lookalike into our schema, or built an aggregate on our functions. */
extern bool is_member_of_extension(Oid function);

/* The built-in that one of our transition functions declares again; any other function as it is */
extern Oid built_in_behind(Oid function);

#endif
