/*
 * local.c
 *		All the paths for an aggregation of local rows, with summaries and without.
 */
#include "postgres.h"

#include "optimizer/pathnode.h"

#include "scan/plan/choice_path.h"
#include "scan/plan/local.h"
#include "scan/plan/rival.h"
#include "scan/plan/table.h"

const Refusal *
add_local_paths(const Aggregation *aggregation)
{
	const Refusal *refusal;

	if (aggregation->coverages == NULL && has_few_rows(aggregation->input->cheapest_total_path))
		return refuse(aggregation->input, "the planner expects to read too few rows of %s", NULL);
	refusal = add_table_paths(aggregation);
	return add_choice_paths(aggregation) ? NULL : refusal;
}

Path *
rehearse_local_paths(const Aggregation *aggregation, struct Coverage **coverages)
{
	Aggregation rehearsal = *aggregation;

	rehearsal.coverages = coverages;
	rehearsal.output = output_with_paths(aggregation, list_copy(aggregation->output->pathlist));
	use_stand_ins(rehearsal.root, rehearsal.output);
	add_local_paths(&rehearsal);
	set_cheapest(rehearsal.output);
	return rehearsal.output->cheapest_total_path;
}
