/*
 * walk.c
 *		Reduces an array along any set of its axes.
 *
 * Neighbouring axes that are both reduced, or both kept, act as one.  If the
 * last is reduced, each of its runs goes to one state, through the kernel.  If
 * it is kept, each run goes across a tile of states.  Either way the inner
 * loop reads memory in order, and only one tile of states exists at a time.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "array/elements.h"
#include "array/walk.h"

/* States in a tile: few enough to stay in the cache */
#define TILE_SLOTS 4096

/* Counts through the positions on some of the axes, the last one fastest. */
typedef struct Odometer
{
	int naxes;
	int lengths[MAXDIM];
	int strides[MAXDIM];
	int digits[MAXDIM];
	int offset; /* of the current position, in elements */
} Odometer;

typedef struct Walk
{
	const Reduction *reduction;
	const Statistic *reducer;
	Elements elements;
	Odometer kept; /* these two leave out the last run of axes */
	Odometer reduced;
	int run; /* its length */
	bool run_is_reduced;
	char *states;
	MemoryContext growth; /* of the states of one tile */
} Walk;

/* Axes are added from the last to the first. */
static void
odometer_add_axis(Odometer *odometer, int length, int stride)
{
	Assert(odometer->naxes < MAXDIM);
	odometer->lengths[odometer->naxes] = length;
	odometer->strides[odometer->naxes++] = stride;
}

/* False, and back at the start, after the last position */
static inline bool
odometer_advance(Odometer *odometer)
{
	for (int axis = 0; axis < odometer->naxes; axis++)
	{
		if (++odometer->digits[axis] < odometer->lengths[axis])
		{
			odometer->offset += odometer->strides[axis];
			return true;
		}
		odometer->offset -= (odometer->lengths[axis] - 1) * odometer->strides[axis];
		odometer->digits[axis] = 0;
	}
	return false;
}

/* An axis of length one is the same whether it is reduced or not. */
static void
plan_walk(Walk *walk, const Shape *shape, const bool *reduced)
{
	int axis = shape->rank - 1;
	int stride;

	while (axis > 0 && shape->lengths[axis] == 1)
		axis--;
	walk->run_is_reduced = reduced[axis];
	walk->run = 1;
	for (; axis >= 0 && (reduced[axis] == walk->run_is_reduced || shape->lengths[axis] == 1);
		 axis--)
		walk->run *= shape->lengths[axis];

	for (stride = walk->run; axis >= 0; axis--)
	{
		odometer_add_axis(reduced[axis] ? &walk->reduced : &walk->kept, shape->lengths[axis],
						  stride);
		stride *= shape->lengths[axis];
	}
}

/* Reduces nslots consecutive slots, whose first elements start at first. */
static void
reduce_tile(Walk *walk, int first, int nslots, ArrayResult *result)
{
	const StateKind *kind = walk->reducer->kind;
	Allocator allocator = context_allocator(walk->growth);
	Oid type = walk->elements.type;
	Input initial[MAX_INPUTS];

	Assert(nslots <= TILE_SLOTS);
	MemoryContextReset(walk->growth);
	memset(walk->states, 0, nslots * kind->size);
	if (!walk->reduction->initial.isnull)
	{
		read_input(walk->reduction->initial.value, type, initial);
		for (int slot = 0; slot < nslots; slot++)
			check_status(kind->add(state_at(kind, walk->states, slot), initial, &allocator));
	}

	do
	{
		if (walk->run_is_reduced)
			add_run(kind, (State *) walk->states, &walk->elements, 1, first + walk->reduced.offset,
					walk->run, &allocator);
		else
			add_across(kind, walk->states, &walk->elements, first + walk->reduced.offset, nslots,
					   &allocator);
	} while (odometer_advance(&walk->reduced));

	for (int slot = 0; slot < nslots; slot++)
	{
		const State *state = state_at(kind, walk->states, slot);

		CHECK_FOR_INTERRUPTS();
		result_append(result, state->count > 0 ? finish_as(kind, state, walk->reducer, type)
											   : identity_of(walk->reduction->op, type));
	}
}

void
reduce_array(const Reduction *reduction, ArrayResult *result)
{
	Shape shape = shape_of(reduction->array);
	Walk walk = {.reduction = reduction,
				 .reducer = reducer_require(reduction->op, ARR_ELEMTYPE(reduction->array))};
	int width;

	walk.elements = elements_of(reduction->array);
	plan_walk(&walk, &shape, reduction->reduced);
	width = walk.run_is_reduced ? 1 : walk.run;
	walk.states = palloc(Min(width, TILE_SLOTS) * walk.reducer->kind->size);
	walk.growth =
		AllocSetContextCreate(CurrentMemoryContext, "array reduction", ALLOCSET_DEFAULT_SIZES);

	do
	{
		for (int slot = 0; slot < width; slot += TILE_SLOTS)
			reduce_tile(&walk, walk.kept.offset + slot, Min(width - slot, TILE_SLOTS), result);
	} while (odometer_advance(&walk.kept));
	MemoryContextDelete(walk.growth);
}
