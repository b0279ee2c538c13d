/*
 * statement.c
 *		Writes the CREATE INDEX for a design.
 */
#include "postgres.h"

#include "commands/defrem.h"
#include "datatype/timestamp.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "aggregate/catalog.h"
#include "inspect/expression_text.h"
#include "inspect/statement.h"

#define ACCESS_METHOD "exact_summary"

char *
name_relation(Oid relation)
{
	return DatumGetCString(DirectFunctionCall1(regclassout, ObjectIdGetDatum(relation)));
}

static char *
name_class(ColumnClass class)
{
	List *name = list_make2(makeString(get_namespace_name(extension_schema())),
							makeString(pstrdup(class_name(class))));

	return generate_opclass_name(
		get_opclass_oid(get_index_am_oid(ACCESS_METHOD, false), name, false));
}

static char *
name_bucket(int64 bucket)
{
	static const struct
	{
		int64 length;
		const char *name;
	} units[] = {{USECS_PER_DAY, "day"},
				 {USECS_PER_HOUR, "hour"},
				 {USECS_PER_MINUTE, "minute"},
				 {USECS_PER_SEC, "second"},
				 {1, "microsecond"}};
	int i = 0;

	while (bucket % units[i].length != 0)
		i++;
	return psprintf(INT64_FORMAT " %s%s", bucket / units[i].length, units[i].name,
					bucket == units[i].length ? "" : "s");
}

void
append_create_index(StringInfo sql, Oid table, const Design *design, const SlotLayout *layout)
{
	ListCell *cell;

	appendStringInfo(sql, "%sCREATE INDEX ON %s USING " ACCESS_METHOD " (",
					 sql->len > 0 ? "\n" : "", name_relation(table));
	foreach (cell, design->columns)
	{
		const DesignColumn *column = lfirst(cell);

		appendStringInfo(sql, "%s%s", foreach_current_index(cell) > 0 ? ", " : "",
						 write_expression(column->expr, table_of_design(design)));
		if (column->class != CLASS_DEFAULT)
			appendStringInfo(sql, " %s", name_class(column->class));
		if (column->bucket > 0)
			appendStringInfo(sql, " (bucket = '%s')", name_bucket(column->bucket));
	}
	appendStringInfoChar(sql, ')');
	if (layout->pages_per_range !=
		(layout->has_groups ? DEFAULT_PAGES_WITH_GROUPS : DEFAULT_PAGES_PER_RANGE))
		appendStringInfo(sql, " WITH (pages_per_range = %u)", layout->pages_per_range);
	appendStringInfoChar(sql, ';');
}

void
append_comment(StringInfo sql, const char *text)
{
	appendStringInfoString(sql, "\n-- ");
	for (; *text != '\0'; text++)
		if (*text == '\n' || *text == '\r')
			appendStringInfoString(sql, "\n-- ");
		else
			appendStringInfoChar(sql, *text);
}
