# Copy a CSV file without what COPY would trip over: a byte order mark, carriage returns and blank
# rows.  A blank row becomes $BLANK_ROW, so that the lines keep the numbers in COPY's errors.

NR == 1 { sub(/^\357\273\277/, "") }
{ sub(/\r$/, "") }
/^[ \t]*$/ && !has_header { next }
/^[ \t]*$/ { $0 = ENVIRON["BLANK_ROW"] }

# Alone on a line, this would end the data without a word.
$0 == "\\." { $0 = $0 " " }

{
	has_header = 1
	print
}
