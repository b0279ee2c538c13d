/*
 * keys.h
 *		Tells from a range's summary whether a key has one value for all its rows.
 */
#ifndef TREDUCE_KEYS_H
#define TREDUCE_KEYS_H

#include "scan/summary/probe.h"

typedef struct RangeKey RangeKey;

/* NULL if no summary could tell */
extern RangeKey *range_key_create(const SlotLayout *layout, Expr *expr, ExprContext *context);

/* The slot has at least one row.  The value is as a batch holds it, and lasts until the next call.
 */
extern bool range_key_value(RangeKey *key, const Slot *slot, NullableDatum *value);

#endif
