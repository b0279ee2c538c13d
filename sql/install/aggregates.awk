# Writes the exact aggregates as plain SQL, from the two tables that the C code is built from.
#
# The C preprocessor turns tables.h into a second program, which calls statistic() for each row of
# one table and then transition() for each row of the other.
#
# Usage: awk -f aggregates.awk -f tables.awk

BEGIN {
	LANGUAGE = "AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE"

	# A pair with a bigint on either side has all the aggregates of a pair of floats.
	LIKE["integer_pair_kind"] = LIKE["integer_y_pair_kind"] = LIKE["integers_pair_kind"] = "pair_kind"
}

function create_function(signature, result, options, comment) {
	printf "CREATE FUNCTION %s RETURNS %s\n    %s%s;\n", signature, result, LANGUAGE, options
	printf "COMMENT ON FUNCTION %s\n    IS '%s';\n", signature, comment
}

function create_aggregate(name, options, comment) {
	printf "CREATE AGGREGATE %s(%s) (\n    %s);\n", name, arguments, options
	printf "COMMENT ON AGGREGATE %s(%s)\n    IS '%s';\n", name, arguments, comment
}

function plain_options(final) {
	return "SFUNC = " add ", STYPE = internal, SSPACE = " space ", PARALLEL = SAFE,\n" \
		"    COMBINEFUNC = treduce_combine,\n" \
		"    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,\n" \
		"    FINALFUNC = " final
}

function moving_options(final) {
	return ",\n    MSFUNC = " add ", MINVFUNC = " remove ",\n" \
		"    MSTYPE = internal, MSSPACE = " space ", MFINALFUNC = " final
}

# The two aggregates that return the partial itself; see src/shard/forms.h.
function create_shard_forms(forms, carry) {
	create_function(carry "(bytea, " arguments ")", "bytea", "", "aggregate transition function")
	create_aggregate(forms "_carrier",
		"SFUNC = " carry ", STYPE = bytea, PARALLEL = SAFE,\n" \
		"    COMBINEFUNC = treduce_carrier_combine",
		"serialized partial, in a form that Citus can push down")
	create_aggregate(forms "_partial", plain_options("treduce_serialize"), "serialized partial")
}

function create_statistic(i) {
	# Transitions share final functions.
	if (!created[finals[i]]++)
		create_function(finals[i] "(internal)", results[i], has[i, "NOT_STRICT"] ? "" : " STRICT",
			"aggregate final function")
	create_aggregate(names[i],
		plain_options(finals[i]) (remove != "" ? moving_options(finals[i]) : ""), comments[i])
}

function applies(i, kind, type, parameter) {
	if (i in parameters && parameters[i] != parameter)
		return 0
	if (kinds[i] == kind)
		return !has[i, "SAME_TYPE"] || results[i] == type
	return has[i, "OVER_STATES"] && type == "exact_state"
}

function require(condition, problem) {
	if (!condition) {
		print "aggregates.awk: " problem > "/dev/stderr"
		exit 1
	}
}

# The C code ignores the flags, so only this can catch one that is misspelt.
function set_flags(i, flags,    count, flag) {
	for (count = split(flags, flag, / *[|] */); count > 0; count--) {
		require(flag[count] ~ /^(0|SAME_TYPE|OVER_STATES|NOT_STRICT|PARAMETER_[A-Z_]+)$/,
			names[i] " has the unknown flag " flag[count])
		has[i, flag[count]] = 1
		if (flag[count] ~ /^PARAMETER_/)
			parameters[i] = flag[count]
	}
}

function statistic(kind, name, final, result, flags, comment) {
	require(result != "", "tables.h has no SQL name for the result type of " final)
	kinds[++nstatistics] = kind
	names[nstatistics] = name
	finals[nstatistics] = final
	results[nstatistics] = result
	comments[nstatistics] = comment
	set_flags(nstatistics, flags)
}

function transition(kind, type, parameter, its_arguments, its_space, forms, its_add, carry,
		    its_remove,    i) {
	require(type != "", "tables.h has no SQL name for the input type of " its_add)

	# These four are global, as every aggregate on this transition repeats them.
	arguments = its_arguments
	space = its_space
	add = its_add
	remove = its_remove

	printf "\n-- The aggregates on %s\n\n", add
	create_function(add "(internal, " arguments ")", "internal", " SUPPORT treduce_load_support",
		"aggregate transition function")
	if (remove != "")
		create_function(remove "(internal, " arguments ")", "internal", "",
			"aggregate inverse transition function")
	create_shard_forms(forms, carry)

	for (i = 1; i <= nstatistics; i++)
		if (applies(i, kind in LIKE ? LIKE[kind] : kind, type, parameter))
			create_statistic(i)
}
