/*
 * calls.c
 *		Which aggregate calls the block scan can run, and with which aggregator.
 */
#include "postgres.h"

#include "scan/aggregator/by_function.h"
#include "scan/aggregator/by_kind.h"
#include "scan/aggregator/calls.h"
#include "scan/aggregator/companions.h"
#include "type/merge.h"

bool
describe_call(const Aggref *call, Aggregator *aggregator)
{
	AggregateDescription aggregate = describe_aggregate(call->aggfnoid);
	const Transition *transition = aggregate.scalar;

	if (aggregate.is_boxed && merges_stored_states(aggregate.transition))
	{
		*aggregator = (Aggregator){.methods = &internal_methods,
								   .state_size = sizeof(DatumState),
								   .nvalues = 1,
								   .is_exact = true};
		return true;
	}
	if (transition == NULL)
		return describe_companion(call, aggregate.accumulation, aggregator);

	/* Points and decimals are not plain words, and cost more than the executor does anyway. */
	if (representation_of(transition->type) == AS_DATUM || transition->kind->input == INPUT_DECIMAL)
		return false;
	*aggregator = (Aggregator){
		.methods = methods_for_kind(transition->kind),
		.state_size = transition->kind->size,
		.nvalues = transition->nvalues,
		.is_exact = true,
		.kind = transition->kind,
		.has_parameter = transition->parameter != PARAMETER_NONE,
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
	return true;
}
