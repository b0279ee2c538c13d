/*
 * hook.h
 *		Changes to a query before it is planned.
 */
#ifndef TREDUCE_HOOK_H
#define TREDUCE_HOOK_H

extern void rewrite_install(void);
extern void assign_replace_builtins(bool enable, void *extra);

#endif
