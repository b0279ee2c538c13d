/*
 * Numerics and integers, with the built-ins' own names: under treduce.replace_builtins
 * and without.
 */
#include "bench.h"

#define REPLACED(name, query, most)                                                                \
	{                                                                                              \
		name, query, query, .target = (most), .block_scan = true, .replaced = true, .slow = true   \
	}

static const Case cases[] = {
	REPLACED("sum of numeric", "SELECT sum(amount) FROM ledger", 0.3),
	REPLACED("stddev of numeric", "SELECT stddev(amount) FROM ledger", 0.2),
	REPLACED("quantity times price, by account",
			 "SELECT account, sum(quantity * price) FROM ledger GROUP BY 1", 0.25),
	REPLACED("grouped, as TPC-H Q1",
			 "SELECT currency, sum(price), sum(price * (1 - discount)), avg(amount), count(*),"
			 " sum(price * (1 - discount) * (1 + discount)) FROM ledger"
			 " WHERE booked < '2030-01-01' AND discount < 0.095 GROUP BY 1",
			 0.18),
	REPLACED("counts and integers",
			 "SELECT currency, count(*), sum(quantity), max(booked) FROM ledger GROUP BY 1", 0.3),
	REPLACED("a division in each row", "SELECT sum(amount / quantity) FROM ledger", 1.15),
	REPLACED("products past 128 bits", "SELECT sum(amount * 1e40 * price) FROM ledger", 1.15),
	{"a sum state of numeric, over sum", "SELECT exact_sum_state(amount) FROM ledger",
	 "SELECT sum(amount) FROM ledger", .block_scan = true, .slow = true},
	{"the same row by row", "SELECT exact_sum_state(amount) FROM ledger",
	 "SELECT sum(amount) FROM ledger", .slow = true},
};

void
bench_decimals(PGconn *conn, long rows)
{
	db_run(conn,
		   "SELECT setseed(0); CREATE UNLOGGED TABLE ledger AS"
		   " SELECT date '2024-01-01' + (1000 * random())::int AS booked,"
		   " (500 * random())::int AS account, 1 + (19 * random())::int AS quantity,"
		   " ('{USD, EUR, JPY, GBP, CHF, BRL}'::char(3)[])[1 + floor(6 * random())] AS currency,"
		   " (500 * random())::numeric(18, 4) AS price, (1e4 * random() - 4e3)::numeric(18, 2) AS "
		   "amount,"
		   " (random() / 10)::numeric(4, 2) AS discount FROM generate_series(1, %ld)",
		   rows / 2);
	cache_table(conn, "ledger");
	db_run(conn, "LOAD 'treduce'");
	run_cases(conn, cases, lengthof(cases));
	db_run(conn, "DROP TABLE ledger");
}
