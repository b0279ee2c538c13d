-- The exact aggregates: one for each transition and each statistic of its family.
-- Both tables last only as long as this script.  They are unlogged, or a
-- publication of all tables would send their rows to subscribers that lack them.

CREATE UNLOGGED TABLE treduce_transitions (
    name text,         -- the C functions are treduce_<name>_add, _carry and _remove
    arguments text,
    family text,
    own_type text,     -- the result of a statistic that keeps its input's type
    float_type text,   -- the result of one that divides
    space integer,     -- bytes in a state of ordinary data
    inverse boolean
);
INSERT INTO treduce_transitions VALUES
    ('sum_float8',       'x float8',                   'sum',      'float8',   'float8',   64,    true),
    ('sum_float4',       'x float4',                   'sum',      'float4',   'float8',   64,    true),
    ('sum_bool',         'x bool',                     'count',    'int8',     NULL,       32,    true),
    ('sum_point',        'x point',                    'complex',  'point',    'point',    128,   true),
    ('stats_float8',     'x float8',                   'stats',    NULL,       'float8',   128,   true),
    ('stats_float4',     'x float4',                   'stats',    NULL,       'float8',   128,   true),
    ('pair',             'y float8, x float8',         'pair',     NULL,       'float8',   256,   true),
    ('weighted',         'x float8, weight float8',    'weighted', NULL,       'float8',   128,   true),
    ('norm',             'x float8',                   'norm',     NULL,       'float8',   256,   true),
    ('norm_p',           'x float8, p float8',         'norm',     NULL,       'float8',   256,   true),
    ('dot_float8',       'x float8, y float8',         'dot',      'float8',   NULL,       64,    true),
    ('dot_int2',         'x int2, y int2',             'dot',      'numeric',  NULL,       160,   true),
    ('dot_int4',         'x int4, y int4',             'dot',      'numeric',  NULL,       160,   true),
    ('dot_int8',         'x int8, y int8',             'dot',      'numeric',  NULL,       160,   true),
    ('dot_numeric',      'x numeric, y numeric',       'dot',      'numeric',  NULL,       160,   true),
    ('product_float8',   'x float8',                   'product',  'float8',   NULL,       128,   false),
    ('product_float4',   'x float4',                   'product',  'float4',   NULL,       128,   false),
    ('product_point',    'x point',                    'product',  'point',    NULL,       4096,  false),
    ('product_int2',     'x int2',                     'product',  'numeric',  NULL,       256,   false),
    ('product_int4',     'x int4',                     'product',  'numeric',  NULL,       256,   false),
    ('product_int8',     'x int8',                     'product',  'numeric',  NULL,       256,   false),
    ('product_numeric',  'x numeric',                  'product',  'numeric',  NULL,       256,   false),
    ('extremes_float8',  'x float8',                   'extremes', 'float8',   NULL,       64,    false),
    ('extremes_float4',  'x float4',                   'extremes', 'float4',   NULL,       64,    false),
    ('extremes_numeric', 'x numeric',                  'extremes', 'numeric',  NULL,       128,   false),
    ('policy_float8',    'x float8, nan_policy text',  'extremes', 'float8',   NULL,       64,    false),
    ('policy_float4',    'x float4, nan_policy text',  'extremes', 'float4',   NULL,       64,    false),
    ('policy_int2',      'x int2, nan_policy text',    'extremes', 'int2',     NULL,       64,    false),
    ('policy_int4',      'x int4, nan_policy text',    'extremes', 'int4',     NULL,       64,    false),
    ('policy_int8',      'x int8, nan_policy text',    'extremes', 'int8',     NULL,       64,    false),
    ('policy_numeric',   'x numeric, nan_policy text', 'extremes', 'numeric',  NULL,       128,   false),
    ('merge',            'state exact_state',          'stored',   'float8',   'float8',   256,   true),
    ('sum_float8_array', 'a float8[]',                 'array',    'float8[]', 'float8[]', 16384, true),
    ('sum_float4_array', 'a float4[]',                 'array',    'float4[]', 'float8[]', 16384, true);

CREATE UNLOGGED TABLE treduce_statistics (
    name text,         -- the aggregate is exact_<name>
    final text,        -- the C function is treduce_<final>_as_<result type>
    result text,       -- 'own', 'float' or a type
    families text[],
    description text
);
INSERT INTO treduce_statistics VALUES
    ('sum',            'sum',            'own',         '{sum,count,complex,stored,array}', 'exact sum'),
    ('avg',            'avg',            'float',       '{sum,complex,stored,array}', 'exact mean'),
    ('var_pop',        'var_pop',        'float',       '{stats,stored}', 'exact population variance'),
    ('var_samp',       'var_samp',       'float',       '{stats,stored}', 'exact sample variance'),
    ('variance',       'var_samp',       'float',       '{stats,stored}', 'exact sample variance'),
    ('stddev_pop',     'stddev_pop',     'float',       '{stats,stored}', 'exact population standard deviation'),
    ('stddev_samp',    'stddev_samp',    'float',       '{stats,stored}', 'exact sample standard deviation'),
    ('stddev',         'stddev_samp',    'float',       '{stats,stored}', 'exact sample standard deviation'),
    ('covar_pop',      'covar_pop',      'float',       '{pair,stored}', 'exact population covariance'),
    ('covar_samp',     'covar_samp',     'float',       '{pair,stored}', 'exact sample covariance'),
    ('corr',           'corr',           'float',       '{pair,stored}', 'exact correlation coefficient'),
    ('regr_avgx',      'regr_avgx',      'float',       '{pair,stored}', 'exact mean of x'),
    ('regr_avgy',      'regr_avgy',      'float',       '{pair,stored}', 'exact mean of y'),
    ('regr_sxx',       'regr_sxx',       'float',       '{pair,stored}', 'exact sum of squared deviations of x'),
    ('regr_syy',       'regr_syy',       'float',       '{pair,stored}', 'exact sum of squared deviations of y'),
    ('regr_sxy',       'regr_sxy',       'float',       '{pair,stored}', 'exact sum of products of deviations'),
    ('regr_slope',     'regr_slope',     'float',       '{pair,stored}', 'exact slope of the least-squares line'),
    ('regr_intercept', 'regr_intercept', 'float',       '{pair,stored}', 'exact intercept of the least-squares line'),
    ('regr_r2',        'regr_r2',        'float',       '{pair,stored}', 'exact square of the correlation'),
    ('dot',            'dot',            'own',         '{dot}', 'exact dot product'),
    ('weighted_avg',   'weighted_avg',   'float',       '{weighted}', 'exact weighted mean'),
    ('norm',           'norm',           'float',       '{norm}', 'p-norm, exact for p of 1, 2 or Infinity'),
    ('product',        'product',        'own',         '{product}', 'exact product'),
    ('min',            'min',            'own',         '{extremes}', 'least value, whatever the order'),
    ('max',            'max',            'own',         '{extremes}', 'greatest value, whatever the order'),
    ('sum_state',      'state',          'exact_state', '{sum}', 'state that holds count, sum and avg'),
    ('stats_state',    'state',          'exact_state', '{stats,pair}', 'state that holds every statistic'),
    ('merge',          'merge',          'exact_state', '{stored}', 'state of the rows of all the states');

DO $$
DECLARE
    language CONSTANT text := $c$AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE$c$;
    t record;
    s record;
    result_type text;
    final_function text;
    final_functions text[] := '{}';
    options text;
BEGIN
    FOR t IN SELECT * FROM treduce_transitions LOOP
        EXECUTE pg_catalog.format($f$
            CREATE FUNCTION treduce_%1$s_add(internal, %2$s) RETURNS internal
                %3$s SUPPORT treduce_load_support;
            COMMENT ON FUNCTION treduce_%1$s_add(internal, %2$s)
                IS 'aggregate transition function'$f$, t.name, t.arguments, language);
        options := pg_catalog.format($f$
            SFUNC = treduce_%s_add, STYPE = internal, SSPACE = %s, PARALLEL = SAFE,
            COMBINEFUNC = treduce_combine,
            SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize$f$, t.name, t.space);

        -- For Citus: the serialized state as a transition state, and as a native result
        EXECUTE pg_catalog.format($f$
            CREATE FUNCTION treduce_%1$s_carry(bytea, %2$s) RETURNS bytea %3$s;
            COMMENT ON FUNCTION treduce_%1$s_carry(bytea, %2$s) IS 'aggregate transition function';
            CREATE AGGREGATE treduce_%1$s_carrier(%2$s) (
                SFUNC = treduce_%1$s_carry, STYPE = bytea, PARALLEL = SAFE,
                COMBINEFUNC = treduce_carrier_combine);
            COMMENT ON AGGREGATE treduce_%1$s_carrier(%2$s)
                IS 'serialized partial, in a form that Citus can push down';
            CREATE AGGREGATE treduce_%1$s_partial(%2$s) (%4$s, FINALFUNC = treduce_serialize);
            COMMENT ON AGGREGATE treduce_%1$s_partial(%2$s) IS 'serialized partial'$f$,
            t.name, t.arguments, language, options);

        IF t.inverse THEN
            EXECUTE pg_catalog.format($f$
                CREATE FUNCTION treduce_%1$s_remove(internal, %2$s) RETURNS internal %3$s;
                COMMENT ON FUNCTION treduce_%1$s_remove(internal, %2$s)
                    IS 'aggregate inverse transition function'$f$, t.name, t.arguments, language);
        END IF;

        FOR s IN SELECT * FROM treduce_statistics WHERE t.family = ANY (families) LOOP
            result_type := CASE s.result WHEN 'own' THEN t.own_type
                                         WHEN 'float' THEN t.float_type ELSE s.result END;
            final_function := pg_catalog.format('treduce_%s_as_%s', s.final,
                                                pg_catalog.replace(result_type, '[]', '_array'));

            -- Transitions share final functions.
            IF final_function <> ALL (final_functions) THEN
                EXECUTE pg_catalog.format($f$
                    CREATE FUNCTION %1$s(internal) RETURNS %2$s %3$s STRICT;
                    COMMENT ON FUNCTION %1$s(internal) IS 'aggregate final function'$f$,
                    final_function, result_type, language);
                final_functions := pg_catalog.array_append(final_functions, final_function);
            END IF;
            EXECUTE pg_catalog.format($f$
                CREATE AGGREGATE exact_%1$s(%2$s) (%3$s, FINALFUNC = %4$s%5$s);
                COMMENT ON AGGREGATE exact_%1$s(%2$s) IS %6$L$f$,
                s.name, t.arguments, options, final_function,
                CASE WHEN t.inverse THEN pg_catalog.format($f$,
                    MSFUNC = treduce_%1$s_add, MINVFUNC = treduce_%1$s_remove, MSTYPE = internal,
                    MSSPACE = %2$s, MFINALFUNC = %3$s$f$, t.name, t.space, final_function) END,
                s.description);
        END LOOP;
    END LOOP;
END
$$;

DROP TABLE treduce_transitions, treduce_statistics;

