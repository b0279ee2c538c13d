/* Runs shell commands. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/server/shell.h"

const char *
shell(const char *format, ...)
{
	static char *output;
	static size_t capacity;
	va_list args;
	char *command;
	FILE *stream;
	ssize_t length;

	va_start(args, format);
	if (vasprintf(&command, format, args) < 0)
		die("out of memory");
	va_end(args);

	stream = popen(command, "r");
	if (stream == NULL)
		die("cannot run: %s", command);
	length = getdelim(&output, &capacity, '\0', stream);
	if (pclose(stream) != 0)
		die("%sfailed: %s", length > 0 ? output : "", command);
	free(command);

	if (length <= 0)
		return "";
	if (output[length - 1] == '\n')
		output[length - 1] = '\0';
	return output;
}
