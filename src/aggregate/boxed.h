/*
 * boxed.h
 *		A state of the core, kept in PostgreSQL's memory, and its errors.
 */
#ifndef TREDUCE_BOXED_H
#define TREDUCE_BOXED_H

#include "fmgr.h"
#include "nodes/nodes.h"

#include "compat.h"
#include "core/kind/state.h"
#include "core/number/rounding.h"

/* What our aggregates pass around as "internal".  It is a memory chunk of its own. */
typedef struct Partial
{
	const StateKind *kind;
	State state; /* the first of kind->size bytes */
} Partial;

#define PG_GETARG_PARTIAL(n) (PG_ARGISNULL(n) ? NULL : (Partial *) PG_GETARG_POINTER(n))

/* Lets partials of a kind from outside this folder be deserialized. */
extern void partial_register_kind(const StateKind *kind);

extern Partial *partial_create(const StateKind *kind, MemoryContext context);
extern void partial_merge(Partial *partial, const Partial *other);

/* A bytea; for a stored kind, an exact_state too */
extern Datum state_serialize(const StateKind *kind, const State *state);

static inline Datum
partial_serialize(const Partial *partial)
{
	return state_serialize(partial->kind, &partial->state);
}

/*
 * Validates as it reads.  Damage goes to report_damage(), and if that returns,
 * gives NULL.  kind_of() returns NULL for a tag that the caller does not accept.
 */
extern Partial *partial_deserialize(const char *data, size_t length,
									const StateKind *(*kind_of)(uint64_t tag), int sqlstate,
									Node *escontext);

/* Accepts a partial of any aggregate. */
extern Partial *partial_from_bytea(Datum datum);

extern PGDLLEXPORT Datum treduce_serialize(PG_FUNCTION_ARGS);

/* The context that an aggregate's states live in; an error outside an aggregate */
extern MemoryContext aggregate_context(FunctionCallInfo fcinfo);

extern _Noreturn void report_failure(Status status);
extern _Noreturn void report_mixed_kinds(const StateKind *kind, const StateKind *expected);

/* Returns only if escontext asks for a soft error. */
extern void report_damage(const char *problem, int sqlstate, Node *escontext);

extern Allocator context_allocator(MemoryContext context);
extern void *allocate_beside(void *chunk, size_t size);

/* Lets a state grow in the context of the chunk that holds it. */
static inline Allocator
chunk_allocator(void *chunk)
{
	return (Allocator){allocate_beside, pfree, chunk};
}

static inline Allocator
current_allocator(void)
{
	return context_allocator(CurrentMemoryContext);
}

static inline void
require_kind(const StateKind *kind, const StateKind *expected)
{
	if (unlikely(kind != expected))
		report_mixed_kinds(kind, expected);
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

static inline Datum
return_nullable(FunctionCallInfo fcinfo, NullableDatum result)
{
	fcinfo->isnull = result.isnull;
	return result.value;
}

#endif
