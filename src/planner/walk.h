/*
 * walk.h
 *		The way from a path to those that it reads.
 */
#ifndef TREDUCE_WALK_H
#define TREDUCE_WALK_H

#include "nodes/pathnodes.h"

/* NIL for a scan, and for a set operation: the inputs of those are queries of their own. */
extern List *path_inputs(const Path *path);

static inline bool
is_join_path(const Path *path)
{
	return IsA(path, NestPath) || IsA(path, MergePath) || IsA(path, HashPath);
}

static inline Path *
without_projection(Path *path)
{
	return IsA(path, ProjectionPath) ? ((ProjectionPath *) path)->subpath : path;
}

/* An expression as the finished plan will have it.  The context is not used. */
extern Node *without_placeholders(Node *node, void *context);

#endif
