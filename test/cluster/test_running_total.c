/* The manual's trigger keeps totals equal to a recomputation, under concurrent writers. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/server/manual.h"
#include "common/server/shell.h"

#define DATABASE "running_total"
#define PAGE "docs/rollups.md"
#define CLIENTS 8
#define TRANSACTIONS 150 /* of each client */

/* Few tanks and few flows, so that the clients meet on both */
static const char *const script = "\\set inserted random(1, 100)\n"
								  "\\set updated random(1, 100)\n"
								  "\\set deleted random(1, 100)\n"
								  "\\set tank random(1, 4)\n"
								  "INSERT INTO flows VALUES (:inserted, :tank, random_volume())"
								  " ON CONFLICT DO NOTHING;\n"
								  "UPDATE flows SET tank = :tank, volume = random_volume()"
								  " WHERE id = :updated;\n"
								  "DELETE FROM flows WHERE id = :deleted;\n"
								  "BEGIN;\n"
								  "DELETE FROM flows WHERE id = :inserted;\n"
								  "ROLLBACK;\n";

static const char *const support =
	"INSERT INTO tanks SELECT generate_series(1, 4);"
	"CREATE FUNCTION random_volume() RETURNS float8 RETURN CASE WHEN random() < 0.1"
	" THEN ('{NULL, NaN, Infinity, -Infinity, -0}'::float8[])[1 + floor(5 * random())]"
	" ELSE (random() - 0.5) * 10 ^ (60 * random() - 30) END;"
	"CREATE TABLE changes (command text, client int);"
	"CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql AS"
	" 'BEGIN INSERT INTO changes VALUES (TG_OP, pg_backend_pid()); RETURN NULL; END';"
	"CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON flows"
	" FOR EACH ROW EXECUTE FUNCTION note_change()";

static void
test_concurrent_writers(void **state)
{
	PGconn *conn = db_create(NULL, DATABASE);
	char *wrong_totals = manual_query(PAGE, "Checking the total", NULL);
	const char *report;

	manual_run(conn, PAGE, "The tables and the trigger", NULL);
	db_run(conn, "%s", support);

	/* pgbench counts a transaction that meets a deadlock as not processed. */
	report = shell("pgbench --no-vacuum --random-seed=1 --client=%d --jobs=2 --transactions=%d"
				   " --file=- " DATABASE " 2>&1 <<'END'\n%sEND",
				   CLIENTS, TRANSACTIONS, script);
	assert_int_equal(number_after(report, "actually processed:"), CLIENTS * TRANSACTIONS);
	assert_int_equal(db_double(conn, "SELECT count(DISTINCT changes) FROM changes"), 3 * CLIENTS);
	assert_int_equal(db_double(conn, "%s", wrong_totals), 0);

	/* The check notices the least error there can be. */
	db_run(conn,
		   "BEGIN; UPDATE tanks SET total = total + 5e-324::float8 - 0::float8"
		   " WHERE id = (SELECT min(tank) FROM flows WHERE abs(volume) BETWEEN 1e-99 AND 1e99)");
	assert_int_equal(db_double(conn, "%s", wrong_totals), 1);
	db_run(conn, "ROLLBACK");

	db_run(conn, "DELETE FROM flows");
	assert_string_equal(
		db_rows(conn, "SELECT DISTINCT exact_value(total, 'count'), exact_value(total) FROM tanks"),
		"0 | NULL");

	free(wrong_totals);
	PQfinish(conn);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(test_concurrent_writers)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
