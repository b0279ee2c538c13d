/*
 * choice_path.h
 *		The path that counts on summary indexes, and keeps the one that it displaces in reserve.
 */
#ifndef TREDUCE_CHOICE_PATH_H
#define TREDUCE_CHOICE_PATH_H

#include "scan/plan/aggregation.h"

/*
 * The output has its paths already, none of which counts on a summary.  This tries
 * again with the summaries' costs, and returns whether that gave a better path.
 */
extern bool add_choice_paths(const Aggregation *aggregation);

#endif
