/*
 * series.h
 *		The statistics of values in order of time.
 *
 * A time counts microseconds.  The least and the greatest integer stand for the infinities.
 */
#ifndef TREDUCE_SERIES_H
#define TREDUCE_SERIES_H

#include "core/kind/statistics.h"

/* The parameter of series_kind, which says what lies between two rows; linear unless set */
typedef enum SeriesMethod
{
	METHOD_UNSET,
	METHOD_LINEAR,
	METHOD_LOCF
} SeriesMethod;

#endif
