/*
 * failure.h
 *		An error that travels in place of a partial.
 *
 * Below a join, a row is aggregated before we know whether the join keeps it.  If it
 * fails, its group's partial becomes the error, which is raised only if it is merged.
 */
#ifndef TREDUCE_FAILURE_H
#define TREDUCE_FAILURE_H

/* Whether an error comes of the values in a row, rather than of the state of the server */
extern bool is_row_error(int sqlerrcode);

/* A bytea that no state is encoded as */
extern Datum failure_encode(const ErrorData *error);

/* Returns only if the partial is no failure. */
extern void raise_if_failure(const bytea *partial);

#endif
