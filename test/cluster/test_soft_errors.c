/* From PostgreSQL 16 on, bad text for an exact_state can be reported without an error. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/server/db.h"

/* The second fails as text, and the third only when it is decoded. */
#define TEXTS "(v1 sum count=1 sum=2)\nnonsense\n(v1 sum count=0 sum=1)"

static PGconn *
connect_from_version(int version)
{
	PGconn *conn = db_create(NULL, "soft_errors");

	if (PQserverVersion(conn) >= version * 10000)
		return conn;
	print_message("skipped: this needs PostgreSQL %d\n", version);
	PQfinish(conn);
	skip();
	return NULL;
}

static void
test_input_is_valid(void **state)
{
	PGconn *conn = connect_from_version(16);

	assert_string_equal(db_rows(conn,
								"SELECT pg_input_is_valid(t, 'exact_state'), sql_error_code, detail"
								" FROM string_to_table('" TEXTS "', E'\\n') t,"
								" pg_input_error_info(t, 'exact_state')"),
						"t | NULL | NULL\n"
						"f | 22P02 | A state starts with \"(v\" and a format version.\n"
						"f | 22P02 | A total is larger than its rows could make it.");
	PQfinish(conn);
}

static void
test_copy_ignores_errors(void **state)
{
	PGconn *conn = connect_from_version(17);

	db_run(conn,
		   "CREATE TABLE states (s exact_state);"
		   "COPY states FROM PROGRAM 'echo \"%s\"' (ON_ERROR ignore)",
		   TEXTS);
	assert_string_equal(db_value(conn, "TABLE states"), "(v1 sum count=1 sum=2)");
	PQfinish(conn);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(test_input_is_valid),
									   cmocka_unit_test(test_copy_ignores_errors)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
