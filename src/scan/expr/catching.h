/*
 * catching.h
 *		When the node may catch an error, and go on.
 */
#ifndef TREDUCE_CATCHING_H
#define TREDUCE_CATCHING_H

#include "nodes/primnodes.h"

/* Whether all the row errors that an expression can raise leave nothing to clean up */
extern bool can_go_on_after(Expr *expr);

/* For a PG_CATCH block.  Returns a row error, in the given memory, and throws any other again. */
extern ErrorData *catch_row_error(MemoryContext memory);

#endif
