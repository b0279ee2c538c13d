/*
 * errors.h
 *		Turns the core's failures into PostgreSQL's errors.
 */
#ifndef TREDUCE_ERRORS_H
#define TREDUCE_ERRORS_H

#include "nodes/nodes.h"

#include "core/kind/state.h"
#include "core/number/rounding.h"

extern _Noreturn void report_failure(Status status);
extern _Noreturn void report_mixed_kinds(const StateKind *kind, const StateKind *expected);

static inline const char *
article_of(const StateKind *kind)
{
	return strchr("aeiou", kind->name[0]) != NULL ? "an" : "a";
}

/* Returns only if escontext asks for a soft error. */
extern void report_damage(const char *problem, int sqlstate, Node *escontext);

static inline void
require_kind(const StateKind *kind, const StateKind *expected)
{
	if (unlikely(kind != expected))
		report_mixed_kinds(kind, expected);
}

/* The kind that holds the rows of both.  A state of either can be taken for one of that. */
static inline const StateKind *
common_kind(const StateKind *kind, const StateKind *other)
{
	if (kind_widens_to(kind, other))
		return other;
	if (!kind_widens_to(other, kind))
		require_kind(other, kind);
	return kind;
}

static inline void
check_status(Status status)
{
	if (unlikely(status != STATUS_SUCCESS))
		report_failure(status);
}

/* False if the result is NULL; an error if it failed */
static inline bool
outcome_exists(Outcome result)
{
	if (result.status == STATUS_UNDEFINED)
		return false;
	check_status(result.status);
	return true;
}

#endif
