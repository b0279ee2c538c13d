/* Merging stored states, and fetching partials from shards in place of rows. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "common/server/manual.h"
#include "common/server/shards.h"

#define ROWS_PER_STATE 10
#define SHARDED_FRACTION 10 /* fetching every row is slow */
#define SENSORS 10

static void
bench_merge(PGconn *conn, long rows)
{
	static const Case merge = {"merge of sum states over sum of floats",
							   "SELECT exact_merge(state) FROM subtotal_states",
							   "SELECT sum(x) FROM subtotals", .target = 3};

	need_sales(conn, rows);
	db_run(conn,
		   "CREATE UNLOGGED TABLE subtotal_states AS"
		   " SELECT exact_sum_state(x) AS state FROM sales GROUP BY (id - 1) / %d;"
		   "CREATE UNLOGGED TABLE subtotals AS SELECT exact_value(state) AS x FROM subtotal_states",
		   ROWS_PER_STATE);
	cache_table(conn, "subtotal_states");
	cache_table(conn, "subtotals");
	run_cases(conn, &merge, 1);
	db_run(conn, "DROP TABLE subtotal_states, subtotals");
}

static void
bench_shards(PGconn *conn, long rows)
{
	char *query = manual_query(SHARDS_PAGE, QUERY_SECTION, NULL);
	const Case sharded = {"3 shards, partials over fetched rows",
						  query,
						  "SELECT sensor, sum(x) FROM readings GROUP BY sensor ORDER BY sensor",
						  .target = 0.05,
						  .node = "Foreign Scan",
						  .settings = "SET treduce.enable_block_scan = on"};

	shards_start();
	shards_attach(conn, SHARD_SERVERS);
	for (int site = 1; site <= SHARD_SERVERS; site++)
	{
		db_run(shard_connection(site),
			   "SELECT setseed(0); INSERT INTO readings_%d"
			   " SELECT id, %d, id %% %d, 1000 * random() - 250, random()"
			   " FROM generate_series(1, %ld) id",
			   site, site, SENSORS, rows / SHARDED_FRACTION / SHARD_SERVERS);
		db_run(shard_connection(site), "VACUUM (FREEZE, ANALYZE) readings_%d", site);
	}

	prepare_case(conn, &sharded);
	if (strcmp(shard_traffic(conn, query), "10 partials, 10 partials, 10 partials") != 0)
		die("a shard sent rows for: %s", query);
	run_cases(conn, &sharded, 1);
	shards_stop();
	free(query);
}

void
bench_states(PGconn *conn, long rows)
{
	bench_merge(conn, rows);
	bench_shards(conn, rows);
}
