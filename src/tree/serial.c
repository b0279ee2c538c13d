/*
 * serial.c
 *		Writes a forest as bytes, and reads it back.
 *
 * Values travel as raw datums, since not every type has a binary form and a
 * text form may round.  We can check that a datum is as long as it should be,
 * but not what is inside, which its type's functions trust.  And an extension
 * may let users call a deserial function on bytes of their own.  So the bytes
 * carry a seal that only this server, in this transaction, can make.
 */
#include "postgres.h"

#include "access/xact.h"
#include "access/xlog.h"
#include "catalog/pg_control.h"
#include "common/hmac.h"
#include "miscadmin.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

#include "compat.h"
#include "core/format/wire.h"
#include "tree/serial.h"

/* The key is the secret in the control file.  Workers share their leader's timestamp. */
void
compute_seal(const void *data, Size length, uint8 *seal)
{
	TimestampTz transaction = GetCurrentTransactionStartTimestamp();
	pg_hmac_ctx *hmac = pg_hmac_create(PG_SHA256);

	if (pg_hmac_init(hmac, (uint8 *) GetMockAuthenticationNonce(), MOCK_AUTH_NONCE_LEN) < 0 ||
		pg_hmac_update(hmac, (uint8 *) &transaction, sizeof(transaction)) < 0 ||
		pg_hmac_update(hmac, data, length) < 0 || pg_hmac_final(hmac, seal, SEAL_SIZE) < 0)
		elog(ERROR, "could not seal a state of tree_reduce: %s", pg_hmac_error(hmac));
	pg_hmac_free(hmac);
}

static void
write_forest(Writer *writer, const Forest *forest)
{
	const FoldOperator *op = forest->op;

	write_unsigned(writer, op->function);
	write_unsigned(writer, op->type);
	write_unsigned(writer, forest->count);
	for (const Subtree *subtree = forest->subtrees; subtree < forest->subtrees + forest->count;
		 subtree++)
	{
		Size size = sizeof(Datum);

		CHECK_FOR_INTERRUPTS();
		if (subtree->isnull)
			size = 0;
		else if (!op->by_value)
			size = datumGetSize(subtree->value, false, op->length);
		write_unsigned(writer, subtree->height);
		write_unsigned(writer, subtree->first >> subtree->height);
		write_unsigned(writer, size);
		write_bytes(writer,
					op->by_value ? (Pointer) &subtree->value : DatumGetPointer(subtree->value),
					size);
	}
}

bytea *
forest_serialize(const Forest *forest)
{
	Writer writer = {0};
	Size size;
	bytea *result;

	write_forest(&writer, forest);
	size = VARHDRSZ + SEAL_SIZE + writer.length;
	if (!AllocSizeIsValid(size))
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("state of tree_reduce, of %zu bytes, is too large to pass on", size),
				errhint("Use dense positions, or a plan without partial aggregation."));

	result = palloc(size);
	SET_VARSIZE(result, size);
	writer = (Writer){(uint8 *) VARDATA(result) + SEAL_SIZE, writer.length, 0};
	write_forest(&writer, forest);
	compute_seal(writer.data, writer.length, (uint8 *) VARDATA(result));
	return result;
}

static bool
has_seal(Reader *reader)
{
	const uint8 *seal = read_bytes(reader, SEAL_SIZE);
	uint8 expected[SEAL_SIZE];

	if (seal == NULL)
		return false;
	compute_seal(reader->next, reader->end - reader->next, expected);
	return memcmp(seal, expected, SEAL_SIZE) == 0;
}

/* Whether aligned bytes are one flat value of a type that is passed by reference */
static bool
is_flat_value(const char *bytes, Size size, int16 length)
{
	if (length > 0)
		return size == (Size) length;
	if (length == -2)
		return strnlen(bytes, size) == size - 1;
	return !VARATT_IS_EXTERNAL(bytes) && (VARATT_IS_SHORT(bytes) || size >= VARHDRSZ) &&
		   VARSIZE_ANY(bytes) == size;
}

static Subtree
read_subtree(Reader *reader, const FoldOperator *op)
{
	uint64 height = read_unsigned(reader);
	uint64 index = read_unsigned(reader);
	uint64 size = read_unsigned(reader);
	const uint8 *bytes = read_bytes(reader, size);
	Subtree subtree = {.isnull = size == 0};

	if (!reader_require(reader, height <= MAX_HEIGHT && index >> (MAX_HEIGHT - height) == 0,
						"A position is out of range."))
		return subtree;
	subtree.first = index << height;
	subtree.height = (uint8) height;
	if (subtree.isnull)
		return subtree;

	if (!op->by_value)
	{
		char *copy = memcpy(palloc(size), bytes, size);

		reader_require(reader, is_flat_value(copy, size, op->length), "A value is malformed.");
		subtree.value = PointerGetDatum(copy);
	}
	else if (reader_require(reader, size == sizeof(Datum), "A value is malformed."))
		memcpy(&subtree.value, bytes, size);
	return subtree;
}

/* Each subtree takes three bytes or more, which bounds what we allocate. */
static void
read_forest(Reader *reader, Forest *forest)
{
	FoldOperator *op = forest->op = palloc0(sizeof(FoldOperator));
	uint64 count;

	op->function = (Oid) read_unsigned(reader);
	op->type = (Oid) read_unsigned(reader);
	count = read_unsigned(reader);
	if (!reader_require(reader, count <= (uint64) (reader->end - reader->next) / 3,
						"The data ends early.") ||
		!reader_require(reader, SearchSysCacheExists1(TYPEOID, ObjectIdGetDatum(op->type)),
						"The type does not exist."))
		return;

	get_typlenbyval(op->type, &op->length, &op->by_value);
	forest->subtrees = palloc_extended(count * sizeof(Subtree), MCXT_ALLOC_HUGE);
	while (forest->count < count && reader->problem == NULL)
	{
		CHECK_FOR_INTERRUPTS();
		forest->subtrees[forest->count++] = read_subtree(reader, op);
	}
}

Forest *
forest_deserialize(const bytea *bytes)
{
	Reader reader = reader_over(VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes));
	Forest *forest = palloc0(sizeof(Forest));

	if (reader_require(&reader, has_seal(&reader), "It was not made in this transaction."))
		read_forest(&reader, forest);
	if (!reader_finish(&reader))
		ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
				errmsg("invalid state of tree_reduce"), errdetail("%s", reader.problem));
	return forest;
}
