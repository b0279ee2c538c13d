# One bar for each case, as long as our time over the built-in's. report.c describes the input.

BEGIN {
	left = 330      # where the bars start
	unit = 250      # the length of a ratio of 1
	top = 50
	pitch = 22
}

function text(x, y, anchor, words) {
	printf "<text x='%d' y='%d' text-anchor='%s'>%s</text>\n", x, y, anchor, words
}

$1 ~ /^(sum|statistics|blocks)$/ {
	name = $1 == "sum" ? "sum," : ""
	for (i = 2; i <= NF - 4; i++)
		name = name (name == "" ? "" : " ") $i

	# Cases without a target, or against another baseline, would not compare.
	if ($NF == "-" || name ~ / over |declined/)
		next
	names[++count] = name
	ratios[count] = $(NF - 1)
}

END {
	if (count == 0) {
		print "chart: the input has no cases of the benchmark" > "/dev/stderr"
		exit 1
	}
	bottom = top + count * pitch
	printf "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='%d'", bottom + 30
	print " font-family='sans-serif' font-size='13'>"
	print "<rect width='100%' height='100%' fill='white'/>"
	text(400, 26, "middle", "Time of the exact aggregate over that of the built-in (shorter is faster)")
	printf "<path d='M%d %dV%d' stroke='#555' stroke-dasharray='4'/>\n", left + unit, top - 6, bottom
	text(left + unit, bottom + 18, "middle", "built-in")

	for (i = 1; i <= count; i++) {
		y = top + (i - 1) * pitch
		text(left - 8, y + 12, "end", names[i])
		printf "<rect x='%d' y='%d' width='%.1f' height='15' fill='%s'/>\n", left, y,
			ratios[i] * unit, names[i] ~ /row by row/ ? "#9aa5b1" : "#336791"
		text(left + ratios[i] * unit + 6, y + 12, "start", ratios[i])
	}
	print "</svg>"
}
