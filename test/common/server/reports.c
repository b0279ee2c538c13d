#include "common/server/reports.h"

const Report reports[] = {
	{"total", "SELECT sum(amount) FROM orders"},
	{"text equality", "SELECT sum(amount) FROM orders WHERE status = 'paid'"},
	{"varchar and char",
	 "SELECT avg(amount), count(*) FROM orders WHERE channel <> 'web' AND country = 'DE'"},
	{"uuid", "SELECT sum(amount) FROM orders WHERE tenant = md5('3')::uuid"},
	{"enum", "SELECT priority, sum(amount) FROM orders WHERE priority <> 'low' GROUP BY 1"},
	{"LIKE a prefix", "SELECT sum(amount) FROM orders WHERE sku LIKE 'SKU-1%'"},
	{"ILIKE in long text", "SELECT sum(amount) FROM orders WHERE note ILIKE '%gift%'"},
	{"lower()", "SELECT sum(amount) FROM orders WHERE lower(status) = 'paid'"},
	{"IN and OR", "SELECT sum(amount) FROM orders WHERE status IN ('paid', 'open') AND (store IN "
				  "(1, 5, 9, 200) OR discount > 0.05)"},
	{"NOT IN",
	 "SELECT stddev(amount) FROM orders WHERE store NOT IN (3, 30, 300) AND NOT returned"},
	{"= ANY, many values",
	 "SELECT sum(amount) FROM orders WHERE customer = ANY ('{2,3,5,7,11,13,17,19,23,29,31,37}')"},
	{"IS DISTINCT FROM", "SELECT sum(amount) FROM orders WHERE channel IS DISTINCT FROM 'app' AND "
						 "returned IS NOT TRUE"},
	{"the last 90 days",
	 "SELECT sum(amount), count(*) FROM orders WHERE placed >= now() - interval '90 days'"},
	{"a year, by extract", "SELECT sum(amount) FROM orders WHERE extract(year FROM placed) = "
						   "extract(year FROM now()) - 1"},
	{"numeric comparison", "SELECT avg(amount) FROM orders WHERE price > 250"},
	{"CASE, coalesce, abs", "SELECT sum(CASE WHEN status = 'paid' THEN amount ELSE 0 END), "
							"avg(coalesce(discount, 0)), sum(abs(amount)) FROM orders"},
	{"pivot by CASE",
	 "SELECT store, sum(CASE status WHEN 'paid' THEN amount END), sum(CASE status WHEN 'open' THEN "
	 "amount END), sum(CASE status WHEN 'void' THEN amount END) FROM orders GROUP BY 1"},
	{"pivot by FILTER",
	 "SELECT country, sum(amount) FILTER (WHERE channel = 'web'), sum(amount) FILTER (WHERE "
	 "channel = 'app'), count(*) FILTER (WHERE returned) FROM orders GROUP BY 1"},
	{"NULLIF and GREATEST",
	 "SELECT avg(amount / nullif(quantity, 0)), sum(greatest(amount, 0)) FROM orders"},
	{"net revenue",
	 "SELECT channel, sum(amount * quantity * (1 - coalesce(discount, 0))) FROM orders GROUP BY 1"},
	{"by day", "SELECT date_trunc('day', placed), sum(amount) FROM orders GROUP BY 1 ORDER BY 1"},
	{"by month and status", "SELECT date_trunc('month', placed), status, sum(amount), count(*) "
							"FROM orders GROUP BY 1, 2 ORDER BY 1, 2"},
	{"by week in a named zone", "SELECT date_trunc('week', placed AT TIME ZONE 'America/Chicago'), "
								"avg(amount) FROM orders GROUP BY 1"},
	{"by ::date", "SELECT placed::date, sum(amount) FROM orders WHERE status <> 'void' GROUP BY 1"},
	{"by date_bin",
	 "SELECT date_bin('6 hours', placed, '2020-01-01'), avg(amount) FROM orders GROUP BY 1"},
	{"by to_char", "SELECT to_char(placed, 'YYYY-MM'), sum(amount) FROM orders GROUP BY 1"},
	{"by the month of a date",
	 "SELECT date_trunc('month', placed::date), sum(amount) FROM orders GROUP BY 1"},
	{"by band", "SELECT CASE WHEN amount < 0 THEN 'refund' WHEN amount < 500 THEN 'small' ELSE "
				"'large' END, sum(amount) FROM orders GROUP BY 1"},
	{"histogram", "SELECT floor(amount / 50) * 50, count(*), avg(amount) FROM orders GROUP BY 1"},
	{"min, avg, max", "SELECT store, min(amount), avg(amount), max(amount) FROM orders GROUP BY 1"},
	{"beside numeric and text",
	 "SELECT store, sum(amount), sum(price), max(status) FROM orders GROUP BY 1"},
	{"beside bool_or and bit_or", "SELECT country, avg(discount), bool_or(returned), "
								  "bit_or(quantity), max(placed) FROM orders GROUP BY 1"},
	{"ROLLUP", "SELECT status, store, sum(amount) FROM orders GROUP BY ROLLUP (1, 2)"},
	{"CUBE", "SELECT channel, country, grouping(channel, country), sum(amount), count(*) FROM "
			 "orders GROUP BY CUBE (1, 2)"},
	{"UNION ALL",
	 "SELECT kind, sum(x) FROM (SELECT 'sale' kind, amount x FROM orders WHERE NOT returned UNION "
	 "ALL SELECT 'return', -amount FROM orders WHERE returned) u GROUP BY 1"},
	{"top 10 of 30,000 groups",
	 "SELECT customer, sum(amount) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 10"},
	{"HAVING",
	 "SELECT sku, sum(amount) FROM orders GROUP BY 1 HAVING count(*) > 10 AND avg(amount) > 240"},
	{"a key that fools the planner",
	 "SELECT max(s) FROM (SELECT sum(amount) s FROM orders GROUP BY id % 300007) q"},
	{"join to one dimension",
	 "SELECT region, sum(amount) FROM orders JOIN stores ON stores.id = store GROUP BY 1"},
	{"join with a filter on the dimension",
	 "SELECT sum(amount) FROM orders JOIN stores ON stores.id = store WHERE region = 'region 3'"},
	{"left join to 30,000 customers",
	 "SELECT segment, avg(amount), count(*) FROM orders LEFT JOIN customers ON customers.id = "
	 "customer WHERE status = 'paid' GROUP BY 1"},
	{"join, by month and region", "SELECT date_trunc('month', placed), region, sum(amount) FROM "
								  "orders JOIN stores ON stores.id = store GROUP BY 1, 2"},
	{"EXISTS", "SELECT sum(amount) FROM orders WHERE EXISTS (SELECT FROM stores WHERE stores.id = "
			   "store AND region < 'region 5')"},
	{"join, times a column of the dimension",
	 "SELECT region, sum(amount * rate) FROM orders JOIN stores ON stores.id = store GROUP BY 1"},
	{"by Grafana's bucket", "SELECT floor(extract(epoch FROM placed) / 21600) * 21600, avg(amount) "
							"FROM orders GROUP BY 1"},
	{"a month through a B-tree", "SELECT status, date_trunc('day', placed), avg(amount) FROM orders"
								 " WHERE placed >= now() - interval '30 days' GROUP BY 1, 2"},
	{"join to two dimensions",
	 "SELECT region, segment, sum(amount) FROM orders JOIN stores ON stores.id = store JOIN "
	 "customers ON customers.id = customer GROUP BY 1, 2"},
	{"two text columns compared", "SELECT sum(amount) FROM orders WHERE status <> channel"},
	{"count(DISTINCT)",
	 "SELECT sum(amount), count(DISTINCT store) FROM orders WHERE status = 'paid'"},
};

const size_t report_count = lengthof(reports);

void
create_orders(PGconn *conn, long rows)
{
	db_run(conn,
		   "SELECT setseed(0); CREATE TYPE priority AS ENUM ('low', 'normal', 'high');"
		   "CREATE UNLOGGED TABLE orders AS SELECT id,"
		   " now() - (1 - (id + 2000 * random()) / %ld) * interval '1461 days' AS placed,"
		   " md5(floor(20 * random())::text)::uuid AS tenant,"
		   " ('{paid, paid, open, refunded, void}'::text[])[1 + floor(5 * random())] AS status,"
		   " ('{web, app, shop}'::varchar(10)[])[1 + floor(3.2 * random())] AS channel,"
		   " ('{DE, FR, US, JP, BR, IN}'::char(2)[])[1 + floor(6 * random())] AS country,"
		   " (enum_range(NULL::priority))[1 + floor(3 * random())] AS priority,"
		   " floor(400 * random())::int AS store, floor(30000 * random())::int AS customer,"
		   " 'SKU-' || floor(2000 * random()) AS sku, floor(8 * random())::smallint AS quantity,"
		   " 1000 * random() - 300 AS amount, nullif(floor(11 * random()), 0) / 100 AS discount,"
		   " round(500 * random()::numeric, 2) AS price, random() < 0.1 AS returned,"
		   " CASE WHEN random() < 0.2 THEN 'leave at the door, code ' || id END AS note"
		   " FROM (SELECT generate_series(1, %ld::bigint) AS id) ids",
		   rows, rows);
	db_run(conn, "CREATE INDEX ON orders (placed)");
	db_run(conn, "VACUUM (FREEZE, ANALYZE) orders");
	db_run(conn,
		   "CREATE TABLE stores AS"
		   " SELECT id, 'region ' || id %% 10 AS region, random() AS rate"
		   " FROM generate_series(0, 399) id;"
		   "CREATE TABLE customers AS"
		   " SELECT id, 'segment ' || id %% 7 AS segment FROM generate_series(0, 29999) id;"
		   "ALTER TABLE stores ADD PRIMARY KEY (id); ALTER TABLE customers ADD PRIMARY KEY (id);"
		   "ANALYZE stores, customers");
}
