/*
 * vacuum.h
 *		Keeps a summary index up as VACUUM works on the table.
 */
#ifndef TREDUCE_SUMMARY_VACUUM_H
#define TREDUCE_SUMMARY_VACUUM_H

#include "access/genam.h"

extern IndexBulkDeleteResult *summary_bulk_delete(IndexVacuumInfo *info,
												  IndexBulkDeleteResult *stats,
												  IndexBulkDeleteCallback callback, void *state);
extern IndexBulkDeleteResult *summary_vacuum_cleanup(IndexVacuumInfo *info,
													 IndexBulkDeleteResult *stats);

#endif
