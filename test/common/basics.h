/* Memory, text and fatal errors, for every test program. */
#ifndef BASICS_H
#define BASICS_H

#include <stddef.h>

#define lengthof(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

extern _Noreturn void die(const char *format, ...) PRINTF_LIKE(1);

/* Zeroed memory, for the caller to free. */
extern void *allocate(size_t count, size_t size);

/* A string for the caller to free. */
extern char *format_text(const char *format, ...) PRINTF_LIKE(1);

extern long number_from_environment(const char *name, long fallback);

#endif
