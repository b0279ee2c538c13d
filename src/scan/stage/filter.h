/*
 * filter.h
 *		The stage that passes on the rows which meet some conditions.
 */
#ifndef TREDUCE_FILTER_H
#define TREDUCE_FILTER_H

#include "scan/expr/evaluation.h"
#include "scan/source/source.h"

/* The conditions are over the input's columns.  Without any, this returns the input. */
extern Source *filter_stage(Source *input, List *conditions, Evaluation *evaluation);

/* The first of a scan's conditions, up to one that needs the scan's own tuple or subplan */
extern List *conditions_on_batches(List *conditions);

/* For all the conditions of a scan whose heap source this is */
extern Source *scan_filter_stage(Source *heap, ScanState *scan, Evaluation *evaluation);

#endif
