/*
 * element_states.h
 *		States of one kind that lie side by side, one for each element of an array.
 *
 * The stored array state, the element-wise aggregates and the reductions along axes all keep such
 * states.  They share this layout, and the one loop that adds floats to sums.
 */
#ifndef TREDUCE_ELEMENT_STATES_H
#define TREDUCE_ELEMENT_STATES_H

#include "core/kind/sums.h"
#include "core/number/float_mode.h"

static inline State *
state_at(const StateKind *kind, char *states, int index)
{
	return (State *) (states + (size_t) index * kind->size);
}

/* The same for sum_kind, with a size that the compiler knows */
static inline State *
sum_state_at(char *states, int index)
{
	return (State *) (states + (size_t) index * SUMS_SIZE(1));
}

/* The bitmap has a bit for each element, lowest first, as PostgreSQL's does.  NULL means all. */
static inline bool
element_is_present(const uint8_t *present, int index)
{
	return present == NULL || (present[index >> 3] & 1 << (index & 7)) != 0;
}

/*
 * Adds count consecutive elements to as many consecutive sum states, one to each.  The values are
 * reals or doubles, with one for each element, present or not.  Callers pass a constant for
 * are_reals, so that each type gets a loop of its own.
 */
static ALWAYS_INLINE Status
sums_add_across(char *states, const void *values, bool are_reals, const uint8_t *present, int first,
				int count, const Allocator *allocator)
{
	for (int i = 0; i < count; i++)
	{
		State *state = sum_state_at(states, i);
		double value;
		Status status;

		if (!element_is_present(present, first + i))
			continue;
		value = are_reals ? widen_real(((const float *) values)[first + i])
						  : ((const double *) values)[first + i];
		if (sum_try_add(state, value))
			continue;
		status = sum_kind.add(state, &(Input){.real = value}, allocator);
		if (status != STATUS_SUCCESS)
			return status;
	}
	return STATUS_SUCCESS;
}

#endif
