/*
 * zones.h
 *		What the names of time zones mean.
 */
#ifndef TREDUCE_ZONES_H
#define TREDUCE_ZONES_H

#include "nodes/primnodes.h"
#include "pgtime.h"

/*
 * The zone that AT TIME ZONE takes a name for, in this session.  NULL if there is none, or if the
 * name is an abbreviation whose meaning has changed over the years.
 */
extern pg_tz *zone_named(const char *name);

/*
 * PostgreSQL first takes a name such as CET or IST for an abbreviation, whose meaning depends on
 * the session's settings.  This is false for a built-in that takes the name of a zone, unless that
 * is a constant which is known to escape this.
 */
extern bool names_no_ambiguous_zone(const FuncExpr *call);

#endif
