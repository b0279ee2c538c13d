/*
 * pgvector.c
 *		What we know of pgvector's types, without needing its headers.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/dependency.h"
#include "catalog/pg_type.h"
#include "commands/extension.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "array/pgvector.h"
#include "array/shape.h"

/* A vector as tables store it, which pgvector therefore cannot change */
typedef struct StoredVector
{
	int32 vl_len_;
	int16 dimensions;
	int16 unused;
	float elements[FLEXIBLE_ARRAY_MEMBER];
} StoredVector;

bool
is_pgvector_type(Oid type, const char *name)
{
	HeapTuple tuple = SearchSysCache1(TYPEOID, ObjectIdGetDatum(type));
	Form_pg_type row;
	bool matches;
	Oid extension;

	if (!HeapTupleIsValid(tuple))
		return false;
	row = (Form_pg_type) GETSTRUCT(tuple);
	matches =
		row->typtype == TYPTYPE_BASE && row->typlen == -1 && namestrcmp(&row->typname, name) == 0;
	ReleaseSysCache(tuple);
	extension = matches ? getExtensionOfObject(TypeRelationId, type) : InvalidOid;
	return OidIsValid(extension) && extension == get_extension_oid("vector", true);
}

static void
require_vector_argument(FmgrInfo *function)
{
	Oid type = get_fn_expr_argtype(function, 0);

	if (!OidIsValid(type) || !is_pgvector_type(getBaseType(type), "vector"))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("argument must be of pgvector's type vector"));
	function->fn_extra = function; /* any pointer, to say that it has been checked */
}

/* pgvector's own cast builds the array element by element, which takes longer than adding it up. */
PG_FUNCTION_INFO_V1(treduce_vector_elements);
Datum
treduce_vector_elements(PG_FUNCTION_ARGS)
{
	const StoredVector *vector;
	ArrayType *array;
	Size size;

	if (fcinfo->flinfo->fn_extra == NULL)
		require_vector_argument(fcinfo->flinfo);
	vector = (const StoredVector *) PG_DETOAST_DATUM(PG_GETARG_DATUM(0));
	size = VARSIZE(vector) - offsetof(StoredVector, elements);
	if (VARSIZE(vector) <= sizeof(StoredVector) || size != vector->dimensions * sizeof(float))
		ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED), errmsg("vector has an unexpected size"));

	array = array_of_shape(&(Shape){1, {vector->dimensions}}, FLOAT4OID, sizeof(float));
	memcpy(ARR_DATA_PTR(array), vector->elements, size);
	PG_RETURN_ARRAYTYPE_P(array);
}
