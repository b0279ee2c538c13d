/*
 * immutable.h
 *		Whether the query being planned serves an IMMUTABLE function.
 */
#ifndef TREDUCE_IMMUTABLE_H
#define TREDUCE_IMMUTABLE_H

/* This cannot fail, as it runs while a setting is assigned. */
extern void immutable_install(void);

extern bool within_immutable_function(void);

/* Whether the running function could also be called where that answer is the other one */
extern bool answer_depends_on_caller(void);

/* Notes that a plan rests on the answer, so that it is not used under the other. */
extern void note_plan_for_caller(void);

#endif
