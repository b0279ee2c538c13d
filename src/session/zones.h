/*
 * zones.h
 *		Which names of time zones mean the same in every session.
 */
#ifndef TREDUCE_ZONES_H
#define TREDUCE_ZONES_H

/*
 * PostgreSQL first takes a name such as CET or IST for an abbreviation, whose meaning depends on
 * the session's settings.  This is true only for a name that is known to escape that.
 */
extern bool is_unambiguous_zone(const char *name);

#endif
