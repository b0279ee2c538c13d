/* Reads the SQL blocks of a Markdown page, and runs them. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/server/manual.h"

#define FENCE "```"
#define SHOWN_PREFIX "--  "
#define ERROR_PREFIX "ERROR: "
#define SQLSTATE_LENGTH 5

static bool
starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Extends a string, which may be NULL. */
static void
append(char **text, const char *more, size_t length)
{
	char *longer = format_text("%s%.*s", *text != NULL ? *text : "", (int) length, more);

	free(*text);
	*text = longer;
}

typedef struct Reader
{
	Example next;	/* the statement being gathered */
	Example *first; /* the finished ones */
	Example *last;
	bool shows_last;   /* nothing but its rows has come since the last one */
	const char *quote; /* the open one, or NULL */
} Reader;

static void
finish_statement(Reader *reader)
{
	Example *example = allocate(1, sizeof(Example));

	*example = reader->next;
	*(reader->last != NULL ? &reader->last->next : &reader->first) = example;
	reader->last = example;
	reader->shows_last = true;
	reader->next.sql = NULL;
}

/* Opens or closes a quote if text starts with one.  Returns how much of text that accounts for. */
static size_t
follow_quotes(Reader *reader, const char *text)
{
	static const char *const quotes[] = {"'", "\"", "$$"};

	for (size_t i = 0; i < lengthof(quotes); i++)
		if ((reader->quote == NULL || reader->quote == quotes[i]) && starts_with(text, quotes[i]))
		{
			reader->quote = reader->quote == NULL ? quotes[i] : NULL;
			return strlen(quotes[i]);
		}
	return 1;
}

static void
read_sql_line(Reader *reader, const char *line)
{
	if (reader->next.sql == NULL && starts_with(line, SHOWN_PREFIX))
	{
		if (!reader->shows_last)
			die("%s:%d: this row follows no statement", reader->next.path, reader->next.line);
		line += strlen(SHOWN_PREFIX);
		append(&reader->last->shown, line, strlen(line));
		return;
	}

	reader->shows_last = false;
	for (size_t step; *line != '\0'; line += step)
	{
		step = follow_quotes(reader, line);
		if (reader->quote == NULL && starts_with(line, "--"))
			step = strcspn(line, "\n");
		else if (reader->quote == NULL && *line == ';')
			finish_statement(reader);
		else if (reader->next.sql != NULL || !isspace((unsigned char) *line))
			append(&reader->next.sql, line, step);
	}
}

static void
read_heading(Reader *reader, const char *line)
{
	size_t level = strspn(line, "#");

	if (level == 0 || level > HEADING_LEVELS || line[level] != ' ')
		return;
	line += level + 1;
	snprintf(reader->next.headings[level - 1], sizeof(reader->next.headings[0]), "%.*s",
			 (int) strcspn(line, "\n"), line);
	while (level < HEADING_LEVELS)
		reader->next.headings[level++][0] = '\0';
}

Example *
manual_read(const char *path)
{
	Reader reader = {.next.path = path};
	FILE *file = fopen(path, "r");
	char *line = NULL;
	size_t capacity = 0;
	bool in_block = false;
	bool in_sql = false;

	if (file == NULL)
		die("cannot open %s: run this from the repository's root", path);
	while (getline(&line, &capacity, file) > 0)
	{
		const char *text = line + strspn(line, " ");

		reader.next.line++;
		if (starts_with(text, FENCE))
		{
			if (reader.next.sql != NULL)
				die("%s:%d: the block ends inside a statement", path, reader.next.line);
			in_block = !in_block;
			in_sql = starts_with(text, FENCE "sql");
			reader.shows_last = false;
		}
		else if (in_sql)
			read_sql_line(&reader, text);
		else if (!in_block)
			read_heading(&reader, line);
	}
	free(line);
	fclose(file);
	return reader.first;
}

bool
example_is_under(const Example *example, const char *heading)
{
	for (size_t level = 0; level < HEADING_LEVELS; level++)
		if (strcmp(example->headings[level], heading) == 0)
			return true;
	return false;
}

/* Lines of cells, with no padding and with NULL for an empty cell */
static char *
normalize_rows(const char *rows)
{
	char *normal = format_text("%s", "");

	while (*rows != '\0')
	{
		const char *end = rows + strcspn(rows, "|\n");
		const char *cell = rows + strspn(rows, " ");
		size_t length = (size_t) (end - cell);

		while (length > 0 && cell[length - 1] == ' ')
			length--;
		append(&normal, length > 0 ? cell : "NULL", length > 0 ? length : strlen("NULL"));
		append(&normal, end, 1);
		rows = *end != '\0' ? end + 1 : end;
	}
	return normal;
}

static bool
report_unless(bool holds, const Example *example, const char *outcome)
{
	if (!holds)
		fprintf(stderr, "%s:%d: %s\nThe page shows:\n%sThe server gives:\n%s\n", example->path,
				example->line, example->sql, example->shown != NULL ? example->shown : "no error\n",
				outcome);
	return holds;
}

static bool
rows_hold(PGconn *conn, const Example *example)
{
	const char *rows = db_rows(conn, "%s", example->sql);
	char *lines = format_text("%s%s", rows, rows[0] != '\0' ? "\n" : "");
	char *actual = normalize_rows(lines);
	char *shown = normalize_rows(example->shown);
	bool holds = strcmp(actual, shown) == 0;

	free(lines);
	free(actual);
	free(shown);
	return report_unless(holds, example, rows);
}

bool
example_holds(PGconn *conn, const Example *example)
{
	const char *expected = "00000";
	const char *code;

	if (example->shown != NULL)
	{
		if (!starts_with(example->shown, ERROR_PREFIX))
			return rows_hold(conn, example);
		expected = example->shown + strlen(ERROR_PREFIX);
		expected += strspn(expected, " ");
	}
	code = db_sqlstate(conn, "%s", example->sql);
	if (strncmp(code, expected, SQLSTATE_LENGTH) == 0)
		return true;
	fputs(PQerrorMessage(conn), stderr);
	return report_unless(false, example, code);
}

/* Returns whether there was anything to replace. */
static bool
substitute(char **text, const Substitution *substitution)
{
	char *result = NULL;
	const char *rest = *text;

	for (const char *found; (found = strstr(rest, substitution->from)) != NULL;)
	{
		append(&result, rest, (size_t) (found - rest));
		append(&result, substitution->to, strlen(substitution->to));
		rest = found + strlen(substitution->from);
	}
	if (result == NULL)
		return false;
	append(&result, rest, strlen(rest));
	free(*text);
	*text = result;
	return true;
}

/* Substitutes before anything runs, so that a page's made-up host is never contacted. */
static Example *
read_section(const char *path, const char *heading, const Substitution *substitutions)
{
	Example *first = manual_read(path);

	for (Example **link = &first; *link != NULL;)
		if (example_is_under(*link, heading))
			link = &(*link)->next;
		else
			*link = (*link)->next;
	if (first == NULL)
		die("%s has no SQL under \"%s\"", path, heading);

	for (const Substitution *s = substitutions; s != NULL && s->from != NULL; s++)
	{
		bool applied = false;

		for (Example *example = first; example != NULL; example = example->next)
			applied |= substitute(&example->sql, s);
		if (!applied)
			die("%s has no %s under \"%s\"", path, s->from, heading);
	}
	return first;
}

void
manual_run(PGconn *conn, const char *path, const char *heading, const Substitution *substitutions)
{
	for (const Example *e = read_section(path, heading, substitutions); e != NULL; e = e->next)
		if (!example_holds(conn, e))
			die("\"%s\" did not go as %s shows", heading, path);
}

char *
manual_query(const char *path, const char *heading, const Substitution *substitutions)
{
	const Example *example = read_section(path, heading, substitutions);

	while (example->next != NULL)
		example = example->next;
	return example->sql;
}
