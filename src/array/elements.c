/*
 * elements.c
 *		Feeds the elements of an array, of any supported type, to states.
 */
#include "postgres.h"

#include "access/tupmacs.h"
#include "miscadmin.h"

#include "array/elements.h"
#include "core/kernel/kernel.h"

/* None of these types has padding between its elements. */
static pg_attribute_always_inline int
element_size(Oid type)
{
	switch (type)
	{
		case BOOLOID:
			return sizeof(bool);
		case INT2OID:
			return sizeof(int16);
		case INT4OID:
		case FLOAT4OID:
			return sizeof(int32);
		case POINTOID:
			return sizeof(Point);
		default:
			return sizeof(int64);
	}
}

static inline bool
is_present(const Elements *elements, int index)
{
	return element_is_present(elements->present, index);
}

static pg_attribute_always_inline void
read_element(const Elements *elements, int index, Input *input)
{
	Oid type = elements->type;
	int size = element_size(type);

	read_input(fetch_att(elements->data + (Size) index * size, type != POINTOID, size), type,
			   input);
}

Elements
elements_of(const ArrayType *array)
{
	Elements elements = {ARR_ELEMTYPE(array), ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array)),
						 ARR_DATA_PTR(array), ARR_NULLBITMAP(array)};
	Size size = element_size(elements.type);
	const char *packed = elements.data;
	char *spread;

	if (elements.present == NULL)
		return elements;
	elements.data = spread =
		palloc_extended(elements.count * size, MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);
	for (int i = 0; i < elements.count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		if (is_present(&elements, i))
		{
			memcpy(spread + i * size, packed, size);
			packed += size;
		}
	}
	return elements;
}

/* At most a block.  The kernel reads float8 elements in place, unless NULLs are among them. */
static void
add_floats(const StateKind *kind, State *state, const Elements *arrays, int narrays, int first,
		   int count, const Allocator *allocator)
{
	const Elements *last = &arrays[narrays - 1];
	bool complete = arrays->present == NULL && last->present == NULL;
	double gathered[MAX_INPUTS][BLOCK_CAPACITY];
	const double *columns[MAX_INPUTS];
	int kept = count;

	Assert(count <= BLOCK_CAPACITY && first + count <= arrays->count &&
		   last->count == arrays->count);
	for (int input = 0; input < narrays; input++)
	{
		const double *doubles = (const double *) arrays[input].data;
		const float *reals = (const float *) arrays[input].data;
		bool is_real = arrays[input].type == FLOAT4OID;

		columns[input] = gathered[input];
		if (complete && !is_real)
			columns[input] = doubles + first;
		else if (complete)
			for (int i = 0; i < count; i++)
				gathered[input][i] = widen_real(reals[first + i]);
		else
		{
			kept = 0;
			for (int i = first; i < first + count; i++)
				if (is_present(arrays, i) && is_present(last, i))
					gathered[input][kept++] = is_real ? widen_real(reals[i]) : doubles[i];
		}
	}
	check_status(state_add_columns(kind, state, columns, narrays, kept, allocator));
}

/* With a step of 0, every element goes to the same state. */
static pg_attribute_always_inline void
add_each(const StateKind *kind, char *states, Size step, const Elements *elements, int first,
		 int count, const Allocator *allocator)
{
	for (int i = 0; i < count; i++)
	{
		State *state = (State *) (states + i * step);
		Input row[MAX_INPUTS];

		if (!is_present(elements, first + i))
			continue;
		read_element(elements, first + i, row);
		CHECK_FOR_INTERRUPTS();
		check_status(kind->add(state, row, allocator));
	}
}

void
add_run(const StateKind *kind, State *state, const Elements *arrays, int narrays, int first,
		int count, const Allocator *allocator)
{
	if (arrays->type != FLOAT8OID && arrays->type != FLOAT4OID)
	{
		add_each(kind, (char *) state, 0, arrays, first, count, allocator);
		return;
	}
	for (int done = 0; done < count; done += BLOCK_CAPACITY)
	{
		CHECK_FOR_INTERRUPTS();
		add_floats(kind, state, arrays, narrays, first + done, Min(count - done, BLOCK_CAPACITY),
				   allocator);
	}
}

void
add_across(const StateKind *kind, char *states, const Elements *elements, int first, int count,
		   const Allocator *allocator)
{
	/* The compiler can keep a local copy in registers, since no store to a state can change it. */
	Elements local = *elements;

	Assert(first + count <= local.count);

	/* Adding to a sum takes so little time that one check is enough for a whole array. */
	CHECK_FOR_INTERRUPTS();
	if (kind != &sum_kind)
		add_each(kind, states, kind->size, &local, first, count, allocator);
	else if (local.type == FLOAT4OID)
		check_status(
			sums_add_across(states, local.data, true, local.present, first, count, allocator));
	else
		check_status(
			sums_add_across(states, local.data, false, local.present, first, count, allocator));
}

bool
remove_across(const StateKind *kind, char *states, const Elements *elements,
			  const Allocator *allocator)
{
	for (int i = 0; i < elements->count; i++)
	{
		Input row[MAX_INPUTS];

		CHECK_FOR_INTERRUPTS();
		if (!is_present(elements, i))
			continue;
		read_element(elements, i, row);
		if (!kind->remove(state_at(kind, states, i), row, allocator))
			return false;
	}
	return true;
}
