/* The grammar of random aggregate queries. */
#include <stddef.h>

#include "random_query.h"

static const Rule rules[] = {
	/* g makes the query a correlated one, unless it has only one value. */
	{"prepare", "PREPARE query (float8, int, date, text, int[]) AS"
				" SELECT string_agg((g, result)::text, E'\\n' ORDER BY (g, result)::text)"
				" FROM (VALUES {outer rows}) v (g), LATERAL"},
	{"outer rows", "(2) | (3) | (5) | (7) | (4), (NULL), (1), (4) | (6), (0)"},
	{"execute",
	 "EXECUTE query ({float constant}, {int constant}, {date constant}, 'b', {int array})"},
	{"int array", "ARRAY[1, 5, 4] | ARRAY[2, NULL] | ARRAY[]::int[] | NULL"},
	{"settings", "SET work_mem = {work_mem}; SET max_parallel_workers_per_gather = {workers};"
				 "SET plan_cache_mode = force_{plan}_plan; SET enable_hashagg = {mostly on};"
				 "SET enable_parallel_append = {mostly on}; SET treduce.enable_simd = {mostly on};"
				 "SET parallel_leader_participation = {mostly on}; SET timezone = {zone};"
				 "SET enable_hashjoin = {mostly on}; SET enable_nestloop = {mostly on};"
				 "SET enable_seqscan = {mostly on}; SET enable_indexscan = {mostly on};"
				 "SET enable_bitmapscan = {mostly on}"},
	{"work_mem", "'4MB' | '4MB' | '4MB' | '64kB'"},
	{"workers", "0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 2"},
	{"plan", "custom | generic"},
	{"mostly on", "on | on | on | on | on | off"},
	{"zone", "'UTC' | 'EST5EDT,M3.2.0,M11.1.0' | 'America/St_Johns' | 'Australia/Lord_Howe' | "
			 "'Asia/Kathmandu'"},

	/* Keys that are equal may be spelt differently, and either may stand for its group. */
	{"select", "SELECT {calls} FROM t {where} {having} | SELECT {calls} FROM t {where} | "
			   "SELECT {key}, {calls} FROM t {where} GROUP BY 1 {having} | "
			   "SELECT {key}, {key}, {calls} FROM t {where} GROUP BY 2, 1 {having} | "
			   "SELECT {key}, {calls} FROM t {where} GROUP BY {unshown key}, 1 {having} | "
			   "SELECT {calls} FROM t {where} GROUP BY {unshown key} {having} | "
			   "SELECT {key}, {key}, {calls} FROM t {where} GROUP BY {sets} {having} | "
			   "SELECT k, {key}, GROUPING(k), {calls} FROM t {where} GROUP BY ROLLUP (2, k) | "
			   "SELECT tag, {key}, exact_sum(u), {calls} FROM ({branch}) t GROUP BY {sets} | "
			   "SELECT exact_sum(u), {calls} FROM ({union}) t {where} | "
			   "SELECT tag, {key}, exact_avg(u), {calls} FROM ({union}) t {where} GROUP BY 1, 2 | "
			   "SELECT {key}, {calls} FROM ({other source}) t GROUP BY 1 | "
			   "SELECT {indexed key}, {calls} FROM t WHERE {indexed test} GROUP BY 1 {having} | "
			   "SELECT {key}, {calls} FROM t WHERE {indexed test} AND {test} GROUP BY 1 | "
			   "{join select} | {join select} | {join select} | {join select}"},
	{"other source",
	 "SELECT *, ctid, tableoid, xmax FROM t {where} LIMIT 100000 | "
	 "WITH c AS MATERIALIZED (SELECT *, ctid, tableoid, xmax FROM t) TABLE c | "
	 "SELECT *, ctid, tableoid, xmax FROM t TABLESAMPLE BERNOULLI (70) REPEATABLE (1)"},

	/* Some tables have indexes on these columns. */
	{"indexed key", "k | i | q | tz | code | {bucket}"},
	{"indexed test", "i {compare} {int constant} | k IN (1, 2, 5) | q < 20 | code = 'a' | "
					 "tz {compare} {date constant} | ts > {date constant} | (i < 0 OR q = 3)"},

	/* The other queries seldom have only such parts as summaries serve. */
	{"summary select",
	 "SELECT {summary calls} FROM t {summary where} | "
	 "SELECT {summary key}, {summary calls} FROM t {summary where} GROUP BY 1 | "
	 "SELECT area, {summary calls} FROM t {left} JOIN d ON dk = k {summary where} GROUP BY 1"},
	{"summary where", " | WHERE {summary test} | WHERE {summary test} AND {summary test} | "
					  "WHERE {summary test} OR {summary test}"},
	{"summary test",
	 "{float column} {compare} {float scalar} | {int column} {compare} {int scalar} | "
	 "{time} {compare} {time scalar} | {time} {compare} {time scalar} | "
	 "{nullable} IS {not} NULL | {list test} | k {compare} {int scalar}"},
	{"summary key", "k | q | day | {bucket} | {bucket} | {bucket} | k % 2 | x > 0"},
	{"summary calls", "{summary call} {summary filter} | {summary calls}, {summary call} | "
					  "{summary calls}, {extreme}({float column}) + 0"},
	{"summary filter", " |  | FILTER (WHERE {summary test})"},
	{"summary call", "exact_sum({float column}) | exact_{unary}(x) | exact_{unary}(r) | count(*) | "
					 "count({time}) | sum({int column}) | avg({int column}) | {extreme}({time}) | "
					 "{extreme}({int column})"},

	/* No WHERE here can fail, as each order of the joins evaluates it for other rows. */
	{"join select",
	 "SELECT {join key}, {joint calls} FROM {fact} {join} {join where} GROUP BY 1 | "
	 "SELECT kind, {joint calls} FROM {fact} {join} {second join} {join where} GROUP BY 1 | "
	 "SELECT {key}, {joint calls}, max(fname), sum(fi) FROM {fact} {join} {large join} GROUP BY 1 "
	 "| "
	 "SELECT fname, {calls} FROM {fact} {large join} GROUP BY 1 | "
	 "SELECT {calls} FROM {fact} {join} {join where} {having} | "
	 "SELECT {join key}, {calls} FROM {fact} {join} {join where} GROUP BY 1 {having} | "
	 "SELECT {join key}, {key}, {calls} FROM {fact} {join} {join where} GROUP BY 1, 2 | "
	 "SELECT area, kind, {calls} FROM {fact} {join} {second join} {join where} GROUP BY 1, 2 | "
	 "SELECT area, {calls} FROM {fact}, (TABLE d) d WHERE dk = k GROUP BY ROLLUP (1) | "
	 "SELECT area, {calls} FROM d {side} JOIN {fact} ON dk = k GROUP BY 1 | "
	 "SELECT {key}, {calls} FROM t WHERE {semijoin} GROUP BY 1 | "
	 "SELECT {calls} FROM t WHERE {semijoin} AND {semijoin}"},
	{"fact", "(SELECT *, ctid, tableoid, xmax FROM t) t"},
	{"join",
	 "{left} JOIN d ON dk = k | {left} JOIN d ON dk = k AND {on} | {left} JOIN d ON {on} | "
	 "{left} JOIN d ON dk = k AND dcode = code | {left} JOIN d ON dk + 1 = s % 9 | "
	 "{left} JOIN d ON dk::bigint = k AND dk = q | {left} JOIN d ON dcode::char(2) = padded | "
	 "{left} JOIN d ON dk / 8::float8 = w | {left} JOIN d ON upper(dcode) = upper(note) | "
	 "{left} JOIN d ON dcode = code | {left} JOIN d ON dnum = num | CROSS JOIN d | "
	 "{left} JOIN (SELECT dk, dcode, coalesce(area, code) area, size FROM d, (SELECT 'z' code) c) "
	 "d ON dk = k | "
	 "{left} JOIN LATERAL (SELECT * FROM d WHERE dk < k ORDER BY dk, size LIMIT 2) d ON true"},
	{"second join",
	 "{left} JOIN e ON ek = dk | {left} JOIN e ON ek = q | {left} JOIN e ON ek = size AND flag"},
	{"large join", "{left} JOIN f ON fi = i | {left} JOIN f ON fi = i AND fi % 3 <> k | "
				   "{left} JOIN f ON fname = i::text | {left} JOIN f ON fi = i AND fi % 9 = k"},
	{"joint calls", "{joint call} | {calls}, {joint call} | {joint call}, {joint call}"},
	{"joint call",
	 "exact_sum({float} * size) | exact_avg(y / (size + 1)), count(area) | "
	 "exact_sum(x) FILTER (WHERE size > k), max(area) | exact_corr(y, dk), sum(size / 3.0)"},
	{"left", " |  | LEFT"},
	{"side", "LEFT | RIGHT | FULL"},
	{"on", "size > k | size < 4 | flag | area IS DISTINCT FROM code | size = g | (mood = 'calm' OR "
		   "size = 1)"},
	{"join where", " |  | WHERE size > 2 | WHERE flag | WHERE area IS NULL | WHERE k = g | WHERE y "
				   "< 0.05 AND size <> $2 | "
				   "WHERE (size = 1 OR code = 'a')"},
	{"join key", "area | area | size + k | coalesce(area, code) | 12 / size | dk | CASE WHEN size "
				 "> 2 THEN 100 / s END"},
	{"semijoin",
	 "k IN (SELECT dk FROM d WHERE size > 2) | {not} EXISTS (SELECT FROM d WHERE dk = k AND {on}) "
	 "| "
	 "{not} EXISTS (SELECT FROM f WHERE fi = i AND fi % 3 <> k) | i IN (SELECT fi FROM f) | "
	 "{not} EXISTS (SELECT FROM d, e WHERE dcode = code AND ek = size) | q IN (SELECT ek FROM e)"},
	{"sets", "ROLLUP (1, 2) | CUBE (1, 2) | GROUPING SETS (1, 2) | 1, ROLLUP (2) | GROUPING SETS "
			 "((1, 2), (), ())"},
	{"union", "{branch} UNION ALL {branch} | {branch} UNION ALL {branch} UNION ALL {branch}"},
	{"branch", "SELECT *, ctid, tableoid, xmax, {tag} tag, {branch value} u FROM t {branch where}"},
	{"tag", "'one'::text | 'two'::text | note | NULL::text"},
	{"branch value", "x | x | y | r | {float}"},
	{"branch where", " |  | WHERE {test}"},
	{"where", " | WHERE {condition} | WHERE {test} AND {condition} | "
			  "WHERE {condition} AND {condition} AND {test}"},
	{"having", " |  |  | HAVING count(*) > 2 | HAVING exact_sum({float}) > 0 OR min(k) = 1"},
	{"key", "k | k | s | i | q | flag | code | note | day | tz | id | o | letter | label | mac | "
			"hour | cash | round({decimal}, 1) | k % 2 | {int} | date_trunc('month', ts) | "
			"left(note, 2) | "
			"coalesce(note, code) | ({condition}) | ARRAY[k, s] | tableoid | k + g | "
			"{bucket} | {bucket} | {bucket} | {bucket} | padded | mood | upper(code) | CASE WHEN "
			"{test} THEN 'yes' ELSE note END | nullif(code, 'a')"},
	{"bucket",
	 "date_trunc({unit}, {time}) | date_trunc({unit}, tz) | {time}::date | date_trunc({unit}, tz, "
	 "{zone}) | date_trunc({unit}, tz AT TIME ZONE {zone}) | "
	 "(tz AT TIME ZONE 'CET')::date | date_bin('70 min', ts, '2001-01-01') | date_bin('1 day', tz, "
	 "'2020-02-01') | extract({field} FROM {time}::timestamptz) | date_part('hour', ts) | "
	 "floor(extract(epoch FROM tz) / 21600) * 21600 | floor(date_part('epoch', ts) / 90) | "
	 "date_bin('5 hours', tz, timestamp '2020-02-01') | "
	 "to_char(tz, {format}) | date_trunc('day', tz) + (tz - tz::date) | tz::date - "
	 "date_trunc('hour', tz)::date"},
	{"unit", "'day' | 'day' | 'hour' | 'minute' | 'WEEK' | 'Months' | 'year' | 'second'"},
	{"field", "dow | hour | minute | year | day | epoch | timezone_hour"},
	{"format", "'YYYY-MM' | 'YYYY-MM-DD' | 'DD HH24' | 'Q OF' | 'FMMonth IYYY-IW' | 'Day a.m.'"},
	{"unshown key", "y | r | w | num | {decimal} | span | clock | {float} | (k, code) | ctid"},

	{"calls", "{exact} {filter} | {calls}, {exact} {filter} | {calls}, {companion} {filter} | "
			  "{companion} {filter}, {calls} | {calls}, {tied companion}"},
	{"filter", " |  |  | FILTER (WHERE {condition}) | FILTER (WHERE {test} AND {test})"},
	{"exact", "exact_sum({float}) | exact_sum({float}) | exact_{unary}({float}) | "
			  "exact_{unary}({real}) | {unsigned call} | exact_regr_slope({float}, "
			  "({int})::bigint) | exact_{binary}({float}, {float}) | "
			  "exact_merge(state) | exact_avg(state) | exact_sum(x), exact_avg(x) | "
			  "{decimal call} | {decimal call} | {decimal call} | {decimal call} | "
			  "exact_corr(({int})::bigint, {float}) | exact_stats_state(b, ({int})::bigint) | "
			  "{kept call} | {matrix call} | exact_sum({condition}) | exact_norm({float}, {p}) | "
			  "exact_{extreme}({float}, {policy}) | exact_{extreme}({int}, {policy})"},
	{"unary", "sum | avg | avg | var_pop | stddev | min | max | norm | product | sum_state | "
			  "stats_state | skewness | kurtosis_pop | moments_state"},
	{"binary", "corr | covar_samp | regr_slope | regr_avgx | dot | weighted_avg | stats_state | "
			   "cosine_similarity"},
	{"kept call",
	 "exact_median({float}) | exact_percentile(x, 0.9), exact_median(x) | "
	 "exact_percentile({float}, ARRAY[0.1, 1]) | exact_integral({float}, tz) | "
	 "exact_time_weighted_avg({float}, ts, 'locf') | exact_counter_delta({float}, ts) | "
	 "exact_first({float}, tz) | exact_last({float}, ts)"},
	{"matrix call", "exact_corr_matrix(ARRAY[{float}, {float}, {int}]) | "
					"exact_matrix_state(ARRAY[x, {float}]) | "
					"exact_least_squares({float}, ARRAY[{float}, y])"},
	{"unsigned call", "exact_geometric_mean(abs({float})) | exact_harmonic_mean(abs({float})) | "
					  "exact_weighted_stddev_samp({float}, abs({float}))"},
	{"decimal call", "exact_sum({decimal}) | exact_{total}({decimal}) | exact_{total}({int}) | "
					 "exact_{extreme}({decimal}) | exact_{extreme}({decimal}, {policy}) | "
					 "exact_dot({decimal}, {decimal}) | "
					 "exact_dot({int}, b) | exact_sum_state({decimal}) | "
					 "exact_moments_state({decimal}) | exact_stats_state(b)"},
	{"total", "sum | avg | var_pop | stddev"},
	{"p", "1 | 2 | 2.5 | 'Infinity'"},
	{"policy", "'omit' | 'largest' | 'propagate'"},
	{"extreme", "min | max"},
	{"companion",
	 "count(*) | count({key}) | count({float}) | count(place) | count(t) | sum({int}) | "
	 "avg({int}) | exact_sum({int}) | {extreme}({int}) | {extreme}({time}) | "
	 "regr_count({float}, {float}) | sum(num) | avg(num) | sum(num * 2) | sum({int}::numeric) | "
	 "{total}({decimal}) | {total}({decimal}) | {total}({int}) | sum(cash) | "
	 "{extreme}(note) | {extreme}(code) | {extreme}(mood) | {extreme}(ARRAY[k]) | {extreme}(cash) "
	 "| "
	 "bool_and({condition}) | bool_or({condition}) | every(flag) | bit_and({int}) | bit_or({int}) "
	 "| bit_xor({int}) | bit_or(k::bit(4))"},

	/* Of equal values that are spelt differently, these may return either. */
	{"tied companion",
	 "{extreme}({float}) {filter} + 0 | {extreme}({real}) {filter} + 0::real | "
	 "trim_scale({extreme}({decimal}) {filter}) | {extreme}(padded) {filter}::text"},

	{"condition",
	 "{test} | {test} | {test} | {test} | ({condition} OR {condition}) | "
	 "({condition} AND {condition}) | NOT ({condition}) | ({test}) IS NOT TRUE | "
	 "{float} {compare} {float} | {int} {compare} {int scalar} | {other test} | {text test} | "
	 "{decimal} {compare} {decimal} | {decimal} IS {not} DISTINCT FROM {decimal scalar} | "
	 "{text test} | {list test} | ({condition}) IS {not} {truth} | {float} IS {not} DISTINCT FROM "
	 "{float} | "
	 "{int} IS {not} DISTINCT FROM {int scalar} | {time} IS DISTINCT FROM {time} | CASE WHEN "
	 "{condition} THEN {condition} ELSE {test} END | coalesce({condition}, {test})"},
	{"test", "{float column} {compare} {float scalar} | {float column} {compare} {float column} | "
			 "{int column} {compare} {int scalar} | {int scalar} {compare} {int column} | "
			 "{int column} {compare} {float column} | r {compare} w | r {compare} {float scalar} | "
			 "k {compare} {int scalar} | "
			 "{time} {compare} {time scalar} | {time} {compare} {time} | flag | NOT flag | "
			 "{decimal column} {compare} {decimal scalar} | cost {compare} rate | "
			 "flag {compare} (g > 2) | {nullable} IS NOT NULL | {nullable} IS {not} NULL"},
	{"other test", "note LIKE 'a%' | note NOT LIKE '%bb' | code <> $4 | code = 'a' | num > 1 | "
				   "k IN (1, 2, 5, $2) | k IN (SELECT generate_series(0, g)) IS TRUE | "
				   "(SELECT s > k) | ctid > '(1,3)' | tableoid <> 't'::regclass | xmax = 0 | "
				   "t IS NOT NULL | now() > '2000-01-01' | $2 > 0 | k = 4 | k = g"},
	{"truth", "TRUE | FALSE | UNKNOWN"},
	{"text test", "{text} {compare} {text scalar} | {text} = {text scalar} | {text} {not} LIKE "
				  "'a%' | {text} {not} IN ('a', 'bb', $4) | {text} IS DISTINCT FROM 'a' | note = "
				  "code | note = repeat('compressed', 500) | "
				  "id {compare} md5('7')::uuid | mood {compare} 'calm' | mood IN ('sad', 'happy') "
				  "| note < 'b' COLLATE \"C\" | {bucket} IS NULL | tz::date = $3"},
	{"text", "note | note | code | padded | label | lower(padded)"},
	{"text scalar", "'a' | 'b  ' | '' | $4 | (SELECT 'c') | g::text"},
	{"list test",
	 "{int} {not} IN (1, 3, {int scalar}) | {int column} = ANY ($5) | k <> ALL ($5) | i {not} IN "
	 "(1, 3, 5, 7, 9, 11, 13, 15, 17, {int constant}) | y {not} IN (0.05, 0.01) | k IN (s, q) | "
	 "day {not} IN ({date constant}, $3) | b = ANY (ARRAY[3::quantity, g]) | s <> ANY ($5)"},
	{"compare", "< | <= | > | >= | <> | <> | >= | ="},
	{"not", " | NOT"},
	{"nullable", "{float column} | {int column} | {time} | note | id | place"},

	{"float", "{float column} | x | y | z | ({float} {operator} {float}) | (- {float}) | "
			  "({float} {operator} {float scalar}) | ({float scalar} {operator} {float}) | "
			  "({real} {operator} {float column}) | {real}::float8 | {int}::float8 | {other float} "
			  "| {choice of floats} | {choice of floats}"},
	{"other float", "abs({float}) | sqrt(y) | coalesce({float}, 1) | {decimal}::float8 | "
					"CASE WHEN {test} THEN {float} END | length(note)::float8"},
	{"choice of floats", "CASE WHEN {condition} THEN {float} WHEN {test} THEN {float} ELSE {float "
						 "scalar} END | CASE k WHEN 1 THEN {float} WHEN {int scalar} THEN {float} "
						 "END | CASE code WHEN 'a' THEN {float} ELSE {float} END | "
						 "CASE {int} WHEN 3 THEN {float} END | coalesce({float}, {float}, {float "
						 "scalar}) | nullif({float}, {float scalar}) | {bound}({float}, {float}, "
						 "{float scalar}) | abs({real})::float8 | "
						 "CASE WHEN {int column} <> 0 THEN (100 / s)::float8 END"},
	{"bound", "greatest | least"},
	{"real", "r | r | w | ({real} {operator} {real}) | (- {real}) | (r * 0.1::real) | y::real | "
			 "coalesce(r, {real}) | nullif(r, w) | {bound}(r, {real})"},
	{"float column", "x | y | z | r::float8"},
	{"float scalar", "{float constant} | {float constant} | $1 | (1 / $1) | g::float8 | "
					 "(SELECT 0.05::float8) | 0.1::real"},
	{"float constant", "1::float8 | 0.05::float8 | 100::float8 | (-2.5)::float8 | 3::float8 | "
					   "0.5::float8 | '{special float}'::float8 | NULL::float8"},
	{"special float", "0 | -0 | NaN | Infinity | -Infinity | 1e300 | 1e-300"},
	{"operator", "+ | - | * | * | /"},

	{"int", "{int column} | {int column} | {int column} | ({int} {operator} {int}) | (- {int}) | "
			"({int} {operator} {int scalar}) | ({int} % {int scalar}) | ({int} % {int column}) | "
			"{int}::bigint | {other int} | {other int}"},
	{"other int",
	 "hashtext(note) | o::int | length(note) | (day - date '2020-01-01') | "
	 "{int}::smallint | abs({int}) | nullif({int}, {int scalar}) | {bound}({int}, {int}) | "
	 "coalesce({int}, {int scalar}) | CASE WHEN {test} THEN {int} ELSE {int} END"},
	{"int column", "i | s | q | b | k"},
	{"int scalar", "{int constant} | {int constant} | {int constant} | $2 | $2 | g | (12 / $2) | "
				   "(SELECT 3) | (SELECT 6 / g) | hashtext('c') | hashtext($4)"},
	{"int constant", "3 | 5 | 2 | 7::smallint | (-1) | 20::bigint | 4 | 1 | {special int}"},
	{"special int", "0 | NULL::int | 2147483647"},

	{"decimal", "{decimal column} | {decimal column} | ({decimal} {operator} {decimal}) | "
				"({decimal} {operator} {decimal scalar}) | ({decimal} * {int}) | (- {decimal}) | "
				"{other decimal} | {other decimal}"},
	{"other decimal",
	 "abs({decimal}) | round({decimal}) | round({decimal}, k) | round({decimal}, {places}) | "
	 "{decimal}::numeric(38, 3) | {int}::numeric | coalesce({decimal}, {decimal scalar}) | "
	 "nullif({decimal}, {decimal}) | "
	 "{bound}({decimal}, {decimal}) | CASE WHEN {test} THEN {decimal} ELSE {decimal scalar} END | "
	 "CASE num WHEN 1 THEN {decimal} END"},
	{"decimal column", "cost | rate | num | cost"},
	{"decimal scalar", "1.0 | 0.05 | 0.000 | 1e19 | (-1.5e-20) | $2::numeric | g * 0.5 | (SELECT "
					   "2.50) | NULL::numeric"},
	{"places", "2 | 0 | -1 | 19 | 38 | 39"},

	{"time", "day | ts | tz"},
	{"time scalar", "{date constant} | $3 | timestamp '2020-03-08 02:30' | "
					"timestamptz '2020-02-10 06:00' | now() - interval '100 years' | "
					"$3 + interval '6 hours' | current_date | timestamp '-infinity'"},
	{"date constant", "date '2020-02-01' | date '2020-03-08' | date '2020-01-20' | "
					  "date '2020-03-01' | date 'infinity' | date '300000-01-01'"},
	{0}};

const Grammar query_grammar = {rules, NULL};
