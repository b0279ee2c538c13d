/*
 * key_match.h
 *		When the node takes two values of a key for the same.
 */
#ifndef TREDUCE_KEY_MATCH_H
#define TREDUCE_KEY_MATCH_H

typedef enum KeyMatch
{
	/* They are stored alike.  Above a join, a function may yet ask each row how its value is. */
	MATCH_STORAGE,

	/* They have the same bytes, once they are detoasted. */
	MATCH_BYTES,

	/* That, or they are equal floats.  The node's groups are then the query's own. */
	MATCH_VALUE
} KeyMatch;

#endif
