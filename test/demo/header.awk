# Print the names in a CSV file's header, one a line, unquoted and trimmed.  $DELIMITER parts them.

function end_name() {
	gsub(/^[ \t]+|[ \t]+$/, "", name)
	print name
	name = ""
}

{
	for (i = 1; i <= length($0); i++) {
		c = substr($0, i, 1)
		if (c == "\"" && quoted && substr($0, i + 1, 1) == "\"")
			name = name substr($0, ++i, 1)
		else if (c == "\"")
			quoted = !quoted
		else if (c == ENVIRON["DELIMITER"] && !quoted)
			end_name()
		else
			name = name c
	}
	if (!quoted) {
		end_name()
		exit
	}
	name = name " "
}
