/*
 * adoption.h
 *		Gives a copy of an index the column options that were lost in making it.
 */
#ifndef TREDUCE_ADOPTION_H
#define TREDUCE_ADOPTION_H

#include "utils/relcache.h"

/*
 * For a column without options, in an index that is being built.  Returns those of the index that
 * this one seems to be a copy of, and stores them as its own; or else 0.
 */
extern Datum adopt_options(Relation table, Relation index, AttrNumber column);

#endif
