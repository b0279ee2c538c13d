/*
 * assembly.c
 *		Puts together the stages of an ExactBlockAgg node, by its blueprint.
 *
 *		scans  ->  join, filter  ->  join, filter  ->  ...  ->  grouping
 */
#include "postgres.h"

#include "executor/executor.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/tlist.h"
#include "utils/lsyscache.h"

#include "aggregate/idle_agg.h"
#include "scan/aggregator/calls.h"
#include "scan/aggregator/finisher.h"
#include "scan/exec/assembly.h"
#include "scan/stage/filter.h"
#include "scan/stage/join.h"
#include "scan/stage/scans.h"
#include "session/rights.h"

/* Calls with the same transition share one state. */
static Aggregator *
aggregator_for(BlockScanState *state, GroupingParts *parts, Aggref *call)
{
	Aggregator *aggregator;
	ListCell *cell;

	foreach (cell, parts->calls)
		if (lfirst_node(Aggref, cell)->aggtransno == call->aggtransno)
			return list_nth(parts->aggregators, foreach_current_index(cell));

	aggregator = palloc(sizeof(Aggregator));
	if (!describe_call(call, aggregator))
		elog(ERROR, "unexpected aggregate %u in a block scan", call->aggfnoid);
	if (aggregator->methods->begin != NULL)
		aggregator->methods->begin(aggregator, call, state->base.ss.ps.state, &state->idle_agg);
	parts->calls = lappend(parts->calls, call);
	parts->aggregators = lappend(parts->aggregators, aggregator);
	return aggregator;
}

static void
sort_outputs(BlockScanState *state, GroupingParts *parts)
{
	const Blueprint *blueprint = &state->blueprint;
	ListCell *cell;

	state->outputs = palloc0(list_length(blueprint->outputs) * sizeof(NodeOutput));
	foreach (cell, blueprint->operators)
		if (OidIsValid(lfirst_oid(cell)))
		{
			state->outputs[foreach_current_index(cell)].value = list_length(parts->values);
			parts->values =
				lappend(parts->values, list_nth(blueprint->outputs, foreach_current_index(cell)));
			require_execute(get_opcode(lfirst_oid(cell)), OBJECT_FUNCTION);
			parts->operators = lappend_oid(parts->operators, lfirst_oid(cell));
		}
	foreach (cell, blueprint->outputs)
	{
		NodeOutput *output = &state->outputs[foreach_current_index(cell)];

		if (IsA(lfirst(cell), Aggref))
		{
			output->aggregator = aggregator_for(state, parts, lfirst(cell));
			if (blueprint->finishes)
				output->finisher = finisher_create(lfirst(cell));
		}
		else if (!OidIsValid(list_nth_oid(blueprint->operators, foreach_current_index(cell))))
		{
			output->value = list_length(parts->values);
			parts->values = lappend(parts->values, lfirst(cell));
		}
	}
}

/* Preparing an expression checks the right to call its functions, as is due before any row. */
static void
check_rights(List *exprs)
{
	ListCell *cell;

	foreach (cell, exprs)
	{
		Aggref *call = lfirst(cell);

		if (IsA(call, Aggref))
			check_rights(list_concat(get_tlist_exprs(call->args, false),
									 make_ands_implicit(call->aggfilter)));
		else if (!IsA(call, Var))
			ExecInitExpr(lfirst(cell), NULL);
	}
}

static ColumnType *
input_types(const Blueprint *blueprint)
{
	ColumnType *types = palloc((list_length(blueprint->inputs) + 1) * sizeof(ColumnType));
	ListCell *cell;

	types[SUMMARY_COLUMN] = (ColumnType){BYTEAOID, -1, false};
	foreach (cell, blueprint->inputs)
		types[foreach_current_index(cell) + 1] = column_type(exprType(lfirst(cell)));
	return types;
}

/* The columns that are read by the joins from this position on, or after them */
static Bitmapset *
wanted_columns(const Blueprint *blueprint, int first_join)
{
	Bitmapset *columns =
		columns_of(list_concat(join_expressions(blueprint, first_join), blueprint->outputs));

	return blueprint->summary_indexes != NIL ? bms_add_member(columns, SUMMARY_COLUMN) : columns;
}

static Source *
add_joins(BlockScanState *state, Source *source, const ColumnType *types)
{
	ListCell *cell;

	foreach (cell, state->blueprint.joins)
	{
		const JoinBlueprint *join = lfirst(cell);
		int position = foreach_current_index(cell);
		JoinParts parts = {.input = source,
						   .plan = list_nth(state->base.custom_ps, position),
						   .equalities = join->equalities,
						   .types = types,
						   .wanted = wanted_columns(&state->blueprint, position),
						   .evaluation = state->evaluation,
						   .counts = &state->counts};

		source = filter_stage(join_stage(parts, join->type, join->conditions), join->filter,
							  state->evaluation);
	}
	return source;
}

void
assemble_stages(BlockScanState *state)
{
	const Blueprint *blueprint = &state->blueprint;
	EState *estate = state->base.ss.ps.state;
	GroupingParts parts = {.types = input_types(blueprint),
						   .has_summaries = blueprint->summary_indexes != NIL,
						   .is_sorted = blueprint->is_sorted,
						   .expected_rows = blueprint->expected_rows,
						   .growth = blueprint->growth,
						   .evaluation = evaluation_create(estate),
						   .counts = &state->counts};

	check_rights(list_concat(join_expressions(blueprint, 0), blueprint->outputs));
	sort_outputs(state, &parts);
	state->evaluation = parts.evaluation;
	state->scans =
		scans_source(outerPlanState(state), wanted_columns(blueprint, 0), state->evaluation);
	if (parts.has_summaries)
	{
		state->request = (RangeRequest){
			list_concat(list_concat(join_expressions(blueprint, 0), parts.values), parts.calls),
			state->evaluation->user, CreateExprContext(estate), &state->counts};
		scans_use_summaries(state->scans, &state->request, blueprint->summarized_tables,
							blueprint->summary_indexes);
	}

	parts.input = add_joins(state, state->scans, parts.types);
	parts.other_memory = state->idle_agg != NULL ? idle_agg_memory(state->idle_agg) : NULL;
	state->grouping = grouping_create(&parts);
}
