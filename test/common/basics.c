/* Memory, text and fatal errors, for every test program. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/basics.h"

void
die(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vfprintf(stderr, format, args);
	va_end(args);
	fputc('\n', stderr);
	exit(EXIT_FAILURE);
}

void *
allocate(size_t count, size_t size)
{
	void *memory = calloc(count, size);

	if (memory == NULL)
		die("out of memory");
	return memory;
}

char *
format_text(const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	if (vasprintf(&text, format, args) < 0)
		die("out of memory");
	va_end(args);
	return text;
}

long
number_from_environment(const char *name, long fallback)
{
	const char *text = getenv(name);

	return text != NULL ? strtol(text, NULL, 10) : fallback;
}
