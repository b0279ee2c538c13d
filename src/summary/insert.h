/*
 * insert.h
 *		Makes a summary stale when a row lands on one of its pages.
 */
#ifndef TREDUCE_INSERT_H
#define TREDUCE_INSERT_H

#include "access/genam.h"
#include "nodes/execnodes.h"

extern bool summary_insert(Relation index, Datum *values, bool *isnull, ItemPointer row,
						   Relation table, IndexUniqueCheck check, bool unchanged, IndexInfo *info);

#endif
