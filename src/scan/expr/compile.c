/*
 * compile.c
 *		Builds the program of a block scan, deciding what may run on the batch.
 *
 * program.c explains what those decisions must preserve.  The keys and the
 * calls are compiled once.  WHERE is each leaf's own, and only that of the
 * current leaf has batch forms, which are large.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "scan/expr/program.h"

/* Refers to the child's output.  The attribute number that the query had stays in varattnosyn. */
static Node *
refer_to_inputs(Node *node, const List *inputs)
{
	ListCell *cell;

	if (node == NULL || !IsA(node, Var))
		return expression_tree_mutator(node, refer_to_inputs, (void *) inputs);
	foreach (cell, inputs)
		if (lfirst_int(cell) == ((Var *) node)->varattno)
		{
			Var *input = (Var *) copyObject(node);

			input->varno = OUTER_VAR;
			input->varattnosyn = input->varattno;
			input->varattno = (AttrNumber) (foreach_current_index(cell) + 1);
			return (Node *) input;
		}
	elog(ERROR, "column %d is no input of the block scan", ((Var *) node)->varattno);
}

static Step *
add_value_step(Program *program, Step *step)
{
	bool on_batch = step_has_batch_form(step);

	/* This checks the right to call its functions, as an Agg node would before any row. */
	step_init_state(step, !on_batch);
	program->value_steps = lappend(program->value_steps, step);
	program->values_need_executor |= !on_batch;
	program->values_can_fail |= step->can_fail || step->scalars != NIL || !on_batch;
	return step;
}

static CallInputs *
compile_call(Program *program, PlanState *node, Aggref *call, int nvalues)
{
	CallInputs *inputs = palloc0(sizeof(CallInputs));
	List *conditions = make_ands_implicit(call->aggfilter);
	bool all_supported = true;
	ListCell *cell;

	foreach (cell, conditions)
		all_supported &= filter_supports(lfirst(cell));
	foreach (cell, conditions)
	{
		Step *step = step_for_condition(lfirst(cell), node);

		step_compile_filter(step, all_supported ? program->value_columns : NULL);
		inputs->conditions = lappend(inputs->conditions, add_value_step(program, step));
	}

	inputs->nvalues = nvalues;
	for (int i = 0; i < nvalues; i++)
		inputs->values[i] =
			add_value_step(program, step_for_value(list_nth_node(TargetEntry, call->args, i)->expr,
												   program->value_columns, node));
	return inputs;
}

Program *
program_create(PlanState *node, const List *inputs, List *keys, List *calls, List *nvalues)
{
	Program *program = palloc0(sizeof(Program));
	ListCell *cell;

	program->node = node;
	program->leaves = leaves_of(outerPlanState(node), inputs);
	program->key_memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg keys", ALLOCSET_DEFAULT_SIZES);
	program->where_memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg WHERE", ALLOCSET_DEFAULT_SIZES);
	program->value_columns = column_set_create();

	/* Vectors would hold a real as a float8, but a key must come out as it went in. */
	foreach (cell, (List *) refer_to_inputs((Node *) keys, inputs))
	{
		bool is_real = getBaseType(exprType(lfirst(cell))) == FLOAT4OID;
		Step *key = step_for_value(lfirst(cell), is_real ? NULL : program->value_columns, node);

		program->keys = lappend(program->keys, add_value_step(program, key));
	}
	foreach (cell, (List *) refer_to_inputs((Node *) calls, inputs))
		program->calls = lappend(program->calls,
								 compile_call(program, node, lfirst(cell),
											  list_nth_int(nvalues, foreach_current_index(cell))));
	return program;
}

/*
 * A comparison may run ahead of earlier conditions only if those have no
 * effects.  Returns whether any has; with no columns, none gets a batch form.
 */
static bool
compile_where(List *steps, ColumnSet *columns)
{
	bool has_effects = false;
	ListCell *cell;

	foreach (cell, steps)
	{
		Step *step = lfirst(cell);

		step_compile_filter(step, has_effects ? NULL : columns);
		has_effects |= step->can_fail;
	}
	return has_effects;
}

void
program_enter_leaf(Program *program, Leaf *leaf)
{
	PlanState *scan = &leaf->scan->ss.ps;
	bool needs_executor = program->values_need_executor;
	MemoryContext caller = MemoryContextSwitchTo(scan->state->es_query_cxt);
	bool where_has_effects;
	ListCell *cell;

	if (leaf->where == NIL)
		foreach (cell, scan->plan->qual)
			leaf->where = lappend(leaf->where, step_for_condition(lfirst(cell), scan));

	MemoryContextReset(program->where_memory);
	MemoryContextSwitchTo(program->where_memory);
	program->entered = leaf;
	program->where_columns = column_set_create();
	where_has_effects = compile_where(leaf->where, program->where_columns);
	column_set_bind(program->where_columns, leaf->scan);
	column_set_bind(program->value_columns, leaf->scan);
	foreach (cell, leaf->where)
		needs_executor |= !step_has_batch_form(lfirst(cell));

	/* The executor walks each row once; where it must anyway, long walks of ours add to that. */
	if (needs_executor && column_set_is_deep(program->where_columns))
	{
		compile_where(leaf->where, NULL);
		program->where_columns = column_set_create();
	}

	/* If WHERE and the rest can both fail, only taking turns finds the earlier error. */
	program->leaf_interleaves = (where_has_effects && program->values_can_fail) ||
								(needs_executor && column_set_is_deep(program->value_columns));
	MemoryContextSwitchTo(caller);
}
