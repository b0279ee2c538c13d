/*
 * registry.c
 *		Finds a kind of state by its tag.
 */
#include "core/kind/registry.h"

#define LIST_KIND(number, tag, kind) [tag] = &(kind),

static const StateKind *kinds[TAG_LIMIT] = {CORE_KINDS(LIST_KIND)};

void
kind_register(const StateKind *kind)
{
	core_assert(kind->tag != TAG_NONE && kind->tag < TAG_LIMIT);
	core_assert(kinds[kind->tag] == NULL || kinds[kind->tag] == kind);
	kinds[kind->tag] = kind;
}

const StateKind *
any_kind(uint64_t tag)
{
	const StateKind *kind = tag < TAG_LIMIT ? kinds[tag] : NULL;

	core_assert(kind == NULL || kind->tag == tag);
	return kind;
}

const StateKind *
stored_kind(uint64_t tag)
{
	const StateKind *kind = any_kind(tag);

	return kind != NULL && kind->stored != NULL ? kind : NULL;
}
