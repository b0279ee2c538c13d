/*
 * expression_text.c
 *		Writes an expression of the planner's as a column of CREATE INDEX.
 */
#include "postgres.h"

#include "optimizer/optimizer.h"
#include "parser/parse_utilcmd.h"
#include "tcop/tcopprot.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/ruleutils.h"

#include "inspect/expression_text.h"
#include "session/attempt.h"

typedef struct RoundTrip
{
	Expr *expr;
	Oid table;
	bool is_unchanged;
} RoundTrip;

/* Its constants must read back as they are, or the query would not match the index. */
char *
write_expression(Expr *expr, Oid table)
{
	static const char *const settings[][2] = {
		{"DateStyle", "ISO"}, {"IntervalStyle", "postgres"}, {"extra_float_digits", "3"}};
	int level = NewGUCNestLevel();
	char *sql;

	for (size_t i = 0; i < lengthof(settings); i++)
		(void) set_config_option(settings[i][0], settings[i][1], PGC_USERSET, PGC_S_SESSION,
								 GUC_ACTION_SAVE, true, 0, false);
	sql = deparse_expression((Node *) expr, deparse_context_for(get_rel_name(table), table), false,
							 false);
	AtEOXact_GUC(true, level);
	return IsA(expr, Var) || IsA(expr, OpExpr) ? sql : psprintf("(%s)", sql);
}

/* The statement is only analyzed, and for the table with that OID, whatever name it has. */
static void
write_and_read(void *argument)
{
	RoundTrip *trip = argument;
	char *sql = psprintf("CREATE INDEX ON t (%s)", write_expression(trip->expr, trip->table));
	Node *parsed = linitial_node(RawStmt, pg_parse_query(sql))->stmt;
	IndexStmt *analyzed = transformIndexStmt(trip->table, castNode(IndexStmt, parsed), sql);
	Node *column = linitial_node(IndexElem, analyzed->indexParams)->expr;

	trip->is_unchanged = equal(expression_planner((Expr *) column), trip->expr);
}

bool
reads_back(Expr *expr, Oid table)
{
	RoundTrip trip = {expr, table, false};
	ErrorData *error;

	if (IsA(expr, Var))
		return true;
	error = attempt(write_and_read, &trip, ALWAYS_ROLL_BACK);
	if (error != NULL &&
		ERRCODE_TO_CATEGORY(error->sqlerrcode) != ERRCODE_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION)
		ReThrowError(error);
	return trip.is_unchanged;
}
