/*
 * statistics.c
 *		Defines the statistics that statistic_list.h lists.
 */
#include "core/kind/statistics.h"

#define STATISTIC(name, kind, ...) ARRAY_STATISTIC(name, kind)
#define ARRAY_STATISTIC(name, kind)                                                                \
	const Statistic name##_statistic = {#name, &(kind), name##_formula};
#include "core/kind/statistic_list.h"

const Statistic *const all_statistics[] = {
#define STATISTIC(name, kind, ...) ARRAY_STATISTIC(name, kind)
#define ARRAY_STATISTIC(name, kind) &name##_statistic,
#include "core/kind/statistic_list.h"
	NULL};
