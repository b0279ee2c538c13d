/* exact_sum against the built-in on a hypertable of 30 chunks, before and after compression. */
#include "bench.h"
#include "common/server/timescaledb.h"

#define TOTAL(sum) "SELECT " sum "(x) FROM readings"
#define HOURLY(sum)                                                                                \
	"SELECT max(s) FROM (SELECT " sum "(x) s FROM readings GROUP BY time_bucket('1 hour', ts)) q"
#define COLUMNAR "(ColumnarScan)"

static const Case uncompressed_cases[] = {
	{"sum, block scan", TOTAL("exact_sum"), TOTAL("sum"), .block_scan = true},
	{"sum, row by row", TOTAL("exact_sum"), TOTAL("sum"), .block_scan = false},
	{"hourly sums, block scan", HOURLY("exact_sum"), HOURLY("sum"), .block_scan = true},
	{"hourly sums, row by row", HOURLY("exact_sum"), HOURLY("sum"), .block_scan = false},
};

static const Case compressed_cases[] = {
	{"sum, compressed", TOTAL("exact_sum"), TOTAL("sum"), .node = COLUMNAR},
	{"hourly sums, compressed", HOURLY("exact_sum"), HOURLY("sum"), .node = COLUMNAR},
};

void
bench_timescaledb(PGconn *conn, long rows)
{
	if (!timescaledb_available(conn))
		return;

	timescaledb_start("timescaledb,treduce", "-c shared_buffers=2GB");
	conn = timescaledb_connect();
	db_run(conn, "CREATE TABLE readings (ts timestamptz NOT NULL, sensor int, x float8);"
				 "SELECT create_hypertable('readings', by_range('ts', interval '1 day'))");
	db_run(conn,
		   "SELECT setseed(0); INSERT INTO readings"
		   " SELECT timestamptz '2024-01-01 00:00+00' + interval '30 days' * i / %1$ld,"
		   "  i %% 10, 1000 * random() - 250 FROM generate_series(0, %1$ld - 1) i",
		   rows);
	db_run(conn, "VACUUM (FREEZE, ANALYZE) readings");
	run_cases(conn, uncompressed_cases, lengthof(uncompressed_cases));

	db_run(conn, "ALTER TABLE readings SET (timescaledb.compress, timescaledb.compress_orderby = "
				 "'ts', timescaledb.compress_segmentby = 'sensor');"
				 "SELECT compress_chunk(c) FROM show_chunks('readings') c");
	db_run(conn, "VACUUM (FREEZE, ANALYZE)");
	run_cases(conn, compressed_cases, lengthof(compressed_cases));
	PQfinish(conn);
	timescaledb_stop();
}
