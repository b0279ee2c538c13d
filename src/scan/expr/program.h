/*
 * program.h
 *		From a table's pages to selected rows, with their keys and arguments.
 */
#ifndef TREDUCE_PROGRAM_H
#define TREDUCE_PROGRAM_H

#include "scan/expr/compile.h"

/* Selects some more rows, perhaps none; false at the end of the scan. */
extern bool program_next(Program *program);

/* Forgets the batch, and what was evaluated once. */
extern void program_restart(Program *program);

#endif
