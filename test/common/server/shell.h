/* Commands, such as pg_dump or the script "server", that with-server puts on the PATH. */
#ifndef SHELL_H
#define SHELL_H

#include "common/server/db.h"

/* Returns the output without its last newline, until the next call.  A failure ends the program. */
extern const char *shell(const char *format, ...) PRINTF_LIKE(1);

#endif
