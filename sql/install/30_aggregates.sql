-- The exact aggregates: one for each transition and each statistic of its family.
-- Both tables last only as long as this script.

CREATE TABLE treduce_transitions (
    name text,         -- the C functions are treduce_<name>_add and _remove
    arguments text,
    family text,
    own_type text,     -- the result of a statistic that keeps its input's type
    float_type text,   -- the result of one that divides
    space integer,     -- bytes in a state of ordinary data
    inverse boolean
);
INSERT INTO treduce_transitions VALUES
    ('sum_float8', 'float8', 'sum', 'float8', 'float8', 64, true),
    ('sum_float4', 'float4', 'sum', 'float4', 'float8', 64, true);

CREATE TABLE treduce_statistics (
    name text,         -- the aggregate is exact_<name>
    final text,        -- the C function is treduce_<final>_as_<result type>
    result text,       -- 'own', 'float' or a type
    families text[],
    description text
);
INSERT INTO treduce_statistics VALUES
    ('sum', 'sum', 'own',   '{sum}', 'exact sum'),
    ('avg', 'avg', 'float', '{sum}', 'exact mean');

DO $$
DECLARE
    language CONSTANT text := $c$AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE$c$;
    t record;
    s record;
    result_type text;
    final_function text;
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

            -- Transitions share final functions.  OR REPLACE refuses an object that is not ours.
            EXECUTE pg_catalog.format($f$
                CREATE OR REPLACE FUNCTION %1$s(internal) RETURNS %2$s %3$s STRICT;
                COMMENT ON FUNCTION %1$s(internal) IS 'aggregate final function'$f$,
                final_function, result_type, language);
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

