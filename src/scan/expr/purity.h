/*
 * purity.h
 *		What an expression may do, besides giving a value.
 */
#ifndef TREDUCE_PURITY_H
#define TREDUCE_PURITY_H

#include "nodes/primnodes.h"

/* Whether no part of an expression is volatile or a subquery */
extern bool is_repeatable(Expr *expr);

/* Whether, besides, all of it is PostgreSQL's own code */
extern bool is_built_in(Expr *expr);

/* Whether, besides, it works on plain values, and so holds nothing if it fails */
extern bool only_computes(Expr *expr);

extern bool has_parameter(Expr *expr);

/* The numbers of its parameters that the executor sets, as opposed to the statement's own */
extern List *executor_parameters(Expr *expr);

#endif
