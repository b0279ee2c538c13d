/*
 * sums_text.h
 *		The fields in the text of a state that is made of sums.
 */
#ifndef TREDUCE_SUMS_TEXT_H
#define TREDUCE_SUMS_TEXT_H

#include "core/kind/sums.h"

/* For the kinds that users may keep */
extern const StoredMethods stored_sums;

#endif
