/*
 * setting.h
 *		The setting treduce.replace_builtins, and whether it is in force.
 */
#ifndef TREDUCE_SETTING_H
#define TREDUCE_SETTING_H

extern bool replace_builtins;

extern void replacement_install(void);
extern const char *show_replacement_status(void);

#endif
