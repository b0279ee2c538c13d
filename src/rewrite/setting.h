/*
 * setting.h
 *		The setting treduce.replace_builtins, and whether it is in force.
 */
#ifndef TREDUCE_SETTING_H
#define TREDUCE_SETTING_H

extern bool replace_builtins;

extern void replacement_install(void);
extern void assign_replace_builtins(bool enable, void *extra);
extern const char *show_replacement_status(void);

#endif
