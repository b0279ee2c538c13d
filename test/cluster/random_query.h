/* Random aggregate queries over the table that random_table_script() makes. */
#ifndef RANDOM_QUERY_H
#define RANDOM_QUERY_H

#include <stdbool.h>

/*
 * Each returns a string for the caller to free.  The query is a PREPARE of the
 * statement "query", whose one value does not depend on the order of rows.
 */
extern char *random_query(bool suits_summaries);
extern char *random_execute(void);
extern char *random_settings(void);

#endif
