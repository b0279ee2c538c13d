/*
 * pgvector.h
 *		What we know of pgvector's types, without needing its headers.
 */
#ifndef TREDUCE_PGVECTOR_H
#define TREDUCE_PGVECTOR_H

/* Whether this is the type of that name that the extension "vector" has */
extern bool is_pgvector_type(Oid type, const char *name);

#endif
