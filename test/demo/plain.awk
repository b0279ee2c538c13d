# Copy a CSV file without what COPY would trip over: a byte order mark, carriage returns and empty
# lines at the end. The other lines keep their numbers, which COPY's errors refer to.

NR == 1 { sub(/^\357\273\277/, "") }
{ sub(/\r$/, "") }
$0 == "" { empty_lines++; next }

# Alone on a line, this would end the data without a word.
$0 == "\\." { $0 = $0 " " }

{
	for (; empty_lines > 0; empty_lines--)
		print ""
	print
}
