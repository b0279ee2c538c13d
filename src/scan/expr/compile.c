/*
 * compile.c
 *		Builds the program of a block scan, deciding what may run on the batch.
 *
 * program.c explains what those decisions must preserve.  The keys and the
 * calls are compiled once.  WHERE is each leaf's own, and only that of the
 * current leaf has batch forms, which are large.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "scan/expr/compile.h"
#include "scan/expr/purity.h"

/* Measured: walking this many attributes costs what the executor's overhead for a row does. */
#define DEEP_WALK 12

/* Makes an expression refer to the child's output. */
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
			input->varattno = (AttrNumber) (foreach_current_index(cell) + 1);
			return (Node *) input;
		}
	elog(ERROR, "column %d is no input of the block scan", ((Var *) node)->varattno);
}

static Step *
add_value_step(Program *program, Expr *expr, PlanState *node)
{
	Step *step = step_for_value(expr, program->inputs, node);

	/* This checks the right to call its functions, as an Agg node would before any row. */
	step_init_state(step, step->form == NULL);
	program->value_steps = lappend(program->value_steps, step);
	program->values_need_executor |= step->form == NULL;
	program->values_can_fail |= step->can_fail;
	program->nlookups += count_lookups(step->form);
	return step;
}

static CallInputs *
compile_call(Program *program, PlanState *node, Aggref *call, int nvalues)
{
	CallInputs *inputs = palloc0(sizeof(CallInputs));

	Assert(nvalues <= MAX_INPUTS);
	if (call->aggfilter != NULL)
		inputs->filter = add_value_step(program, call->aggfilter, node);
	inputs->nvalues = nvalues;
	for (int i = 0; i < nvalues; i++)
	{
		inputs->values[i] =
			add_value_step(program, list_nth_node(TargetEntry, call->args, i)->expr, node);
		inputs->values[i]->filter = inputs->filter;
	}
	return inputs;
}

Program *
program_create(PlanState *node, const List *inputs, List *keys, List *calls, List *nvalues)
{
	Program *program = palloc0(sizeof(Program));
	ListCell *cell;

	program->source = source_create(node);
	program->user = GetUserId();
	program->wheres = palloc0(source_count_leaves(program->source) * sizeof(List *));
	program->leaf.number = -1;
	program->leaf.memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg leaf", ALLOCSET_DEFAULT_SIZES);
	program->row_memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg rows", ALLOCSET_DEFAULT_SIZES);
	program->evaluation.memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg batch", ALLOCSET_DEFAULT_SIZES);
	program->evaluation.lasting_memory = CurrentMemoryContext;
	program->inputs = column_set_create();

	keys = (List *) refer_to_inputs((Node *) keys, inputs);
	calls = (List *) refer_to_inputs((Node *) calls, inputs);
	program->outputs = list_concat_copy(keys, calls);
	foreach (cell, keys)
		program->keys = lappend(program->keys, add_value_step(program, lfirst(cell), node));
	foreach (cell, calls)
		program->calls = lappend(program->calls,
								 compile_call(program, node, lfirst(cell),
											  list_nth_int(nvalues, foreach_current_index(cell))));
	return program;
}

void
program_defer_errors(Program *program)
{
	Column *column = column_create();

	program->failure = palloc(sizeof(Step));
	*program->failure =
		(Step){.column = column, .own_column = column, .type = BYTEAOID, .length = -1};
}

static AttrNumber
last_attribute(Expr *expr, AttrNumber last)
{
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) expr, 0))
		last = Max(last, lfirst_node(Var, cell)->varattno);
	return last;
}

/* Only the conditions before the first that needs the executor get forms.  Returns if all do. */
static bool
translate_where(LeafProgram *leaf)
{
	bool all = true;
	ListCell *cell;

	foreach (cell, leaf->where)
	{
		Step *step = lfirst(cell);

		step->form = all ? batch_expr_translate(step->expr) : NULL;
		all = step->form != NULL;
		if (all)
			leaf->last_for_where = last_attribute(step->expr, leaf->last_for_where);
	}
	return all;
}

/* Has the inputs read or computed.  Returns the last attribute that this takes, or else -1. */
static int
translate_inputs(Program *program, LeafProgram *leaf)
{
	AttrNumber last = 0;
	List *inputs;
	ListCell *cell;

	if (!leaf_inputs(program->source, leaf->number, &inputs))
		return -1;
	foreach (cell, inputs)
	{
		Column *column =
			column_set_find(program->inputs, (AttrNumber) (foreach_current_index(cell) + 1));
		Var *var = lfirst(cell);
		ComputedInput *computed;

		if (IsA(var, Var) && column == NULL)
			continue;
		last = last_attribute(lfirst(cell), last);
		if (IsA(var, Var) && var->varattno > 0 &&
			column_set_find(leaf->value_columns, var->varattno) == NULL)
		{
			column_set_add_into(leaf->value_columns, var->varattno, column);
			continue;
		}

		computed = palloc(sizeof(ComputedInput));
		*computed = (ComputedInput){batch_expr_translate(lfirst(cell)),
									getBaseType(exprType(lfirst(cell))), column};
		if (computed->form == NULL || !is_built_in(lfirst(cell)) ||
			!bms_is_empty(pull_paramids(lfirst(cell))))
			return -1;
		leaf->values_can_fail |= batch_expr_can_fail(computed->form);
		program->evaluation.nlookups += count_lookups(computed->form);
		leaf->computed_inputs = lappend(leaf->computed_inputs, computed);
	}
	return last;
}

static void
compile_leaf(Program *program, LeafProgram *leaf)
{
	bool needs_executor = !translate_where(leaf) || program->values_need_executor;
	bool where_is_deep =
		leaf_depth(program->source, leaf->number, leaf->last_for_where) > DEEP_WALK;
	int last_input;
	ListCell *cell;

	program->evaluation.nlookups = program->nlookups;
	leaf->value_columns = column_set_create();
	last_input = translate_inputs(program, leaf);

	/* If the executor must step through each row anyway, a long walk of ours only adds to that. */
	leaf->values_on_batch =
		last_input >= 0 && !(needs_executor && leaf_depth(program->source, leaf->number,
														  (AttrNumber) last_input) > DEEP_WALK);
	leaf->values_can_fail |= program->values_can_fail || last_input < 0;
	leaf->where_columns = where_is_deep ? leaf->value_columns : column_set_create();

	foreach (cell, leaf->values_on_batch ? leaf->computed_inputs : NIL)
		batch_expr_bind(((ComputedInput *) lfirst(cell))->form, leaf->value_columns);
	foreach (cell, leaf->where)
	{
		Step *step = lfirst(cell);

		if (where_is_deep && (needs_executor || !leaf->values_on_batch))
			step->form = NULL;
		if (step->form != NULL)
			batch_expr_bind(step->form, leaf->where_columns);
		program->evaluation.nlookups += count_lookups(step->form);
	}
	leaf_bind_columns(program->source, leaf->number, leaf->where_columns);
	leaf_bind_columns(program->source, leaf->number, leaf->value_columns);
}

List *
program_begin_where(Program *program, int leaf)
{
	PlanState *scan = leaf_scan(program->source, leaf);
	MemoryContext caller = MemoryContextSwitchTo(scan->state->es_query_cxt);
	ListCell *cell;

	if (program->wheres[leaf] == NIL)
		program->wheres[leaf] = steps_for_where(scan);
	foreach (cell, program->wheres[leaf])
		((Step *) lfirst(cell))->reached = false;
	MemoryContextSwitchTo(caller);
	return program->wheres[leaf];
}

void
program_enter_leaf(Program *program, int leaf)
{
	List *where = program_begin_where(program, leaf);
	MemoryContext memory = program->leaf.memory;
	MemoryContext caller;

	MemoryContextReset(memory);
	caller = MemoryContextSwitchTo(memory);
	program->leaf = (LeafProgram){.number = leaf, .memory = memory, .where = where};
	compile_leaf(program, &program->leaf);
	MemoryContextSwitchTo(caller);
}
