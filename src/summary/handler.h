/*
 * handler.h
 *		The access method exact_summary.
 */
#ifndef TREDUCE_HANDLER_H
#define TREDUCE_HANDLER_H

#include "nodes/pathnodes.h"
#include "utils/relcache.h"

/* Registers the options of the access method. */
extern void summary_install(void);

extern bool is_summary_index(Relation index);
extern bool is_summary_index_info(const IndexOptInfo *index);

#endif
