/* Random text, from a grammar. */
#include <stdio.h>
#include <string.h>

#include "grammar.h"
#include "random_table.h"

#define SEPARATOR " | "
#define MAX_DEPTH 9

static const char *
find_rule(const Grammar *grammar, const char *name, size_t length)
{
	for (; grammar != NULL; grammar = grammar->base)
		for (const Rule *rule = grammar->rules; rule->name != NULL; rule++)
			if (strlen(rule->name) == length && strncmp(rule->name, name, length) == 0)
				return rule->alternatives;
	die("there is no rule named %.*s", (int) length, name);
}

/* Each later alternative replaces the choice with the chance that keeps all equally likely. */
static const char *
choose(const char *alternatives)
{
	const char *chosen = alternatives;

	for (size_t seen = 2; (alternatives = strstr(alternatives, SEPARATOR)) != NULL; seen++)
	{
		alternatives += strlen(SEPARATOR);
		if (random_below(seen) == 0)
			chosen = alternatives;
	}
	return chosen;
}

static void
expand(const Grammar *grammar, FILE *output, const char *alternatives, int depth)
{
	const char *text = depth < MAX_DEPTH ? choose(alternatives) : alternatives;

	for (; *text != '\0' && strncmp(text, SEPARATOR, strlen(SEPARATOR)) != 0; text++)
		if (*text == '{')
		{
			size_t length = strcspn(++text, "}");

			expand(grammar, output, find_rule(grammar, text, length), depth + 1);
			text += length;
		}
		else
			fputc(*text, output);
}

char *
generate(const Grammar *grammar, const char *text)
{
	char *result;
	size_t length;
	FILE *output = open_memstream(&result, &length);

	if (output == NULL)
		die("out of memory");
	expand(grammar, output, text, 0);
	fclose(output);
	return result;
}
