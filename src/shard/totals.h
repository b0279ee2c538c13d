/*
 * totals.h
 *		PostgreSQL's own sums and variances, from the totals that shards have sent.
 */
#ifndef TREDUCE_TOTALS_H
#define TREDUCE_TOTALS_H

/* The final function that gives the same variance or deviation of numerics, or InvalidOid */
extern Oid numeric_spread_like(Oid final);

#endif
