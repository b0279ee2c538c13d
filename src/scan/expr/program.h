/*
 * program.h
 *		From a table's pages to selected rows, with their keys and arguments.
 */
#ifndef TREDUCE_PROGRAM_H
#define TREDUCE_PROGRAM_H

#include "scan/expr/compile.h"

/* Selects some more rows, perhaps none; false at the end of the scan. */
extern bool program_next(Program *program);

/* Whether no value may run on the batch, after so many conditions have */
extern bool values_go_with_conditions(const LeafProgram *leaf, int napplied);

/* Forgets the batch, and what was evaluated once. */
extern void program_restart(Program *program);

#endif
