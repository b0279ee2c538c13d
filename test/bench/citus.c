/* exact_sum against the built-in on a Citus cluster, whose three servers share this machine. */
#include "bench.h"
#include "common/server/citus.h"

#define OURS "SELECT exact_sum(x) FROM distributed"
#define BUILTIN "SELECT sum(x) FROM distributed"

/* The plan of a distributed query shows that of one shard. */
static const Case cases[] = {
	{"sum, 4 shards on 2 workers", OURS, BUILTIN, .target = 0.5, .block_scan = true,
	 .node = "Task Count: 4"},
};

void
bench_citus(PGconn *conn, long rows)
{
	PGconn *coordinator;

	if (!citus_available(conn))
		return;

	/* The shards already keep the workers' cores busy. */
	citus_start("-c shared_buffers=512MB -c max_parallel_workers_per_gather=0");
	coordinator = citus_connect(COORDINATOR);
	db_run(coordinator, "CREATE UNLOGGED TABLE distributed (id bigint, x float8)");
	db_run(coordinator, "SELECT create_distributed_table('distributed', 'id', shard_count => 4)");
	db_run(coordinator,
		   "SELECT setseed(0); INSERT INTO distributed"
		   " SELECT id, 1000 * random() - 250 FROM (SELECT generate_series(1, %ld) AS id) ids",
		   rows);
	db_run(coordinator, "VACUUM (FREEZE, ANALYZE) distributed");

	run_cases(coordinator, cases, lengthof(cases));
	PQfinish(coordinator);
	citus_stop();
}
