-- Over integers and numeric the built-ins are exact already.  Their twins are
-- copies of their definitions, so that no such call detours through float8.

DO $$
DECLARE
    builtin record;
BEGIN
    FOR builtin IN
        SELECT p.proname, p.proargtypes[0]::pg_catalog.regtype AS argument, (
            SELECT pg_catalog.string_agg(pg_catalog.format('%s = %s', option, setting), ', '::text)
            FROM (VALUES
                ('STYPE', aggtranstype::pg_catalog.regtype::text),
                ('MSTYPE', aggmtranstype::pg_catalog.regtype::text),
                ('SSPACE', aggtransspace::text),
                ('MSSPACE', aggmtransspace::text),
                ('INITCOND', pg_catalog.quote_literal(agginitval)),
                ('MINITCOND', pg_catalog.quote_literal(aggminitval)),
                ('SORTOP', (SELECT pg_catalog.format('OPERATOR(pg_catalog.%s)', oprname)
                            FROM pg_catalog.pg_operator WHERE oid = aggsortop)),
                ('SFUNC', aggtransfn::text),
                ('MSFUNC', aggmtransfn::text),
                ('MINVFUNC', aggminvtransfn::text),
                ('FINALFUNC', aggfinalfn::text),
                ('MFINALFUNC', aggmfinalfn::text),
                ('COMBINEFUNC', aggcombinefn::text),
                ('SERIALFUNC', aggserialfn::text),
                ('DESERIALFUNC', aggdeserialfn::text)) AS options (option, setting)
            WHERE setting NOT IN ('-', '0')) AS options
        FROM pg_catalog.pg_proc p
        JOIN pg_catalog.pg_aggregate ON aggfnoid::oid = p.oid
        WHERE p.pronamespace = 'pg_catalog'::pg_catalog.regnamespace::oid
          AND p.proname::text IN ('sum', 'avg', 'var_pop', 'var_samp', 'variance',
                                  'stddev_pop', 'stddev_samp', 'stddev', 'min', 'max')
          -- Which of two equal numerics the built-in min keeps depends on their order.
          AND NOT (aggsortop <> 0::oid AND p.prorettype = 'numeric'::pg_catalog.regtype::oid)
          AND p.proargtypes[0] = ANY ('{int2, int4, int8, numeric}'::pg_catalog.regtype[]::oid[])
    LOOP
        EXECUTE pg_catalog.format($f$
            CREATE AGGREGATE exact_%1$s(x %2$s) (%3$s, PARALLEL = SAFE);
            COMMENT ON AGGREGATE exact_%1$s(%2$s) IS 'same as the built-in %1$s'$f$,
            builtin.proname, builtin.argument, builtin.options);
    END LOOP;
END
$$;

