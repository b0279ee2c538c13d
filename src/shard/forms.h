/*
 * forms.h
 *		The aggregates that return the partial of an exact aggregate, for a shard to run.
 *
 * Each transition function has two, which give the same bytes.  The partial form
 * is the exact aggregate with serializing as its last step.  The carrier is much
 * slower, but its state is a bytea, and Citus ships no state of type internal.
 *
 * Each function here returns InvalidOid if there is no such aggregate.
 */
#ifndef TREDUCE_FORMS_H
#define TREDUCE_FORMS_H

#include "nodes/pg_list.h"

extern Oid partial_form_of(Oid transition_function);
extern Oid carrier_of(Oid transition_function, const List *argument_types);

/* The aggregate need not be a carrier. */
extern Oid partial_form_of_carrier(Oid aggregate, const List *argument_types);

#endif
