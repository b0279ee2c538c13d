# Writes the twins of the built-ins over integers and numeric, and of regr_count, as plain SQL.
#
# Those built-ins are exact already.  Their twins repeat their definitions, so that no such call
# detours through float8.  The test "extension" compares the two in the catalog.

# Declares a built-in transition function again, only so that planning a twin loads the library.
function transition(name, state, arguments, strict,    signature) {
	signature = "treduce_" name "(" state ", " arguments ")"
	if (!declared[name]++) {
		printf "CREATE FUNCTION %s RETURNS %s\n", signature, state
		printf "    AS '%s' LANGUAGE internal IMMUTABLE%s PARALLEL SAFE\n", name, strict ? " STRICT" : ""
		print "    SUPPORT treduce_load_support;"
		printf "COMMENT ON FUNCTION %s IS 'aggregate transition function';\n", signature
	}
	return "SFUNC = treduce_" name ", STYPE = " state
}

function twin(name, options) {
	printf "CREATE AGGREGATE exact_%s(x %s) (\n    %s, PARALLEL = SAFE);\n", name, type, options
	printf "COMMENT ON AGGREGATE exact_%s(%s) IS 'same as the built-in %s';\n", name, type, name
}

function internal_state(space, add, remove, family, final) {
	return transition(add, "internal", type, NOT_STRICT) ", SSPACE = " space ",\n" \
		"    FINALFUNC = " final ",\n" \
		"    MSFUNC = " add ", MINVFUNC = " remove ",\n" \
		"    MSTYPE = internal, MSSPACE = " space ", MFINALFUNC = " final ",\n" \
		"    COMBINEFUNC = " family "_combine, SERIALFUNC = " family "_serialize,\n" \
		"    DESERIALFUNC = " family "_deserialize"
}

function moving_pair(final) {
	return "    MSFUNC = " type "_avg_accum, MINVFUNC = " type "_avg_accum_inv,\n" \
		"    MSTYPE = int8[], MINITCOND = '{0,0}', MFINALFUNC = " final
}

function narrow_sums() {
	twin("sum", transition(type "_sum", "int8", type, NOT_STRICT) ", COMBINEFUNC = int8pl,\n" \
		moving_pair("int2int4_sum"))
	twin("avg", transition(type "_avg_accum", "int8[]", type, STRICT) ", INITCOND = '{0,0}',\n" \
		"    FINALFUNC = int8_avg, COMBINEFUNC = int4_avg_combine,\n" moving_pair("int8_avg"))
}

function wide_sums(space, remove, finals) {
	twin("sum", internal_state(space, type "_avg_accum", remove, type "_avg", finals "_sum"))
	twin("avg", internal_state(space, type "_avg_accum", remove, type "_avg", finals "_avg"))
}

function spread(name, statistic, space, family) {
	twin(name,
		internal_state(space, type "_accum", type "_accum_inv", family, family "_" statistic))
}

function spreads(space, family) {
	spread("var_pop", "var_pop", space, family)
	spread("var_samp", "var_samp", space, family)
	spread("variance", "var_samp", space, family)
	spread("stddev_pop", "stddev_pop", space, family)
	spread("stddev_samp", "stddev_samp", space, family)
	spread("stddev", "stddev_samp", space, family)
}

function extreme(name, keep, operator) {
	twin(name, transition(type keep, type, type, STRICT) ", COMBINEFUNC = " type keep ",\n" \
		"    SORTOP = OPERATOR(pg_catalog." operator ")")
}

function extremes() {
	extreme("min", "smaller", "<")
	extreme("max", "larger", ">")
}

# The functions above write the twins for the input type that the global "type" names.
BEGIN {
	STRICT = 1
	NOT_STRICT = 0

	print "\n-- The twins of the built-ins over integers and numeric\n"

	type = "int2"
	narrow_sums()
	spreads(48, "numeric_poly")
	extremes()

	type = "int4"
	narrow_sums()
	spreads(48, "numeric_poly")
	extremes()

	type = "int8"
	wide_sums(48, "int8_avg_accum_inv", "numeric_poly")
	spreads(128, "numeric")
	extremes()

	# Which of two equal numerics the built-in min keeps depends on their order, so it is no model.
	type = "numeric"
	wide_sums(128, "numeric_accum_inv", "numeric")
	spreads(128, "numeric")

	counting = transition("int8inc_float8_float8", "int8", "float8, float8", STRICT)
	print "CREATE AGGREGATE exact_regr_count(y float8, x float8) ("
	print "    " counting ", INITCOND = '0', COMBINEFUNC = int8pl,"
	print "    PARALLEL = SAFE);"
	print "COMMENT ON AGGREGATE exact_regr_count(float8, float8) IS 'same as the built-in regr_count';"
}
