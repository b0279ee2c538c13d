# Writes the exact aggregates as plain SQL, from the two tables that the C code is built from.
#
# Usage: awk -f aggregates.awk statistic_list.h transition_list.h

BEGIN {
	LANGUAGE = "AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE"
}

# Fills in column[] from a row such as NAME(a, "b, c"), and returns how many there are.
function split_row(row,    count) {
	sub(/^[A-Z_]+\(/, "", row)
	for (count = 0; match(row, /"[^"]*"|[A-Za-z0-9_]+/); row = substr(row, RSTART + RLENGTH)) {
		column[++count] = substr(row, RSTART, RLENGTH)
		gsub(/"/, "", column[count])
	}
	return count
}

# FLOAT8ARRAYOID is float8[].
function sql_type(macro) {
	sub(/OID$/, "", macro)
	sub(/ARRAY$/, "[]", macro)
	return tolower(macro)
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
function create_shard_forms(    prefix) {
	prefix = add
	sub(/_add$/, "", prefix)
	create_function(carry "(bytea, " arguments ")", "bytea", "", "aggregate transition function")
	create_aggregate(prefix "_carrier",
		"SFUNC = " carry ", STYPE = bytea, PARALLEL = SAFE,\n" \
		"    COMBINEFUNC = treduce_carrier_combine",
		"serialized partial, in a form that Citus can push down")
	create_aggregate(prefix "_partial", plain_options("treduce_serialize"), "serialized partial")
}

function create_statistic(i) {
	# Transitions share final functions.  Only a count has a value without a state.
	if (!created[finals[i]]++)
		create_function(finals[i] "(internal)", results[i], finals[i] ~ /_count_/ ? "" : " STRICT",
			"aggregate final function")
	create_aggregate(names[i],
		plain_options(finals[i]) (remove != "" ? moving_options(finals[i]) : ""), comments[i])
}

# An aggregate over stored states reads every float8 statistic of a kind that can be stored.
function applies(i) {
	return kinds[i] == kind || (type == "exact_state" && stored[kinds[i]] && results[i] == "float8")
}

function read_statistic(first) {
	kinds[++nstatistics] = column[first]
	names[nstatistics] = column[first + 1]
	finals[nstatistics] = column[first + 2]
	results[nstatistics] = sql_type(column[first + 3])
	comments[nstatistics] = column[first + 4]
	if (results[nstatistics] == "exact_state")
		stored[column[first]] = 1
}

function create_transition(ncolumns,    i, chosen) {
	kind = column[1]
	type = sql_type(column[2])
	arguments = column[5]
	space = column[6]
	add = column[7]
	carry = column[8]
	remove = ncolumns > 8 ? column[9] : ""

	printf "\n-- The aggregates on %s\n\n", add
	create_function(add "(internal, " arguments ")", "internal", " SUPPORT treduce_load_support",
		"aggregate transition function")
	if (remove != "")
		create_function(remove "(internal, " arguments ")", "internal", "",
			"aggregate inverse transition function")
	create_shard_forms()

	for (i = 1; i <= nstatistics; i++)
		if (applies(i) && (!(names[i] in chosen) || results[i] == type))
			chosen[names[i]] = i
	for (i = 1; i <= nstatistics; i++)
		if (chosen[names[i]] == i)
			create_statistic(i)
}

# A row may take several lines.
/^[A-Z_]+\(/, /\)$/ {
	row = row $0
	if (row !~ /\)$/)
		next
	ncolumns = split_row(row)
	if (FILENAME != ARGV[1])
		create_transition(ncolumns)
	else if (row !~ /^ARRAY_STATISTIC/)
		read_statistic(row ~ /^STATISTIC/ ? 2 : 1)
	row = ""
}
