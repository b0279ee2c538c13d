/*
 * elementwise.c
 *		The kind of state that keeps another state for each element of an array.
 *
 * core/kind/array_state.c does the same for sums of floats, and shares element_states.h with this
 * file.  It cannot serve here, even for those sums.  The core cannot check for interrupts, so that
 * kind stops at MAX_STATE_ELEMENTS, while these aggregates take as many elements as fit in one
 * allocation.  Their partials also carry the op and the type, which choose the elements' kind.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "array/elements.h"
#include "array/elementwise.h"

static Status
elementwise_set_op(State *state, double op)
{
	Elementwise *all = (Elementwise *) state;

	if (all->has_op && all->op != (ArrayOp) op)
		keyword_differs(&op_keyword);
	all->has_op = true;
	all->op = (ArrayOp) op;
	return STATUS_SUCCESS;
}

/* Makes the slots for the first array, and holds each later one to its type and shape. */
static void
admit(Elementwise *all, Oid type, const Shape *shape, const Allocator *allocator)
{
	Size slot_size;
	Size size;

	Assert(all->has_op);
	if (all->slots != NULL)
	{
		if (type != all->type)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("cannot mix elements of type %s with elements of type %s",
						   format_type_be(all->type), format_type_be(type)));
		require_same_shape(&all->shape, shape);
		return;
	}

	all->reducer = reducer_require(all->op, type);
	slot_size = all->reducer->kind->size;
	size = shape_size(shape) * slot_size;
	if (!AllocSizeIsValid(size))
		ereport(
			ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			errmsg("array of shape %s is too large to aggregate element by element",
				   lengths_to_text(shape->lengths, shape->rank)),
			errdetail("The limit for this op and type is %zu elements.", MaxAllocSize / slot_size));
	all->type = type;
	all->shape = *shape;
	all->slots = allocate_zeroed(allocator, size);
}

static Status
elementwise_add(State *state, const Input *row, const Allocator *allocator)
{
	Elementwise *all = (Elementwise *) state;
	const ArrayType *array = row[0].pointer;
	Shape shape = shape_of(array);
	Elements elements;

	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	admit(all, ARR_ELEMTYPE(array), &shape, allocator);
	elements = elements_of(array);
	add_across(all->reducer->kind, all->slots, &elements, 0, elements.count, allocator);
	return STATUS_SUCCESS;
}

/* Once the last array is removed any shape may follow, so we ask for a fresh state instead. */
static bool
elementwise_remove(State *state, const Input *row, const Allocator *allocator)
{
	Elementwise *all = (Elementwise *) state;
	Shape shape = shape_of(row[0].pointer);
	Elements elements;

	if (state->count <= 1 || all->reducer->kind->remove == NULL ||
		!shapes_are_equal(&all->shape, &shape))
		return false;
	state->count--;
	elements = elements_of(row[0].pointer);
	return remove_across(all->reducer->kind, all->slots, &elements, allocator);
}

static Status
elementwise_merge(const StateKind *kind, State *state, const State *other_state,
				  const Allocator *allocator)
{
	Elementwise *all = (Elementwise *) state;
	const Elementwise *other = (const Elementwise *) other_state;
	int nslots = shape_size(&other->shape);

	if (other->has_op)
		kind->set_parameter(state, other->op);
	if (other->slots == NULL)
		return STATUS_SUCCESS;

	admit(all, other->type, &other->shape, allocator);
	kind = all->reducer->kind;
	for (int i = 0; i < nslots; i++)
	{
		CHECK_FOR_INTERRUPTS();
		check_status(state_merge(kind, state_at(kind, all->slots, i),
								 state_at(kind, other->slots, i), allocator));
	}
	return STATUS_SUCCESS;
}

static void
elementwise_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const Elementwise *all = (const Elementwise *) state;
	int nslots = shape_size(&all->shape);

	write_unsigned(writer, all->op);
	if (state->count == 0)
		return;
	write_unsigned(writer, all->type);
	write_shape(writer, &all->shape);

	kind = all->reducer->kind;
	for (int i = 0; i < nslots; i++)
	{
		CHECK_FOR_INTERRUPTS();
		state_encode_untagged(kind, state_at(kind, all->slots, i), writer);
	}
}

static void
elementwise_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	Elementwise *all = (Elementwise *) state;
	uint64 op = read_unsigned(reader);
	uint64 type;
	Shape shape;
	int nslots;

	if (!reader_require(reader, op < OP_COUNT, "The op is unknown."))
		return;
	kind->set_parameter(state, (double) op);
	if (state->count == 0)
		return;

	type = read_unsigned(reader);
	shape = read_shape(reader, MaxArraySize);
	if (!reader_require(reader, type <= OID_MAX && reducer_find(all->op, (Oid) type) != NULL,
						"The op does not apply to the type."))
		return;
	admit(all, (Oid) type, &shape, allocator);

	kind = all->reducer->kind;
	nslots = shape_size(&shape);
	for (int i = 0; i < nslots && reader->problem == NULL; i++)
	{
		CHECK_FOR_INTERRUPTS();
		state_decode_untagged(kind, state_at(kind, all->slots, i), reader, allocator);
	}
}

const StateKind elementwise_kind = {
	.name = "element-wise",
	.tag = TAG_ELEMENTWISE,
	.size = sizeof(Elementwise),
	.ninputs = 1,
	.input = INPUT_POINTER,
	.set_parameter = elementwise_set_op,
	.add = elementwise_add,
	.remove = elementwise_remove,
	.merge = elementwise_merge,
	.encode = elementwise_encode,
	.decode = elementwise_decode,
};
