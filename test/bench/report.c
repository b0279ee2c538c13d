/*
 * The benchmark's output.
 *
 * A line that does not start with "#" is a case: its first field is the
 * section, its last four are ours, the baseline, their ratio and the target
 * ("-" for none), and the words in between are its name.
 */
#include <stdio.h>

#include "bench.h"

static const char *section;
static int targets;
static int targets_met;

void
report_section(const char *name, const char *unit)
{
	section = name;
	printf("#\n# %-12s %-44s %10s %10s %7s %6s\n", name, unit, "ours", "baseline", "ratio",
		   "target");
}

void
report(const char *name, Comparison figures, double target)
{
	printf("%-14s %-44s %10.2f %10.2f %7.3f ", section, name, figures.ours, figures.baseline,
		   figures.ratio);
	if (target == NO_TARGET)
		printf("%6s\n", "-");
	else
	{
		printf("%6g\n", target);
		targets++;
		targets_met += figures.ratio <= target;
	}
	fflush(stdout);
}

void
report_sizes(const char *name, double ours, double baseline, double target)
{
	report(name, (Comparison){ours, baseline, ours / baseline}, target);
}

void
report_summary(void)
{
	printf("#\n# %d of %d targets met\n", targets_met, targets);
}
