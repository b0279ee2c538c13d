/*
 * purity.h
 *		What an expression may do, besides giving a value.
 */
#ifndef TREDUCE_PURITY_H
#define TREDUCE_PURITY_H

#include "nodes/primnodes.h"

/* Whether no part of an expression is volatile or a subquery */
extern bool is_repeatable(Expr *expr);

/* Whether, besides, one result may stand for all the rows with the same inputs */
extern bool can_be_remembered(Expr *expr);

extern bool has_parameter(Expr *expr);

#endif
