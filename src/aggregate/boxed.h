/*
 * boxed.h
 *		A state together with its kind, in PostgreSQL's memory.
 */
#ifndef TREDUCE_BOXED_H
#define TREDUCE_BOXED_H

#include "fmgr.h"

#include "aggregate/errors.h"
#include "compat.h"
#include "core/kind/registry.h"

/* What our aggregates pass around as "internal".  It is a memory chunk of its own. */
typedef struct BoxedState
{
	const StateKind *kind;
	State state; /* the first of kind->size bytes */
} BoxedState;

#define PG_GETARG_BOXED(n) (PG_ARGISNULL(n) ? NULL : (BoxedState *) PG_GETARG_POINTER(n))

extern BoxedState *boxed_create(const StateKind *kind, MemoryContext context);
extern void boxed_merge(BoxedState *boxed, const BoxedState *other);

/* The partial, as a bytea.  For a stored kind, that is an exact_state too. */
extern Datum state_serialize(const StateKind *kind, const State *state);

static inline Datum
boxed_serialize(const BoxedState *boxed)
{
	return state_serialize(boxed->kind, &boxed->state);
}

/* Where encoded states come from, which decides what is accepted and how damage is reported */
typedef struct Origin
{
	const StateKind *(*kind_of)(uint64_t tag); /* any_kind or stored_kind */
	int sqlstate;
	Node *escontext; /* for a soft error, or NULL */
} Origin;

/* These report damage, and if that returns, give NULL.  The first reads only the header. */
extern const StateKind *read_kind(Reader *reader, Origin origin);
extern BoxedState *boxed_deserialize(const char *data, size_t length, Origin origin);

/* Accepts the partial of any aggregate. */
extern BoxedState *boxed_from_bytea(Datum datum);

/* Defines a function for SQL by an expression in fcinfo. */
#define DEFINE_FUNCTION(name, expression)                                                          \
	PG_FUNCTION_INFO_V1(name);                                                                     \
	Datum name(PG_FUNCTION_ARGS)                                                                   \
	{                                                                                              \
		return expression;                                                                         \
	}

extern PGDLLEXPORT Datum treduce_serialize(PG_FUNCTION_ARGS);

/* The context that an aggregate's states live in; an error outside an aggregate */
extern MemoryContext aggregate_context(FunctionCallInfo fcinfo);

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

static inline Datum
return_nullable(FunctionCallInfo fcinfo, NullableDatum result)
{
	fcinfo->isnull = result.isnull;
	return result.value;
}

#endif
