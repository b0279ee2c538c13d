/*
 * index_advice.h
 *		The summary index that an aggregation should have, or why the one that it has is of no use.
 */
#ifndef TREDUCE_INDEX_ADVICE_H
#define TREDUCE_INDEX_ADVICE_H

#include "scan/plan/aggregation.h"

typedef struct IndexAdvice
{
	bool is_answered; /* by the summary indexes that there are */
	const char *text; /* SQL that starts with CREATE INDEX, or sentences, or NULL */
} IndexAdvice;

/* The output has only core's paths. */
extern IndexAdvice advise_on_indexes(const Aggregation *aggregation);

#endif
