-- Format 1 of exact_state, as docs/contributing/state-format.md specifies it.  Users keep states
-- for years: the literals here were worked out by hand, and must never change.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all

-- The binary input function, which SQL reaches only through COPY
CREATE TEMP TABLE inbox (state exact_state);
CREATE FUNCTION received(bytes bytea) RETURNS exact_state LANGUAGE plpgsql AS $$
DECLARE
    stream bytea := 'PGCOPY\012\377\015\012\000'::bytea || int8send(0) || int2send(1::int2)
                    || int4send(length(bytes)) || bytes || '\xffff';
    octal text := string_agg(format('\%s%s%s', byte / 64, byte / 8 % 8, byte % 8), '' ORDER BY i)
                  FROM generate_series(0, length(stream) - 1) i, get_byte(stream, i) byte;
BEGIN
    DELETE FROM inbox;
    EXECUTE format('COPY inbox FROM PROGRAM %L (FORMAT binary)', 'printf ''' || octal || '''');
    RETURN state FROM inbox;
END $$;

-- Whether a state is written as both literals, and is read from both
CREATE FUNCTION is_pinned(state exact_state, as_text text, as_hex text) RETURNS boolean
RETURN state::text = as_text AND treduce_state_send(state) = decode(as_hex, 'hex')
       AND as_text::exact_state = state AND received(decode(as_hex, 'hex')) = state;

SELECT x, is_pinned((SELECT exact_sum_state(x) FROM unnest(x::float8[]) x), as_text, as_hex)
FROM (VALUES
    ('{1}', '(v1 sum count=1 sum=1)', '01 01 01 00000000 02 00 01'),
    ('{5, -5}', '(v1 sum count=2 sum=0)', '01 01 02 00000000 00'),
    ('{-768}', '(v1 sum count=1 sum=-768)', '01 01 01 00000000 01 02 03'),
    ('{2.5, 4, 1.25}', '(v1 sum count=3 sum=7.75)', '01 01 03 00000000 04 01 07c0'),
    ('{0.1}', '(v1 sum count=1 sum=0.1000000000000000055511151231257827021181583404541015625)',
     '01 01 01 00000000 0e 0d 1999999999999a'),
    ('{18446744073709551616, 1}', '(v1 sum count=2 sum=18446744073709551617)',
     '01 01 02 00000000 12 00 010000000000000001'),
    ('{5e-324}', '(v1 sum count=1 sum=0.' || lpad(trunc(5.0 ^ 1074)::text, 1074, '0') || ')',
     '01 01 01 00000000 02 8d02 40'),
    ('{-1.7976931348623157e308}', '(v1 sum count=1 sum=' || trunc(2.0 ^ 971 - 2.0 ^ 1024) || ')',
     '01 01 01 00000000 0d f201 fffffffffffff8'),
    ('{NaN, inf, inf, -inf, -0, -0, -0, 0, 2}',
     '(v1 sum count=9 nan=1 inf=2 neg_inf=1 neg_zero=3 sum=2)', '01 01 09 01020103 02 00 02')
) t(x, as_text, as_hex);

SELECT is_pinned(exact_sum_state(1::float8), '(v1 sum count=300 sum=300)',
                 '01 01 ac02 00000000 04 00 012c')
FROM generate_series(1, 300);

SELECT is_pinned(exact_stats_state(x), '(v1 stats count=3 nan=1 sum=-1.5 squares=11.25)',
                 '01 02 03 01000000 03 01 0180 04 01 0b40')
FROM unnest('{1.5, -3, NaN}'::float8[]) x;

SELECT is_pinned(exact_stats_state(y, x),
                 '(v1 pair count=3 neg_zero_y=1 inf_x=1 sum_y=3.5 sum_x=14 sum_yy=9.25 '
                 'sum_xx=260 sum_xy=-6)',
                 '01 03 03 00000001 00010000 04010380 02000e 04010940 04000104 010006')
FROM unnest('{3, -0, 0.5}'::float8[], '{-2, 16, inf}'::float8[]) t(y, x);

SELECT is_pinned(exact_moments_state(x),
                 '(v1 moments count=3 inf=1 sum=-1.5 squares=4.25 cubes=-7.875 fourths=16.0625)',
                 '01 13 03 00010000 03010180 04010440 030107e0 04011010')
FROM unnest('{0.5, -2, inf}'::float8[]) x;

SELECT is_pinned(exact_weighted_state(x, w),
                 '(v1 weighted count=4 neg_inf_wx=1 sum_wx=5.5 sum_w=3.5 sum_wxx=18.5)',
                 '01 14 04 00000100 00000000 04010580 04010380 04011280')
FROM unnest('{3, -1, 7, -inf}'::float8[], '{2, 0.5, -0, 1}'::float8[]) t(x, w);

SELECT is_pinned(exact_array_state(a),
                 '(v1 array count=2 shape=2x1 [count=2 nan=1 sum=1.5] [count=1 sum=-768])',
                 '01 15 02 02 02 01  02 01000000 04010180  01 00000000 010203')
FROM (VALUES ('{{1.5}, {NULL}}'::float8[]), ('[0:1][3:3]={{NaN}, {-768}}')) t(a);

SELECT is_pinned(exact_array_state('{}'::real[]), '(v1 array count=1 shape=0)', '01 15 01 01 00');

SELECT x, is_pinned((SELECT exact_sum_state(x) FROM unnest(x::numeric[]) x), as_text, as_hex)
FROM (VALUES
    ('{0.10, 0.20}', '(v1 decimal_sum count=2 sum=0.3)', '01 1a 02 00000000 01 04 01 0180'),
    ('{0.1, 0.2, -0.3}', '(v1 decimal_sum count=3 sum=0)', '01 1a 03 00000000 00 00'),
    ('{0.250, inf}', '(v1 decimal_sum count=2 inf=1 sum=0.25)', '01 1a 02 00010000 00 02 01 40'),
    ('{9007199254740993}', '(v1 decimal_sum count=1 sum=9007199254740993)',
     '01 1a 01 00000000 00 0e 00 20000000000001'),
    ('{-1e-400}', '(v1 decimal_sum count=1 sum=' || -1e-400 || ')', '01 1a 01 00000000 9003 01 63 01')
) t(x, as_text, as_hex);

SELECT is_pinned(exact_stats_state(x), '(v1 decimal_stats count=3 nan=1 sum=-0.8 squares=1.04)',
                 '01 1b 03 01000000 01 010004 02 02001a')
FROM unnest('{0.2, -1, NaN}'::numeric[]) x;

SELECT is_pinned(exact_moments_state(0.2),
                 '(v1 decimal_moments count=1 sum=0.2 squares=0.04 cubes=0.008 fourths=0.0016)',
                 '01 1c 01 00000000 01 020001 02 020001 03 020001 04 020001');

SELECT is_pinned(state,
                 '(v1 integer_pair count=1 sum_y=1 sum_x=9007199254740993 sum_yy=1 '
                 'sum_xx=81129638414606699710187514626049 sum_xy=9007199254740993)',
                 '01 16 01 00000000 00000000 020001 0e0020000000000001 020001 '
                 '1c00 0400000000000040000000000001 0e0020000000000001')
FROM (SELECT unnest(ARRAY[exact_stats_state(1::float8, 9007199254740993),
                          exact_stats_state(1::int8, 9007199254740993)])) t(state);

SELECT is_pinned(exact_matrix_state(a),
                 '(v1 matrix count=3 columns=3 [1: neg_zero=1 sum=3.5 products=9.25] '
                 '[2: inf=1 sum=2 products=-6, 20] [3: nan=1 neg_inf=1 sum=16 products=48, -32, 256])',
                 '01 22 03 03  00000001 04010380 04010940  00010000 020002 010006 020014'
                 '01000100 020010 020030 010020 020201')
FROM (VALUES ('{3, -2, 16}'::float8[]), ('{-0, 4, NaN}'), ('{0.5, inf, -inf}'), ('{1, NULL, 1}')) t(a);

SELECT is_pinned(state, '(v1 matrix count=1 columns=0)', '01 22 01 00'),
       is_pinned(state - state, '(v1 matrix count=0)', '01 22 00')
FROM (SELECT exact_matrix_state('{}')) t(state);

-- No rows
SELECT is_pinned(m - m, '(v1 moments count=0 sum=0 squares=0 cubes=0 fourths=0)',
                 '01 13 00 00000000 00 00 00 00') AS moments,
       is_pinned(w - w, '(v1 weighted count=0 sum_wx=0 sum_w=0 sum_wxx=0)',
                 '01 14 00 00000000 00000000 00 00 00') AS weighted,
       is_pinned(a - a, '(v1 array count=0)', '01 15 00') AS array
FROM (SELECT exact_moments_state(1), exact_weighted_state(1, 2), exact_array_state('{1}'::real[]))
     t(m, w, a);
SELECT is_pinned(one - one, '(v1 sum count=0 sum=0)', '01 01 00 00000000 00') AS sum,
       is_pinned(stats - stats, '(v1 stats count=0 sum=0 squares=0)',
                 '01 02 00 00000000 00 00') AS stats,
       is_pinned(pair - pair, '(v1 pair count=0 sum_y=0 sum_x=0 sum_yy=0 sum_xx=0 sum_xy=0)',
                 '01 03 00 00000000 00000000 00 00 00 00 00') AS pair
FROM (SELECT exact_sum_state(1::float8), exact_stats_state(1::float8), exact_stats_state(1, 2))
     t(one, stats, pair);

-- The most rows, each of the largest value
SELECT treduce_state_send(format('(v1 sum count=9223372036854775807 sum=%s)',
                                 trunc(9223372036854775807 * (2.0 ^ 1024 - 2.0 ^ 971)))::exact_state)
       = decode('01 01 ffffffffffffffff7f 00000000 1e f201 7ffffffffffffbff 00000000000008', 'hex')
       AS at_the_limit;

-- No setting changes the text.
SET extra_float_digits = -15;
SELECT exact_sum_state(1234.0625::float8);
RESET extra_float_digits;

CREATE FUNCTION refusal(expression text, input text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
BEGIN
    EXECUTE 'SELECT ' || expression USING input;
    RETURN 'accepted';
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
    ASSERT SQLERRM = 'invalid state of an exact aggregate', SQLERRM;
    RETURN SQLSTATE || ' ' || detail;
END $$;
\pset format unaligned

-- Damaged text
SELECT left(input, 72) AS input, refusal('$1::exact_state', input) FROM unnest(ARRAY[
    '', '7.75', ' (v1 sum count=1 sum=1)', '(V1 SUM count=1 sum=1)', '(v1 sum  count=1 sum=1)',
    '(v0 sum count=1 sum=1)', '(v2 sum count=1 sum=1)', '(v1 dot count=1 products=1)',
    '(v1 sum sum=1 count=1)', '(v1 stats count=1 sum=1)', '(v1 sum count=2 inf=1 nan=1 sum=0)',
    '(v1 sum count=-1 sum=0)', '(v1 sum count=1 sum=+1)', '(v1 sum count=1 sum=.5)',
    '(v1 sum count=01 sum=1)', '(v1 sum count=1 sum=00.5)', '(v1 sum count=1 nan=0 sum=1)',
    '(v1 sum count=1 sum=1.50)', '(v1 sum count=1 sum=1.)', '(v1 sum count=1 sum=-0)',
    '(v1 sum count=1 sum=0.1)', '(v1 sum count=1 sum=1e3)', '(v1 sum count=1 sum=1',
    '(v1 sum count=1 sum=1) ', '(v1 sum count=9223372036854775808 sum=0)',
    '(v1 sum count=99999999999999999999999 sum=0)',
    '(v1 sum count=1 sum=' || repeat('9', 100000) || ')',
    '(v1 sum count=1 sum=0.' || repeat('5', 100000) || ')',
    '(v1 sum count=1 sum=0.' || lpad(trunc(5.0 ^ 1075)::text, 1075, '0') || ')']) input;

-- Text that no rows could give
SELECT left(input, 72) AS input, refusal('$1::exact_state', input) FROM unnest(ARRAY[
    '(v1 sum count=1 nan=1 inf=1 sum=0)', '(v1 sum count=0 sum=1)',
    '(v1 sum count=1 neg_zero=1 sum=1)', '(v1 sum count=1 sum=' || trunc(2.0 ^ 1024) || ')',
    '(v1 sum count=1 sum=9007199254740993)', '(v1 stats count=2 sum=4 squares=7)',
    '(v1 stats count=1 sum=2 squares=5)',
    '(v1 pair count=2 sum_y=0 sum_x=2 sum_yy=2 sum_xx=1 sum_xy=0)',
    '(v1 pair count=2 sum_y=2 sum_x=2 sum_yy=4 sum_xx=4 sum_xy=-1)',
    '(v1 pair count=3 nan_y=1 sum_y=0 sum_x=0 sum_yy=2 sum_xx=2 sum_xy=3)']) input;

SELECT input, refusal('$1::exact_state', input) FROM unnest(ARRAY[
    '(v1 moments count=2 sum=2 squares=2 cubes=2 fourths=3)',
    '(v1 moments count=2 sum=0 squares=2 cubes=1 fourths=2)',
    '(v1 moments count=2 sum=0 squares=2 cubes=0 fourths=1)',
    '(v1 weighted count=1 sum_wx=0 sum_w=-1 sum_wxx=0)',
    '(v1 weighted count=1 neg_zero_w=1 sum_wx=0 sum_w=0 sum_wxx=0)',
    '(v1 weighted count=1 inf_w=1 sum_wx=0 sum_w=0 sum_wxx=0)',
    '(v1 weighted count=1 sum_wx=0 sum_w=0 sum_wxx=1)',
    '(v1 weighted count=2 sum_wx=4 sum_w=2 sum_wxx=7)',
    '(v1 weighted count=1 sum_wx=4 sum_w=2 sum_wxx=9)',
    '(v1 array count=1)', '(v1 array count=0 shape=0)', '(v1 array count=1 shape=0x0)',
    '(v1 array count=1 shape=2 [count=1 sum=1])', '(v1 array count=1 shape=1 [count=2 sum=1])',
    '(v1 array count=1 shape=1 [count=0 sum=1])', '(v1 array count=1 shape=1 [count=1 sum=1)',
    '(v1 array count=1 shape=1 [count=1 sum=1] [count=1 sum=1])',
    '(v1 array count=1 shape=1x1x1x1x1x1x1 [count=1 sum=1])',
    '(v1 array count=1 shape=500001)',
    '(v1 decimal_sum count=1 sum=0.10)', '(v1 decimal_sum count=0 sum=0.1)',
    '(v1 decimal_sum count=1 sum=' || 1e-401 || ')', '(v1 decimal_sum count=1 sum=' || 2e308 + 0.1 || ')',
    '(v1 decimal_stats count=1 sum=0.1 squares=0.02)', '(v1 decimal_stats count=2 sum=0.4 squares=0.07)',
    '(v1 integer_pair count=1 sum_y=0.1 sum_x=0 sum_yy=0.01 sum_xx=0 sum_xy=0)',
    '(v1 integer_pair count=1 sum_y=1 sum_x=1 sum_yy=1 sum_xx=1 sum_xy=2)']) input;

SELECT input, refusal('$1::exact_state', input) FROM unnest(ARRAY[
    '(v1 matrix count=1)', '(v1 matrix count=0 columns=0)', '(v1 matrix count=1 columns=1001)',
    '(v1 matrix count=1 columns=2 [1: sum=1 products=1])', '(v1 matrix count=1 columns=1 [2: sum=1 products=1])',
    '(v1 matrix count=1 columns=1 [1: sum=1 products=1] [2: sum=1 products=1, 1])',
    '(v1 matrix count=1 columns=1 [1: sum=1 products=1, 1])',
    '(v1 matrix count=1 columns=2 [1: sum=1 products=1] [2: sum=1 products=1,1])',
    '(v1 matrix count=2 columns=1 [1: sum=0 products=0.1])', '(v1 matrix count=1 columns=1 [1: nan=2 sum=0 products=0])',
    '(v1 matrix count=2 columns=1 [1: sum=4 products=7])', '(v1 matrix count=1 columns=1 [1: sum=2 products=5])',
    '(v1 matrix count=2 columns=2 [1: sum=0 products=2] [2: sum=0 products=3, 2])']) input;

-- Damaged bytes, and bytes that no rows could give
SELECT damage, refusal($$received(decode($1, 'hex'))$$, input) FROM (VALUES
    ('none', '01 01 01 00000000 02 00 01'),
    ('empty', ''),
    ('last byte lost', '01 01 01 00000000 02 00'),
    ('byte added', '01 01 01 00000000 02 00 01 00'),
    ('version 2', '02 01 01 00000000 02 00 01'),
    ('kind 0', '01 00 01 00000000 02 00 01'),
    ('a kind that is never stored', '01 04 01 00000000 02 00 01'),
    ('padded count', '01 01 8100 00000000 02 00 01'),
    ('count 2^63', '01 01 80808080808080808001 00000000 00'),
    ('count 2^64', '01 01 80808080808080808002 00000000 00'),
    ('leading zero', '01 01 01 00000000 04 00 0001'),
    ('trailing zero', '01 01 01 00000000 04 01 0100'),
    ('length -2^63', '01 01 01 00000000 ffffffffffffffffff01 00 01'),
    ('exponent -2^63', '01 01 01 00000000 02 ffffffffffffffffff01 01'),
    ('total 2^-1075', '01 01 01 00000000 02 8d02 20'),
    ('total 2^1087', '01 01 01 00000000 02 8e02 80'),
    ('two NaNs in one row', '01 01 01 02000000 00'),
    ('sum without rows', '01 01 00 00000000 02 00 01'),
    ('one value of 57 bits', '01 01 01 00000000 10 00 0100000000000001'),
    ('sum 4, squares 7', '01 02 02 00000000 020004 020007'),
    ('one value 2, square 5', '01 02 01 00000000 020002 020005'),
    ('squares 2, products 3', '01 03 02 00000000 00000000 00 00 020002 020002 020003'),
    ('5 over 5', '01 1a 01 00000000 01 020005'),
    ('0 over 5', '01 1a 01 00000000 01 00'),
    ('1 over 5^401', '01 1a 01 00000000 9103 020001'),
    ('a pair that is stored as another', '01 1e 00 00000000 00000000 00 00 00 00 00')
) t(damage, input);

DROP FUNCTION refusal, is_pinned, received;
