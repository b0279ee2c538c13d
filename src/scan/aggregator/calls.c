/*
 * calls.c
 *		Which aggregate calls the block scan can run, and with which aggregator.
 */
#include "postgres.h"

#include "scan/aggregator/by_function.h"
#include "scan/aggregator/by_kind.h"
#include "scan/aggregator/calls.h"
#include "scan/aggregator/companions.h"
#include "scan/aggregator/decimal_extremes.h"

bool
describe_call(const Aggref *call, Aggregator *aggregator)
{
	AggregateDescription aggregate = describe_aggregate(call->aggfnoid);
	const Transition *transition = aggregate.scalar;

	if (!aggregate.is_boxed)
		return describe_companion(call, aggregate, aggregator);

	/* Stored states, arrays and points have no loops of their own. */
	if (transition == NULL || transition->type == POINTOID)
	{
		*aggregator = (Aggregator){
			.methods = &internal_methods, .state_size = sizeof(DatumState), .nvalues = 1};
		return list_length(call->args) == 1;
	}

	if (transition->kind == &numeric_extremes_kind)
		*aggregator = exact_decimal_extremes();
	else
		*aggregator = (Aggregator){.methods = methods_for_kind(transition->kind),
								   .state_size = transition->kind->size,
								   .nvalues = transition->nvalues,
								   .kind = transition->kind};

	aggregator->has_parameter = transition->parameter != PARAMETER_NONE;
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
