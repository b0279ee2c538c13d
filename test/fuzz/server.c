/*
 * The decoders that need a server: element-wise states, numeric extremes and tree_reduce.
 *
 * This is linked with the whole extension and with libFuzzer, and runs in a
 * single-user server.  An input may be refused, but only as bad data.
 *
 * UBSan watches, but not ASan, which would have to be in the server's program.
 */
#include "postgres.h"

#include <signal.h>
#include <sys/mman.h>

#include "access/xact.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/resowner.h"

#include "aggregate/numeric_extremes.h"
#include "array/elementwise.h"
#include "tree/serial.h"

#define MAX_INPUT_SIZE ((size_t) 1 << 20)

typedef void Target(const uint8 *data, size_t size);

extern int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8 *, size_t));
extern Datum treduce_elementwise_final(PG_FUNCTION_ARGS);

static Target *target;

/* Nothing may be read from here on, so a decoder that runs past an input's end crashes. */
static char *forbidden;

static void
prepare_input_memory(void)
{
	char *memory = mmap(NULL, 2 * MAX_INPUT_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED || mprotect(memory, MAX_INPUT_SIZE, PROT_READ | PROT_WRITE) != 0)
		elog(ERROR, "could not map memory for the inputs: %m");
	forbidden = memory + MAX_INPUT_SIZE;
}

static bytea *
make_input(const uint8 *prefix, size_t prefix_size, const uint8 *data, size_t size)
{
	size_t total = VARHDRSZ + prefix_size + size;
	bytea *input = (bytea *) (forbidden - INTALIGN(total));

	SET_VARSIZE(input, total);
	memcpy(VARDATA(input), prefix, prefix_size);
	memcpy(VARDATA(input) + prefix_size, data, size);
	return input;
}

/* Decodes a state of this kind, merges it with itself, and passes that on. */
static BoxedState *
decode_and_merge(StateTag tag, const uint8 *data, size_t size)
{
	const uint8 header[] = {FORMAT_VERSION, (uint8) tag};
	BoxedState *boxed =
		boxed_from_bytea(PointerGetDatum(make_input(header, sizeof(header), data, size)));
	BoxedState *total = boxed_create(boxed->kind, CurrentMemoryContext);

	boxed_merge(total, boxed);
	boxed_merge(total, boxed);
	return boxed_from_bytea(boxed_serialize(total));
}

static void
fuzz_elementwise(const uint8 *data, size_t size)
{
	BoxedState *boxed = decode_and_merge(TAG_ELEMENTWISE, data, size);
	Oid type = get_array_type(((Elementwise *) &boxed->state)->type);
	FmgrInfo final = {.fn_expr = (Node *) makeFuncExpr(InvalidOid, type, NIL, InvalidOid,
													   InvalidOid, COERCE_EXPLICIT_CALL)};
	LOCAL_FCINFO(call, 1);
	Datum array;

	InitFunctionCallInfoData(*call, &final, 1, InvalidOid, NULL, NULL);
	call->args[0] = (NullableDatum){PointerGetDatum(boxed), false};
	array = treduce_elementwise_final(call);
	if (!call->isnull)
		OidOutputFunctionCall(F_ARRAY_OUT, array);
}

static void
fuzz_numeric_extremes(const uint8 *data, size_t size)
{
	const BoxedState *boxed = decode_and_merge(TAG_NUMERIC_EXTREMES, data, size);

	for (int greatest = 0; greatest < 2 && boxed->state.count > 0; greatest++)
		DirectFunctionCall1(numeric_out, numeric_extreme(&boxed->state, greatest));
}

/* The seal vouches for what is inside a value.  These ops trust nothing in it but its length. */
static bool
is_safe_to_fold(const Forest *forest)
{
	const FoldOperator *op = forest->op;

	for (Size i = 0; op->length == -1 && i < forest->count; i++)
		if (!forest->subtrees[i].isnull &&
			VARATT_IS_COMPRESSED(DatumGetPointer(forest->subtrees[i].value)))
			return false;
	return (op->function == F_INT8LARGER && op->type == INT8OID) ||
		   (op->function == F_POINT_ADD && op->type == POINTOID) ||
		   (op->function == F_BYTEACAT && op->type == BYTEAOID);
}

/* We seal each input, as otherwise none would get any further. */
static void
fuzz_tree(const uint8 *data, size_t size)
{
	FmgrInfo site = {.fn_mcxt = CurrentMemoryContext};
	LOCAL_FCINFO(call, 0);
	uint8 seal[SEAL_SIZE];
	const Forest *decoded;
	Forest *forest;

	compute_seal(data, size, seal);
	decoded = forest_deserialize(make_input(seal, sizeof(seal), data, size));
	if (!is_safe_to_fold(decoded))
		return;

	InitFunctionCallInfoData(*call, &site, 0, InvalidOid, NULL, NULL);
	forest = forest_create(fold_operator_find(call, decoded->op->function, decoded->op->type),
						   CurrentMemoryContext);
	for (Size i = 0; i < decoded->count; i++)
		forest_add(forest, decoded->subtrees[i]);
	forest_fold(forest);
	forest_fold(forest);
	forest_deserialize(forest_serialize(forest));
}

static void
require_data_error(void)
{
	int category = ERRCODE_TO_CATEGORY(geterrcode());

	if (category != ERRCODE_DATA_EXCEPTION && category != ERRCODE_PROGRAM_LIMIT_EXCEEDED)
	{
		EmitErrorReport();
		abort();
	}
	FlushErrorState();
}

static int
test_one_input(const uint8 *data, size_t size)
{
	MemoryContext caller = CurrentMemoryContext;
	MemoryContext memory = AllocSetContextCreate(caller, "one input", ALLOCSET_DEFAULT_SIZES);
	ResourceOwner owner = CurrentResourceOwner;

	BeginInternalSubTransaction(NULL);
	MemoryContextSwitchTo(memory);
	PG_TRY();
	{
		target(data, size);
	}
	PG_CATCH();
	{
		require_data_error();
	}
	PG_END_TRY();
	RollbackAndReleaseCurrentSubTransaction();
	MemoryContextSwitchTo(caller);
	CurrentResourceOwner = owner;
	MemoryContextDelete(memory);
	return 0;
}

/* fuzz(target, options): libFuzzer ends the process, with a status that tells how it went. */
PG_FUNCTION_INFO_V1(fuzz);
Datum
fuzz(PG_FUNCTION_ARGS)
{
	const char *name = TextDatumGetCString(PG_GETARG_DATUM(0));
	Datum *options;
	char **argv;
	int argc;

	target = strcmp(name, "tree") == 0			? fuzz_tree
			 : strcmp(name, "elementwise") == 0 ? fuzz_elementwise
												: fuzz_numeric_extremes;
	deconstruct_array(PG_GETARG_ARRAYTYPE_P(1), TEXTOID, -1, false, TYPALIGN_INT, &options, NULL,
					  &argc);
	argv = palloc0((argc + 2) * sizeof(char *));
	argv[0] = pstrdup(name);
	for (int i = 0; i < argc; i++)
		argv[i + 1] = TextDatumGetCString(options[i]);
	argc++;

	prepare_input_memory();

	/* From here on, an error is how a decoder refuses an input. */
	ExitOnAnyError = false;

	/* libFuzzer times inputs only if nothing handles this signal. */
	signal(SIGALRM, SIG_DFL);
	PG_RETURN_INT32(LLVMFuzzerRunDriver(&argc, &argv, test_one_input));
}
