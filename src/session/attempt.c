/*
 * attempt.c
 *		Runs work in a subtransaction, and hands its error to the caller.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/resowner.h"

#include "session/attempt.h"

ErrorData *
attempt(void (*work)(void *argument), void *argument, AttemptEnding ending)
{
	MemoryContext memory = CurrentMemoryContext;
	ResourceOwner owner = CurrentResourceOwner;
	ErrorData *volatile error = NULL;

	BeginInternalSubTransaction(NULL);
	PG_TRY();
	{
		work(argument);
		if (ending == KEEP_IF_IT_SUCCEEDS)
			ReleaseCurrentSubTransaction();
	}
	PG_CATCH();
	{
		MemoryContextSwitchTo(memory);
		error = CopyErrorData();
		FlushErrorState();
	}
	PG_END_TRY();

	if (error != NULL || ending == ALWAYS_ROLL_BACK)
		RollbackAndReleaseCurrentSubTransaction();
	MemoryContextSwitchTo(memory);
	CurrentResourceOwner = owner;
	return error;
}
