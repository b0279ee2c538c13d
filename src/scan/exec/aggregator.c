/*
 * aggregator.c
 *		Advances aggregates over the selected rows of a batch.
 *
 * A vector's column holds each value just as the core takes it: a float as a
 * double, and anything else as a 64-bit integer.
 */
#include "postgres.h"

#include "aggregate/carrier.h"
#include "core/kind/sums.h"
#include "scan/exec/aggregator.h"

static NullableDatum
exact_partial(const Aggregator *aggregator, const State *state)
{
	return (NullableDatum){state_serialize(aggregator->kind, state), false};
}

bool
aggregator_describe(const Aggref *call, Aggregator *aggregator)
{
	Oid function = exact_transition_function(call->aggfnoid);
	const Transition *transition = OidIsValid(function) ? transition_of_function(function) : NULL;

	if (transition == NULL)
		return describe_companion(call, aggregator);
	*aggregator = (Aggregator){
		.kind = transition->kind,
		.is_exact = true,
		.takes_floats = domain_of(transition->type) == DOMAIN_FLOAT,
		.nvalues = transition->nvalues,
		.has_parameter = transition->parameter != PARAMETER_NONE,
		.partial = exact_partial,
	};

	if (aggregator->has_parameter)
	{
		const Const *constant = (Const *) llast_node(TargetEntry, call->args)->expr;
		NullableDatum argument;

		/* The row path checks a parameter on each row, and raises the errors. */
		if (!IsA(constant, Const))
			return false;
		argument = (NullableDatum){constant->constvalue, constant->constisnull};
		if (!parameter_is_valid(transition->parameter, argument))
			return false;
		aggregator->parameter = parameter_read(transition->parameter, argument);
	}

	/* Points and decimals are not plain words, and cost more than the executor does anyway. */
	return domain_of(transition->type) != DOMAIN_OTHER && !takes_decimals(transition);
}

static inline State *
state_in(const Aggregator *aggregator, char *states)
{
	State *state = (State *) (states + aggregator->offset);

	if (aggregator->has_parameter && aggregator->kind != NULL && state->count == 0)
		check_status(aggregator->kind->set_parameter(state, aggregator->parameter));
	return state;
}

/* Lists the positions of the rows that count; false, having listed nothing, if all do. */
static bool
find_counted_rows(const CallInputs *inputs, const uint16 *rows, int count, Selection *positions)
{
	static const bool no_nulls[BATCH_ROWS];
	const bool *nulls[MAX_INPUTS] = {no_nulls, no_nulls};
	bool filtered = inputs->conditions != NIL;
	bool any_nulls = false;
	int kept = 0;

	for (int i = 0; i < inputs->nvalues; i++)
	{
		nulls[i] = inputs->values[i]->column->isnull;
		any_nulls |= inputs->values[i]->column->has_nulls;
	}
	if (!filtered && !any_nulls)
		return false;

	for (int i = 0; i < count; i++)
	{
		positions->rows[kept] = (uint16) i;
		kept += (!filtered || inputs->accepted[rows[i]]) & !(nulls[0][rows[i]] | nulls[1][rows[i]]);
	}
	positions->count = kept;
	return true;
}

static inline void
add_row(const Aggregator *aggregator, State *state, const Datum *first, const Datum *second,
		int row, const Allocator *allocator)
{
	Input inputs[MAX_INPUTS] = {{.integer = DatumGetInt64(first[row])},
								{.integer = DatumGetInt64(second[row])}};

	check_status(aggregator->kind->add(state, inputs, allocator));
}

static inline const Datum *
values_of(const Aggregator *aggregator, int index)
{
	return aggregator->inputs->values[Min(index, aggregator->nvalues - 1)]->column->values;
}

static void
add_floats(const Aggregator *aggregator, State *state, const uint16 *rows, int count,
		   const Allocator *allocator)
{
	double gathered[MAX_INPUTS][BATCH_ROWS];
	const double *columns[MAX_INPUTS];
	bool contiguous = rows[count - 1] - rows[0] == count - 1;

	for (int i = 0; i < aggregator->nvalues; i++)
	{
		const double *values = (const double *) values_of(aggregator, i);

		for (int j = 0; !contiguous && j < count; j++)
			gathered[i][j] = values[rows[j]];
		columns[i] = contiguous ? values + rows[0] : gathered[i];
	}
	check_status(
		state_add_columns(aggregator->kind, state, columns, aggregator->nvalues, count, allocator));
}

void
aggregator_add_run(const Aggregator *aggregator, char *states, const uint16 *rows, int count,
				   const Allocator *allocator)
{
	State *state = state_in(aggregator, states);
	Selection counted;

	if (find_counted_rows(aggregator->inputs, rows, count, &counted))
	{
		for (int i = 0; i < counted.count; i++)
			counted.rows[i] = rows[counted.rows[i]];
		rows = counted.rows;
		count = counted.count;
	}

	if (aggregator->kind == NULL || count == 0)
		state->count += count;
	else if (aggregator->takes_floats)
		add_floats(aggregator, state, rows, count, allocator);
	else
		for (int i = 0; i < count; i++)
			add_row(aggregator, state, values_of(aggregator, 0), values_of(aggregator, 1), rows[i],
					allocator);
}

void
aggregator_add_scattered(const Aggregator *aggregator, char *const *states, const uint16 *rows,
						 int count, const Allocator *allocator)
{
	const Datum *first = aggregator->kind != NULL ? values_of(aggregator, 0) : NULL;
	const Datum *second = aggregator->kind != NULL ? values_of(aggregator, 1) : NULL;
	bool is_sum = aggregator->kind == &sum_kind;
	Selection counted = {0};

	if (!find_counted_rows(aggregator->inputs, rows, count, &counted))
		select_all(&counted, count);

	for (int i = 0; i < counted.count; i++)
	{
		State *state = state_in(aggregator, states[counted.rows[i]]);
		int row = rows[counted.rows[i]];

		if (first == NULL || second == NULL)
			state->count++;
		else if (!is_sum || !sum_try_add(state, DatumGetFloat8(first[row])))
			add_row(aggregator, state, first, second, row, allocator);
	}
}
