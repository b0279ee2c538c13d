/*
 * column.c
 *		What a summary index keeps of each column, which its type and operator class decide.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/reloptions.h"
#include "catalog/pg_type.h"
#include "common/int.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/timestamp.h"

#include "core/kind/registry.h"
#include "summary/adoption.h"
#include "summary/column.h"

typedef struct GroupOptions
{
	int32 vl_len_;
	int bucket_offset;
} GroupOptions;

static const StateKind *
sum_kind_of(Oid type)
{
	if (type == FLOAT8OID || type == FLOAT4OID)
		return &sum_kind;
	if (type == NUMERICOID)
		return &decimal_sum_kind;
	return type == INT2OID || type == INT4OID || type == INT8OID ? &integer_sum_kind : NULL;
}

static bool
is_time(Oid type)
{
	return type == DATEOID || type == TIMESTAMPOID || type == TIMESTAMPTZOID;
}

bool
is_class_type(Oid type)
{
	return sum_kind_of(type) != NULL || is_time(type) || type == ANYELEMENTOID || type == ANYOID;
}

/* Equal values of these have the same bytes, but for some texts, whose groups a query merges. */
static bool
is_label(Oid type)
{
	char category;
	bool is_preferred;

	get_type_category_preferred(type, &category, &is_preferred);
	return type == UUIDOID || type_is_enum(type) || category == TYPCATEGORY_STRING;
}

static IndexedColumn
describe_type(Oid declared)
{
	IndexedColumn column = {.type = getBaseType(declared), .content = HOLDS_LABELS};

	get_typlenbyval(column.type, &column.length, &column.by_value);
	column.is_packable = column.length == -1 && get_typstorage(column.type) != TYPSTORAGE_PLAIN;
	return column;
}

IndexedColumn
describe_witness(Relation table, AttrNumber attribute)
{
	IndexedColumn column =
		describe_type(TupleDescAttr(RelationGetDescr(table), attribute - 1)->atttypid);

	column.attribute = attribute;
	column.role = ROLE_WITNESS;
	return column;
}

static bool
is_group_column(Relation index, int position)
{
	return OidIsValid(index_getprocid(index, (AttrNumber) (position + 1), OPTIONS_PROCEDURE));
}

bool
has_group_column(Relation index)
{
	for (int position = 0; position < IndexRelationGetNumberOfAttributes(index); position++)
		if (is_group_column(index, position))
			return true;
	return false;
}

bool
describe_in_class(ColumnClass class, Oid type, IndexedColumn *column)
{
	*column = describe_type(type);
	column->kind = sum_kind_of(column->type);
	if (column->kind == &sum_kind)
		column->content = HOLDS_FLOATS;
	else if (column->kind == &decimal_sum_kind)
		column->content = HOLDS_DECIMALS;
	else if (column->kind != NULL || is_time(column->type) || column->type == BOOLOID)
		column->content = HOLDS_INTEGERS;

	switch (class)
	{
		case CLASS_GROUP:
			column->role = ROLE_GROUP;
			return column->content == HOLDS_INTEGERS || is_label(column->type);
		case CLASS_STATS:
			column->kind = column->content == HOLDS_FLOATS ? &stats_kind : &decimal_stats_kind;
			return column->content == HOLDS_FLOATS || column->content == HOLDS_DECIMALS;
		default:
			return column->kind != NULL || is_time(column->type);
	}
}

const char *
class_name(ColumnClass class)
{
	static const char *const names[] = {
		[CLASS_STATS] = "exact_stats_ops", [CLASS_GROUP] = "exact_group_ops"};

	return names[class];
}

static void
refuse_type(ColumnClass class, Oid type)
{
	if (class == CLASS_DEFAULT)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
				errmsg("a summary index cannot summarize data type %s", format_type_be(type)),
				errdetail("It summarizes smallint, integer, bigint, real, double precision, "
						  "numeric, date, timestamp and timestamptz."),
				errhint("To divide the summaries by a boolean, a uuid, an enum or a text, give "
						"that column the operator class exact_group_ops."));
	ereport(
		ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
		errmsg("operator class \"%s\" does not accept data type %s", class_name(class),
			   format_type_be(type)),
		errhint("It is for %s.",
				class == CLASS_STATS
					? "double precision, real and numeric"
					: "booleans, integers, dates, timestamps, uuids, enums and the text types"));
}

/* exact_stats_ops has no support function, and is the only other class for anyelement. */
static ColumnClass
class_of(Relation index, int position)
{
	if (is_group_column(index, position))
		return CLASS_GROUP;
	return index->rd_opcintype[position] == ANYELEMENTOID ? CLASS_STATS : CLASS_DEFAULT;
}

IndexedColumn
describe_column(Relation index, int position)
{
	AttrNumber attribute = index->rd_index->indkey.values[position];
	ColumnClass class = class_of(index, position);
	IndexedColumn column;

	if (!describe_in_class(class, TupleDescAttr(RelationGetDescr(index), position)->atttypid,
						   &column))
		refuse_type(class, column.type);
	column.attribute =
		(AttrNumber) (attribute != InvalidAttrNumber ? attribute : FIRST_EXPRESSION + position);
	return column;
}

bool
has_totals_for(const IndexedColumn *column, const StateKind *wanted)
{
	const StateKind *kind = column->kind;

	return kind != NULL && (wanted == kind || (wanted == &sum_kind && kind == &stats_kind) ||
							(wanted == &decimal_sum_kind &&
							 (kind == &decimal_stats_kind || kind == &integer_sum_kind)));
}

static int64
parse_bucket(const char *text)
{
	const Interval *span = DatumGetIntervalP(DirectFunctionCall3(
		interval_in, CStringGetDatum(text), ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
	int64 width;

	if (span->month != 0 || pg_mul_s64_overflow(span->day, USECS_PER_DAY, &width) ||
		pg_add_s64_overflow(width, span->time, &width) || width <= 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("invalid value for option \"bucket\": \"%s\"", text),
				errdetail("A bucket is a positive interval without months or years."),
				errhint("A bucket of one day or less also serves queries by month."));
	return width;
}

static void
validate_bucket(const char *text)
{
	if (text != NULL)
		parse_bucket(text);
}

PG_FUNCTION_INFO_V1(treduce_summary_group_options);
Datum
treduce_summary_group_options(PG_FUNCTION_ARGS)
{
	local_relopts *options = (local_relopts *) PG_GETARG_POINTER(0);

	init_local_reloptions(options, sizeof(GroupOptions));
	add_local_string_reloption(options, "bucket", "Span of time that makes one group", NULL,
							   validate_bucket, NULL, offsetof(GroupOptions, bucket_offset));
	PG_RETURN_VOID();
}

int64
chosen_bucket(Relation table, Relation index, int position)
{
	IndexedColumn column = describe_column(index, position);
	AttrNumber number = (AttrNumber) (position + 1);
	Datum given;
	GroupOptions *options;
	const char *text;

	if (column.role != ROLE_GROUP)
		return 0;
	given = get_attoptions(RelationGetRelid(index), number);
	if (given == 0 && is_time(column.type))
		given = adopt_options(table, index, number);
	options = (GroupOptions *) index_opclass_options(index, number, given, false);
	text = GET_STRING_RELOPTION(options, bucket_offset);
	if (text == NULL && is_time(column.type) && column.type != DATEOID)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a group column of type %s needs a bucket", format_type_be(column.type)),
				errhint("Write, for example, exact_group_ops (bucket = '1 hour')."));
	if (text != NULL && !is_time(column.type))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a group column of type %s takes no bucket", format_type_be(column.type)),
				errhint("A bucket is for dates and timestamps."));
	return text != NULL ? parse_bucket(text) : 0;
}
