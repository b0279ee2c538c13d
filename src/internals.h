/*
 * internals.h
 *		Where we rely on the private state of PostgreSQL's planner and executor.
 *
 * None of this is an interface, so any major version may change it without a word, and the code
 * might still compile.  To port to a new version, read each place against that version's source,
 * and raise the number beside it.
 */
#ifndef TREDUCE_INTERNALS_H
#define TREDUCE_INTERNALS_H

#define CHECKED_UP_TO(major, file, reliance)                                                       \
	StaticAssertDecl(PG_VERSION_NUM / 10000 <= (major), file " relies on this: " reliance)

/* Scans */
CHECKED_UP_TO(
	18, "scan/source/pages.c",
	"a heap scan lists the visible tuples of rs_cbuf in rs_vistuples, and goes to its next "
	"page once rs_cindex is at their end");
CHECKED_UP_TO(
	18, "scan/source/pages.c",
	"a bitmap scan does the same, reads its qual and its projection at each call, and has "
	"a page behind each row if it returns any column");
CHECKED_UP_TO(18, "scan/source/page_stream.c",
			  "a scan whose rs_cbuf and rs_cblock we set can list that page's visible tuples");
CHECKED_UP_TO(18, "scan/summary/ranges.c",
			  "phs_nallocated is an atomic counter that starts at zero in each parallel scan");
CHECKED_UP_TO(18, "scan/source/leaves.c",
			  "choose_next_subplan() is all that an Append does between its children, and a Result "
			  "only tests resconstantqual and projects");

/* The rest of the executor */
CHECKED_UP_TO(18, "aggregate/idle_agg.c",
			  "an Agg node that never runs keeps nothing of its own in its aggregates' memory");
CHECKED_UP_TO(18, "scan/exec/exec.c and choice.c",
			  "es_jit_flags is read as each expression is prepared");
CHECKED_UP_TO(18, "numeric/partial.c",
			  "the serial functions in utils/adt/numeric.c write their states in this way");

/* The planner */
CHECKED_UP_TO(18, "scan/exec/blueprint.c",
			  "setrefs.c finishes custom_scan_tlist as it does a scan's expressions, and leaves "
			  "Vars of INDEX_VAR alone");
CHECKED_UP_TO(18, "scan/plan/path.c", "a scan's target list may be replaced once its plan is made");
CHECKED_UP_TO(18, "scan/plan/join.c",
			  "the join search tries smaller relations first, and keeps their paths and clauses");
CHECKED_UP_TO(18, "scan/plan/relay_path.c",
			  "an Agg node for grouping sets can combine partials, and grouping_map serves only "
			  "GROUPING()");
CHECKED_UP_TO(18, "scan/plan/choice_path.c",
			  "a path of one of these kinds can be made into a plan twice");
CHECKED_UP_TO(18, "scan/plan/refusal.c",
			  "an expression without the executor's parameters can be printed under an empty plan");
CHECKED_UP_TO(18, "shard/order.c",
			  "a ForeignPath has room for a ProjectionPath, which may take its place in memory");
CHECKED_UP_TO(18, "shard/pushdown.c",
			  "postgres_fdw reads a relation's conditions, the equivalence classes and fdwroutine "
			  "only after we have edited them");

#endif
