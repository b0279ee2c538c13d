/* Random aggregate queries over the table that random_table_script() makes. */
#ifndef RANDOM_QUERY_H
#define RANDOM_QUERY_H

#include "grammar.h"

/* A PREPARE of the statement "query", whose one value does not depend on the order of rows */
#define RANDOM_QUERY "{prepare} ({select}) result"
#define RANDOM_SUMMARY_QUERY "{prepare} ({summary select}) result"
#define RANDOM_JOIN_QUERY "{prepare} ({join select}) result"

#define RANDOM_EXECUTE "{execute}"
#define RANDOM_SETTINGS "{settings}"

extern const Grammar query_grammar;

/* Its queries need what add_random_shards() makes. */
extern const Grammar shard_grammar;

#endif
