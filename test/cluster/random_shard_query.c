/*
 * The grammar of random queries on shards.
 *
 * These rules replace those of the same name.  Most of their parts can be sent to a shard, and
 * many are of the kinds that postgres_fdw, left to itself, sends with another meaning.
 */
#include "random_query.h"

static const Rule rules[] = {
	{"prepare", "PREPARE query (float8, int, date, text, int[]) AS"
				" SELECT string_agg(shown((g, result)), E'\\n' ORDER BY shown((g, result)))"
				" FROM (VALUES {outer rows}) v (g), LATERAL"},
	{"settings",
	 "SET plan_cache_mode = force_{plan}_plan; SET enable_hashagg = {mostly on};"
	 "SET enable_partitionwise_aggregate = {seldom on}; SET treduce.replace_builtins = {seldom on};"
	 "SET timezone = {zone}; SET timezone_abbreviations = {abbreviations};"
	 "SET datestyle = {date style}; SET intervalstyle = {interval style};"
	 "SET extra_float_digits = {float digits}"},
	{"seldom on", "off | off | off | on"},
	{"zone", "'UTC' | 'Asia/Kolkata' | 'America/St_Johns' | 'Asia/Shanghai' | 'UTC+3'"},
	{"abbreviations", "'Default' | 'India' | 'Australia'"},
	{"date style", "'ISO, MDY' | 'SQL, DMY' | 'SQL, MDY' | 'German, DMY' | 'Postgres, DMY'"},
	{"interval style", "postgres | sql_standard | sql_standard | iso_8601 | postgres_verbose"},
	{"float digits", "1 | 0 | -12"},

	{"select",
	 "SELECT {calls} FROM t {where} {having} | "
	 "SELECT {key}, {calls} FROM t {where} GROUP BY 1 {having} | "
	 "SELECT {key}, {key}, {calls} FROM t {where} GROUP BY 2, 1 | "
	 "SELECT k, {calls} FROM t {where} GROUP BY 1 {having} | "
	 "SELECT k FROM t {where} GROUP BY 1 ORDER BY exact_sum({float}), 1 LIMIT 3 | "
	 "SELECT {calls} FROM t {where} GROUP BY {unshown key} | "
	 "SELECT 'all', {key}, {calls}, count(*) OVER () FROM t {where} GROUP BY 1, 2 | "
	 "SELECT tag, exact_sum(atan2(u, x)), exact_max(x * (10 / n)) FILTER (WHERE k > n), {calls}"
	 " FROM ({branch} UNION ALL {branch}) t GROUP BY 1"},
	{"branch", "SELECT *, {tag} tag, {branch value} u, {branch number} n FROM t"},
	{"branch value", "x | r | 1::float8 | '-0'::float8 | i::float8"},
	{"branch number", "k | 1 | 2"},

	/* No WHERE here can fail, as the shard and the pruning of partitions spare it other rows. */
	{"where", " |  | WHERE k {compare} {int constant} | WHERE day {compare} {date constant} | "
			  "WHERE flag AND s {compare} g | WHERE k = $2 | WHERE g <> 0 | WHERE code = 'a' | "
			  "WHERE ratio(s, 8) {compare} 2.2 | WHERE square(i) > 1e5"},
	{"having", " |  |  | HAVING count(*) > 2 | HAVING ratio(count(*), 3) > 1.5 | "
			   "HAVING coalesce(exact_sum(y), 0) > 0.3"},
	{"key", "k | s | flag | code | day | {int} | {int} | ({test}) | {bucket} | {bucket} | "
			"ratio(k, 2) + 0 | upper(code) | padded | widened(padded) | k + g | "
			"CASE WHEN {test} THEN 'yes' ELSE code END | CASE code WHEN 'a' THEN 1 END"},
	{"bucket", "date_trunc({unit}, ts) | (tz AT TIME ZONE {named zone})::date | "
			   "date_trunc({unit}, tz AT TIME ZONE {named zone}) | ts AT TIME ZONE {named zone} | "
			   "date_trunc('day', tz, {named zone}) | extract(dow FROM day) | "
			   "date_bin('70 min', ts, '2001-02-03') | (ts + {interval})::date | moment(day)"},
	{"named zone", "'UTC' | 'Europe/Paris' | 'Asia/Kathmandu' | 'IST' | 'CST' | 'EST'"},
	{"interval", "interval '-1 day -2 hours' | interval '1 month -3 days' | interval '-1-2'"},
	{"unshown key", "y | r | num | span | {float} | note COLLATE \"C\""},

	{"calls", "{exact} {filter} | {exact} {filter} | {calls}, {exact} {filter} | "
			  "{exact}, {companion} {filter} | {exact}, {tied companion}"},
	{"filter", " |  | FILTER (WHERE {condition})"},
	{"exact", "exact_sum({float}) | exact_sum({float}) | exact_{unary}({float}) | "
			  "exact_{unary}({real}) | exact_{binary}({float}, {float}) | exact_merge(state) | "
			  "exact_{binary}({int}, {float}) | exact_regr_slope({float}, b) | "
			  "exact_sum(CASE WHEN {folded} THEN {int} ELSE y END) | {kept call} | {matrix call}"},
	{"companion", "count(*) | count({float}) | sum({int}) | avg({int}) | {extreme}({int}) | "
				  "sum({decimal}) | {extreme}({time}) | {extreme}(code) | bool_or({condition})"},
	{"decimal", "num | (num * {int}) | cents({int}) | cents(num) | third({int})"},

	{"condition", "{test} | {test} | {test} | ({test} OR {test}) | ({test} AND {test}) | "
				  "NOT ({test}) | {float} {compare} {float} | {int} IS DISTINCT FROM {int scalar}"},
	{"test", "{float column} {compare} {float scalar} | {int column} {compare} {int scalar} | "
			 "day {compare} {date constant} | day {compare} $3 | flag | {nullable} IS {not} NULL | "
			 "ts {compare} timestamp '2020-03-02 02:30' | tz {compare} '2020-02-03 06:00' | "
			 "ts - timestamp '2020-02-01' {compare} {interval} | ratio(s, 8) {compare} 2.2 | "
			 "day IN ({date constant}, '2020-02-03') | code {compare} $4 | k = ANY ($5) | "
			 "padded = widened(code) | note LIKE 'a%' | k IN (1, g, $2)"},
	{"nullable", "x | i | day | note"},

	/* The planner folds such a CASE, at least in a custom plan, and leaves its cast behind. */
	{"folded", "true | false | $2 > 2 | $4 = 'b'"},
	{"float", "{float column} | {float column} | ({float} {operator} {float}) | (- {float}) | "
			  "({float} {operator} {float scalar}) | ({int} {operator} {float column}) | "
			  "ratio({int}, {int}) | ratio({real}, {real}) | square({int}) | square({real}) | "
			  "(CASE WHEN {folded} THEN {int} ELSE x END / {int}) | abs({float}) | "
			  "(CASE WHEN {folded} THEN r ELSE x END * r) | atan2({float scalar}, - y) | "
			  "CASE WHEN {test} THEN {float} ELSE {float scalar} END | {other float}"},
	{"other float",
	 "{int}::float8 | num::float8 | coalesce({float}, 1) | z | length(note)::float8"},
	{"float column", "x | y | y | r::float8"},
	{"float scalar", "{float constant} | {float constant} | pi() | (1 / 3::float8) | $1 | $1 | "
					 "g::float8 | (1 / $1) | (6 / g)::float8 | (SELECT 6 / g)::float8"},
	{"real", "r | r | (r * 0.1::real) | (- {real}) | y::real"},
	{"int", "{int column} | {int column} | {int column} | ({int} {operator} {int}) | "
			"({int} {operator} {int scalar}) | ({int} % {int scalar}) | twice({int}) | "
			"CASE WHEN {test} THEN {int scalar} ELSE {int} END | "
			"(12 / CASE WHEN k > {int scalar} THEN k + 2 ELSE 0 END)"},
	{"int column", "i | s | s | k | k | b"},
	{"int scalar", "{int constant} | {int constant} | {int constant} | $2 | g | g | (12 / $2)"},
	{"date constant", "date '2020-02-01' | date '2020-03-08' | date '2020-01-20' | "
					  "date '2020-03-02' | date 'infinity'"},
	{0}};

const Grammar shard_grammar = {rules, &query_grammar};
