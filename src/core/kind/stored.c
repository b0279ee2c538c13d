/*
 * stored.c
 *		What the text of every stored state begins and ends with.
 */
#include "core/kind/stored.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/format/text.h"

/* Room for all but the kind's name and its own fields */
#define FRAME_SIZE 48

char *
stored_to_text(const StateKind *kind, const State *state, const Allocator *allocator)
{
	char *fields = kind->stored->print(kind, state, allocator);
	size_t room = FRAME_SIZE + strlen(kind->name) + strlen(fields);
	char *text = allocator->allocate(allocator->context, room);

	snprintf(text, room, "(v%d %s count=%" PRId64 "%s)", FORMAT_VERSION, kind->name, state->count,
			 fields);
	allocator->release(fields);
	return text;
}

static const StateKind *
parse_header(Reader *reader)
{
	const char *text = (const char *) reader->next;

	reader_require(reader,
				   strpbrk(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ\t\n\r") == NULL &&
					   strstr(text, "  ") == NULL && *text != ' ',
				   "A state is written in lower case, with single spaces between its fields.");
	reader_require(reader, accept_text(reader, "(v"),
				   "A state starts with \"(v\" and a format version.");
	reader_require(reader, parse_count(reader) == FORMAT_VERSION, UNKNOWN_VERSION);

	if (accept_text(reader, " "))
		for (int tag = 0; tag < TAG_LIMIT; tag++)
			if (stored_kind(tag) != NULL && accept_text(reader, stored_kind(tag)->name))
				return stored_kind(tag);
	reader_require(reader, false, UNKNOWN_KIND);
	return NULL;
}

const char *
stored_text_to_bytes(const char *text, Writer *writer, const Allocator *allocator)
{
	Reader reader = reader_over(text, strlen(text));
	const StateKind *kind = parse_header(&reader);

	if (kind == NULL)
		return reader.problem;
	write_unsigned(writer, FORMAT_VERSION);
	write_unsigned(writer, kind->tag);
	require_field(&reader, "count");
	write_unsigned(writer, parse_count(&reader));
	kind->stored->parse(kind, &reader, writer, allocator);

	reader_require(&reader, accept_text(&reader, ")"), "The last total is not followed by \")\".");
	reader_require(&reader, reader.next == reader.end, "More text follows the state.");
	core_assert(reader.problem != NULL || writer->length <= strlen(text));
	return reader.problem;
}
