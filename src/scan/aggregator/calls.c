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

/* Only a valid constant will do.  Any other is left to the row path, which raises the errors. */
static bool
take_parameter(Parameter parameter, const Expr *expr, Aggregator *aggregator)
{
	const Const *constant = (const Const *) expr;
	NullableDatum *argument;
	Fractions *fractions;

	if (!IsA(constant, Const))
		return false;
	argument = palloc(sizeof(NullableDatum));
	*argument = (NullableDatum){constant->constvalue, constant->constisnull};
	if (!parameter_is_valid(parameter, *argument))
		return false;
	if (!parameter_has_fractions(parameter))
	{
		aggregator->has_parameter = true;
		aggregator->parameter = parameter_read(parameter, *argument);
		return true;
	}
	aggregator->fractions = fractions = palloc(sizeof(Fractions));
	*fractions = fractions_read(parameter, argument);
	return true;
}

bool
describe_call(const Aggref *call, Aggregator *aggregator)
{
	AggregateDescription aggregate = describe_aggregate(call->aggfnoid);
	const Transition *transition = aggregate.scalar;

	if (!aggregate.is_boxed)
		return describe_companion(call, aggregate, aggregator);

	/* Stored states, arrays and points have no loops of their own.  Only a fit has two values. */
	if (transition == NULL || transition->type == POINTOID)
	{
		*aggregator = (Aggregator){.methods = &internal_methods,
								   .state_size = sizeof(DatumState),
								   .nvalues = list_length(call->args)};
		return aggregator->nvalues == 1 ||
			   equal(call->aggargtypes, list_make2_oid(FLOAT8OID, FLOAT8ARRAYOID));
	}

	if (transition->kind == &numeric_extremes_kind)
		*aggregator = exact_decimal_extremes();
	else
		*aggregator = (Aggregator){.methods = methods_for_kind(transition->kind),
								   .state_size = transition->kind->size,
								   .nvalues = transition->nvalues,
								   .kind = transition->kind};

	return transition->parameter == PARAMETER_NONE ||
		   take_parameter(transition->parameter, llast_node(TargetEntry, call->args)->expr,
						  aggregator);
}
