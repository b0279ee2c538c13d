/*
 * rows.h
 *		The source that runs any plan, and turns its rows into columns.
 */
#ifndef TREDUCE_ROWS_H
#define TREDUCE_ROWS_H

#include "nodes/execnodes.h"

#include "scan/source/source.h"

/* Its columns are those that the plan returns, of which only the wanted ones can be read. */
extern Source *rows_source(PlanState *plan, const Bitmapset *wanted);

#endif
