/*
 * source.h
 *		Where the batches of a block scan come from.
 */
#ifndef TREDUCE_SOURCE_H
#define TREDUCE_SOURCE_H

#include "scan/source/columns.h"
#include "scan/source/heap.h"

typedef struct Source Source;

/*
 * Some rows of one leaf.  If leaf_scan() of it is NULL, they have passed WHERE, and
 * have no columns: they must be loaded in order, and may end before nrows.
 */
typedef struct Batch
{
	int leaf;
	int nrows;
	ExprContext *context; /* for expressions on the loaded row */
} Batch;

/* The columns that the node's child returns are the node's inputs. */
extern Source *source_create(PlanState *node);

extern void source_set_chooser(Source *source, PageChooser *chooser);

/* Lets go of all pages.  The second also starts the scan again. */
extern void source_release(Source *source);
extern void source_rescan(Source *source);

extern int source_count_leaves(const Source *source);

/* The scan whose WHERE the caller must evaluate on a leaf's batches, or NULL */
extern PlanState *leaf_scan(const Source *source, int leaf);

/* The plans above a leaf, from the nearest up to the node's.  Any may have its subqueries. */
extern List *leaf_ancestors(const Source *source, int leaf);

/*
 * The next four are for a leaf that has such a scan.  This one gives each input as an
 * expression over the scan's table; false if only source_project_row() can compute them.
 */
extern bool leaf_inputs(const Source *source, int leaf, List **inputs);

/* Likewise turns expressions over the inputs into ones over the table. */
extern bool leaf_translate(const Source *source, int leaf, List **exprs);

/* How many attributes each row must be stepped through, to reach this one */
extern int leaf_depth(const Source *source, int leaf, AttrNumber attribute);

/* Finds the columns in the table, until the current memory context is reset. */
extern void leaf_bind_columns(const Source *source, int leaf, ColumnSet *columns);

/*
 * These enclose all use of a batch, so that EXPLAIN ANALYZE can account for it.  The
 * first returns false after the last leaf, and must then not be called again.
 */
extern bool source_begin_work(Source *source);
extern void source_end_work(Source *source, int nreturned, int nremoved);

/* Replaces the batch.  The last one of a leaf may have no rows. */
extern Batch source_read(Source *source);

/* Reads those columns up to an attribute that have not been read for this batch yet. */
extern void source_read_columns(Source *source, ColumnSet *columns, AttrNumber last);

/* Drops the other rows, and numbers the selected ones from zero; also in columns, unless NULL. */
extern void source_keep(Source *source, const Selection *selection, ColumnSet *columns);

/* Readies a row for the leaf's WHERE; false if the batch ends before it. */
extern bool source_load_row(Source *source, int row);

/* Readies the loaded row for expressions over the node's inputs. */
extern void source_project_row(Source *source);

#endif
