/*
 * project.h
 *		The stage whose columns are expressions over those of its input.
 */
#ifndef TREDUCE_PROJECT_H
#define TREDUCE_PROJECT_H

#include "scan/expr/evaluation.h"
#include "scan/source/source.h"

/* Each output is NULL, if it will not be read, or one that is_computed_on_batch(). */
extern Source *project_stage(Source *input, List *outputs, Evaluation *evaluation);

#endif
