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
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "scan/expr/compile.h"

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

	program->source = source_create(node, inputs);
	program->wheres = palloc0(source_count_leaves(program->source) * sizeof(List *));
	program->entered = -1;
	program->key_memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg keys", ALLOCSET_DEFAULT_SIZES);
	program->where_memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg WHERE", ALLOCSET_DEFAULT_SIZES);
	program->value_columns = column_set_create();

	/* A batch expression would hold a real as a float8, but a key must come out as it went in. */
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

/* How many of the conditions have no effects before them, so that they may run ahead */
static int
count_free_conditions(const List *where)
{
	int count = 0;

	while (count < list_length(where) && !((Step *) list_nth(where, count))->can_fail)
		count++;
	return count;
}

/* Whether the columns of the conditions that could run on the batch lie deep in the leaf's rows */
static bool
conditions_are_deep(Program *program, int nfree)
{
	ColumnSet *columns = column_set_create();
	ListCell *cell;

	for (int i = 0; i < nfree; i++)
	{
		Expr *condition = ((Step *) list_nth(program->where, i))->expr;

		foreach (cell, filter_supports(condition) ? pull_var_clause((Node *) condition, 0) : NIL)
			column_set_add(columns, lfirst(cell));
	}
	leaf_bind_columns(program->source, program->entered, columns);
	return column_set_is_deep(columns);
}

void
program_enter_leaf(Program *program, int leaf)
{
	PlanState *scan = leaf_scan(program->source, leaf);
	bool needs_executor = program->values_need_executor;
	MemoryContext caller = MemoryContextSwitchTo(scan->state->es_query_cxt);
	bool where_has_effects;
	int nfree;
	ListCell *cell;

	if (program->wheres[leaf] == NIL)
		foreach (cell, scan->plan->qual)
			program->wheres[leaf] =
				lappend(program->wheres[leaf], step_for_condition(lfirst(cell), scan));

	MemoryContextReset(program->where_memory);
	MemoryContextSwitchTo(program->where_memory);
	program->entered = leaf;
	program->where = program->wheres[leaf];
	nfree = count_free_conditions(program->where);
	where_has_effects = nfree < list_length(program->where);
	foreach (cell, program->where)
		needs_executor |= !filter_supports(((Step *) lfirst(cell))->expr);

	/* If the executor must step through each row anyway, a long walk of ours only adds to that. */
	if (needs_executor && conditions_are_deep(program, nfree))
		nfree = 0;

	program->where_columns = column_set_create();
	foreach (cell, program->where)
		step_compile_filter(lfirst(cell),
							foreach_current_index(cell) < nfree ? program->where_columns : NULL);
	leaf_bind_columns(program->source, leaf, program->where_columns);
	leaf_bind_columns(program->source, leaf, program->value_columns);

	/* If WHERE and the rest can both fail, only taking turns finds the earlier error. */
	program->leaf_interleaves = (where_has_effects && program->values_can_fail) ||
								(needs_executor && column_set_is_deep(program->value_columns));
	MemoryContextSwitchTo(caller);
}
