/*
 * attempt.h
 *		Runs work in a subtransaction, and hands its error to the caller.
 */
#ifndef TREDUCE_ATTEMPT_H
#define TREDUCE_ATTEMPT_H

typedef enum AttemptEnding
{
	KEEP_IF_IT_SUCCEEDS,
	ALWAYS_ROLL_BACK
} AttemptEnding;

/*
 * Returns the error, in the caller's memory, or NULL.  The subtransaction has ended by then, so the
 * caller may raise it again, and must do so for a cancel.  The work starts in the memory of the
 * subtransaction, which a rollback frees.
 */
extern ErrorData *attempt(void (*work)(void *argument), void *argument, AttemptEnding ending);

#endif
