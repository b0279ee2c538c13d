/*
 * compile.c
 *		Builds the program of a block scan, deciding what may run on the batch.
 *
 * program.c explains what those decisions must preserve.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "scan/program.h"

static Step *
add_step(Program *program, List **list, Step *step)
{
	if (list != NULL)
		*list = lappend(*list, step);
	program->steps = lappend(program->steps, step);
	return step;
}

/* A comparison may run ahead of earlier conditions only if those have no effects. */
static bool
compile_where(Program *program)
{
	PlanState *parent = &program->scan->ss.ps;
	bool has_effects = false;
	ListCell *cell;

	foreach (cell, parent->plan->qual)
	{
		Step *step =
			step_for_condition(lfirst(cell), has_effects ? NULL : program->where_columns, parent);

		has_effects |= add_step(program, &program->where, step)->can_fail;
	}
	return has_effects;
}

/* Vectors would hold a real as a float8, but a key must come out as it went in. */
static void
compile_values(Program *program, List *keys, List *calls, List *nvalues)
{
	PlanState *parent = &program->scan->ss.ps;
	ColumnSet *columns = program->value_columns;
	ListCell *cell;

	foreach (cell, keys)
	{
		bool is_real = getBaseType(exprType(lfirst(cell))) == FLOAT4OID;

		add_step(program, &program->keys,
				 step_for_value(lfirst(cell), is_real ? NULL : columns, parent));
	}

	foreach (cell, calls)
	{
		Aggref *call = lfirst_node(Aggref, cell);
		CallInputs *inputs = palloc0(sizeof(CallInputs));
		List *conditions = make_ands_implicit(call->aggfilter);
		bool all_supported = true;
		ListCell *condition;

		foreach (condition, conditions)
			all_supported &= filter_supports(lfirst(condition));
		foreach (condition, conditions)
			add_step(program, &inputs->conditions,
					 step_for_condition(lfirst(condition), all_supported ? columns : NULL, parent));

		inputs->nvalues = list_nth_int(nvalues, foreach_current_index(cell));
		for (int i = 0; i < inputs->nvalues; i++)
			inputs->values[i] = add_step(
				program, NULL,
				step_for_value(list_nth_node(TargetEntry, call->args, i)->expr, columns, parent));
		program->calls = lappend(program->calls, inputs);
	}
}

/* Leaves the steps to the executor, and returns an empty set in place of their columns. */
static ColumnSet *
drop_batch_forms(List *steps, TupleDesc descriptor)
{
	ListCell *cell;

	foreach (cell, steps)
		step_drop_batch_form(lfirst(cell));
	return column_set_create(descriptor);
}

Program *
program_create(SeqScanState *scan, List *keys, List *calls, List *nvalues)
{
	Program *program = palloc0(sizeof(Program));
	TupleDesc descriptor = RelationGetDescr(scan->ss.ss_currentRelation);
	bool where_has_effects;
	bool rest_can_fail = false;
	bool needs_executor = false;
	List *rest;
	ListCell *cell;

	program->scan = scan;
	program->context = scan->ss.ps.ps_ExprContext;
	program->context->ecxt_scantuple = scan->ss.ss_ScanTupleSlot;
	program->key_memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg keys", ALLOCSET_DEFAULT_SIZES);
	program->where_columns = column_set_create(descriptor);
	program->value_columns = column_set_create(descriptor);

	/* The scan's own form of its conditions is never run, and nor are its subplans. */
	scan->ss.ps.subPlan = NIL;
	where_has_effects = compile_where(program);
	compile_values(program, keys, calls, nvalues);
	rest = list_copy_tail(program->steps, list_length(program->where));

	foreach (cell, program->steps)
	{
		const Step *step = lfirst(cell);

		needs_executor |= !step_has_batch_form(step);
		if (foreach_current_index(cell) >= list_length(program->where))
			rest_can_fail |= step->can_fail || step->scalars != NIL || !step_has_batch_form(step);
	}

	/* If WHERE and the rest can both fail, only taking turns finds the earlier error. */
	program->interleaved = where_has_effects && rest_can_fail;

	/* The executor walks each row once; where it must anyway, long walks of ours only add to that.
	 */
	if (needs_executor && column_set_is_deep(program->where_columns))
		program->where_columns = drop_batch_forms(program->where, descriptor);
	if (needs_executor && column_set_is_deep(program->value_columns))
		program->interleaved = true;

	if (program->interleaved)
		program->value_columns = drop_batch_forms(rest, descriptor);
	return program;
}
