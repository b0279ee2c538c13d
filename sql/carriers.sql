-- What Citus does with the carrier aggregates, step by step, without Citus.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\i sql/include/every_call.sql
\i sql/include/carried_calls.sql
\set ECHO all

-- The calls below reach every carrier, and name none that is missing.
SELECT proname, carrier
FROM (SELECT proname::text FROM pg_proc WHERE proname LIKE 'treduce\_%\_carrier') p
FULL JOIN carried_calls ON carrier = proname
WHERE (proname IS NULL) <> (carrier IS NULL);

-- The coordinator starts from NULL, and folds the shards' states with the combine function.
CREATE AGGREGATE pg_temp.combine(bytea) (SFUNC = treduce_carrier_combine, STYPE = bytea);

-- The result of a call from five shards, of which the last is empty
CREATE FUNCTION pg_temp.from_shards(c carried_calls, filter text, on_shard name, wire text,
                                    arrival text) RETURNS text LANGUAGE sql
RETURN rows_of(format(
    'SELECT treduce_finish(pg_temp.combine(%s ORDER BY %s), %L, NULL::%s)
     FROM generate_series(0, 4) shard,
          LATERAL (SELECT %s(%s) FROM carried_samples WHERE n %% 4 = shard AND %s) s(state)',
    wire, arrival, c.aggregate, c.result_type, on_shard, c.arguments, filter));

-- A worker runs the carrier, or the native "partial" if it has treduce preloaded.
SELECT filter, count(*) > 100 AS many_calls,
       array_agg(call) FILTER (WHERE sharded <> native) AS disagreeing
FROM carried_calls c,
     unnest('{n < 0, n < 4, n = 9, n <= 60, n <= 71, true}'::text[]) WITH ORDINALITY f(filter, i),
     rows_of(format('SELECT %s FROM carried_samples WHERE %s', call, filter)) native,
     (VALUES ('_carrier', 'byteain(byteaout(state))', 'shard'),
             ('_carrier', 'byteasend(state)', 'shard DESC'),
             ('_partial', 'state', 'shard * 3 % 5')) v(ending, wire, arrival),
     pg_temp.from_shards(c, filter, replace(carrier, '_carrier', ending), wire, arrival) sharded
WHERE carrier IS NOT NULL
GROUP BY i, filter ORDER BY i;

-- Both give the same bytes, and an empty shard sends NULL.
SELECT carrier
FROM (SELECT DISTINCT carrier, arguments FROM carried_calls WHERE carrier IS NOT NULL) c,
     format('%s(%s)', carrier, arguments) call,
     replace(call, '_carrier', '_partial') native
WHERE rows_of(format('SELECT %s = %s FROM carried_samples', call, native)) <> '(t)'
   OR rows_of(format('SELECT %s, %s FROM carried_samples WHERE n < 0', call, native)) <> '(,)';

-- By hand: 1e17 + 3 - 1e17 is 3, and the mean is 1.
SELECT treduce_sum_float8_carry(treduce_sum_float8_carry(NULL, 1e17), 3) AS first,
       treduce_sum_float8_carry(NULL, -1e17) AS second,
       treduce_product_float8_carry(NULL, 2) AS product \gset
SELECT treduce_finish(state, 'exact_sum(float8)', NULL::float8) AS sum,
       treduce_finish(state, 'exact_avg(float8)', NULL::float8) AS avg
FROM treduce_carrier_combine(:'first', :'second') state;

-- One call of treduce_finish may meet several aggregates.
SELECT treduce_finish(treduce_carrier_combine(:'first', :'second'), aggregate, NULL::float8)
FROM unnest('{exact_sum(float8), exact_avg(float8), NULL}'::regprocedure[]) aggregate;

-- Wrong kinds
SELECT treduce_sum_float8_carry(:'product', 1);
SELECT treduce_carrier_combine(:'first', :'product');
SELECT treduce_finish(:'product', 'exact_sum(float8)', NULL::float8);
SELECT treduce_finish(:'first', 'exact_corr(float8, float8)', NULL::float8);
SELECT treduce_finish(:'product', 'exact_merge(exact_state)', NULL::exact_state);
SELECT treduce_merge_carry(:'product', (SELECT exact_sum_state(1::float8)));

-- Parameters that differ between shards
SELECT treduce_carrier_combine(treduce_norm_p_carry(NULL, 1, 1), treduce_norm_p_carry(NULL, 1, 2));
SELECT treduce_carrier_combine(treduce_policy_float8_carry(NULL, 1, 'omit'),
                               treduce_policy_float8_carry(NULL, 1, 'propagate'));

-- Wrong result types, and functions that are not exact aggregates
SELECT treduce_finish(:'first', 'exact_sum(float8)', NULL::text);
SELECT treduce_finish(:'first', 'exact_sum(float8)', NULL::real);
SELECT treduce_finish(:'first', 'sum(numeric)', NULL::numeric);
SELECT treduce_finish(:'first', 'exact_sum(int4)', NULL::int8);
SELECT treduce_finish(:'first', 'sqrt(float8)', NULL::float8);
SELECT treduce_finish(:'first', 0::regprocedure, NULL::float8);

CREATE TEMP TABLE carried_states AS
SELECT DISTINCT carrier, arguments,
       decode(substring(rows_of(format('SELECT encode(%s(%s), ''hex'') FROM carried_samples
                                        WHERE n BETWEEN 8 AND 10', carrier, arguments))
                        FROM '\w+'), 'hex') AS state
FROM carried_calls WHERE carrier IS NOT NULL;

-- Damaged bytes: cut short, with a byte too many, of an unknown version, of an unknown kind
SELECT DISTINCT outcome_of(format(query, damaged, replace(carrier, '_carrier', '_carry'), arguments))
FROM carried_states,
     unnest(ARRAY['', substr(state, 1, 2), substr(state, 1, length(state) - 1), state || '\x00',
                  set_byte(state, 0, 99), set_byte(state, 1, 99)]) damaged,
     (VALUES ('SELECT %2$s(%1$L, %3$s) FROM carried_samples'),
             ('SELECT treduce_carrier_combine(%L, NULL)'),
             ('SELECT treduce_finish(%L, ''exact_sum(float8)'', NULL::float8)')) q(query);

-- Every final function meets every kind of state, and either reads it or refuses it.
SELECT DISTINCT CASE WHEN outcome LIKE 'error%' THEN outcome ELSE 'a value' END AS outcome
FROM (SELECT DISTINCT ON (substr(state, 1, 2)) state FROM carried_states
      ORDER BY substr(state, 1, 2), carrier, arguments) kinds,
     (SELECT DISTINCT ON (aggfinalfn) aggregate, result_type
      FROM carried_calls JOIN pg_aggregate ON aggfnoid = aggregate WHERE carrier IS NOT NULL) finals,
     outcome_of(format('SELECT treduce_finish(%L, %L, NULL::%s)', state, aggregate, result_type)) outcome
ORDER BY 1;
