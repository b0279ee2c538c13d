/*
 * by_row.h
 *		Has the executor do for each row what was not done on the batch.
 */
#ifndef TREDUCE_BY_ROW_H
#define TREDUCE_BY_ROW_H

#include "scan/expr/compile.h"

/* Leaves in the selection only the rows that pass the conditions not yet applied. */
extern void filter_by_row(Program *program);

/* Selects the next rows that pass, with their values.  It stops early if those grow large. */
extern void select_by_row(Program *program);

#endif
