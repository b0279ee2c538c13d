/*
 * walk.c
 *		The way from a path to those that it reads.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"

#include "planner/walk.h"

#define INPUT_OF(type)                                                                             \
	case T_##type:                                                                                 \
		return list_make1(((const type *) path)->subpath)

List *
path_inputs(const Path *path)
{
	if (is_join_path(path))
		return list_make2(((const JoinPath *) path)->outerjoinpath,
						  ((const JoinPath *) path)->innerjoinpath);
	switch (nodeTag(path))
	{
		INPUT_OF(AggPath);
		INPUT_OF(GatherPath);
		INPUT_OF(GatherMergePath);
		INPUT_OF(GroupPath);
		INPUT_OF(GroupingSetsPath);
		INPUT_OF(LimitPath);
		INPUT_OF(LockRowsPath);
		INPUT_OF(MaterialPath);
		INPUT_OF(MemoizePath);
		INPUT_OF(ModifyTablePath);
		INPUT_OF(ProjectionPath);
		INPUT_OF(ProjectSetPath);
		INPUT_OF(SortPath);
		INPUT_OF(UniquePath);
		INPUT_OF(UpperUniquePath);
		INPUT_OF(WindowAggPath);
		case T_IncrementalSortPath:
			return list_make1(((const IncrementalSortPath *) path)->spath.subpath);
		case T_AppendPath:
			return ((const AppendPath *) path)->subpaths;
		case T_MergeAppendPath:
			return ((const MergeAppendPath *) path)->subpaths;
		case T_CustomPath:
			return ((const CustomPath *) path)->custom_paths;
		default:
			return NIL;
	}
}

Node *
without_placeholders(Node *node, void *context)
{
	if (node != NULL && IsA(node, PlaceHolderVar))
		return without_placeholders((Node *) ((PlaceHolderVar *) node)->phexpr, context);
	return expression_tree_mutator(node, without_placeholders, context);
}
