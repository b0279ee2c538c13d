/* Writes the first inputs of the fuzz targets into the directories "binary" and "text". */
#include "fuzz.h"

#include <err.h>

#include "core/kind/extremes.h"
#include "core/kind/norm.h"
#include "core/kind/percentile.h"
#include "core/kind/series.h"
#include "core/kind/stored.h"

/* Each sample has a value of p for the norm, and rows. */
static const struct
{
	double p;
	int count;
	double rows[4][MAX_INPUTS];
} samples[] = {
	{2, 0, {{0}}},
	{1, 1, {{1.5, -2}}},
	{2, 3, {{0.1, 7}, {-3e17, 2.5}, {4, 1e-5}}},
	{2.5, 2, {{DBL_MAX, DBL_TRUE_MIN}, {DBL_TRUE_MIN, -DBL_MAX}}},
	{3, 3, {{0.5, 2}, {7, 0.25}, {1e-9, 3}}},
	{2, 4, {{1, 2}, {3, 5}, {-4, 0.5}, {0.1, 9}}},
	{100, 3, {{-0.0, 3}, {2, -0.0}, {5, 6}}},
	{INFINITY, 3, {{NAN, 1}, {INFINITY, -INFINITY}, {2, 3}}},
};

static State *
state_of_sample(const StateKind *kind, size_t sample)
{
	State *state = arena_zeroed(kind->size);
	Input row[MAX_INPUTS];

	if (kind == &percentile_kind)
		percentile_set_fractions(
			state, &(Fractions){{(int) sample % 2, {(int) sample % 2}}, 1, &(double){0.95}},
			&arena);
	else if (kind == &series_kind)
		kind->set_parameter(state, METHOD_LOCF);
	else if (kind->set_parameter != NULL)
		kind->set_parameter(state, kind == &norm_kind ? samples[sample].p : NAN_OMIT);
	for (int i = 0; i < samples[sample].count; i++)
	{
		make_row(kind, samples[sample].rows[i], row);
		kind->add(state, row, &arena);
	}
	return state;
}

static void
write_seed(const char *target, StateTag tag, size_t sample, Bytes state)
{
	Preamble preamble = {{0.1, -3}, state.length};
	char path[64];
	FILE *file;

	snprintf(path, sizeof(path), "%s/seed-%d-%zu", target, (int) tag, sample);
	file = fopen(path, "wb");
	if (file == NULL)
		err(EXIT_FAILURE, "%s", path);
	fwrite(&preamble, sizeof(preamble), 1, file);
	fwrite(state.data, 1, state.length, file);
	fwrite(state.data, 1, state.length, file);
	if (fclose(file) != 0)
		err(EXIT_FAILURE, "%s", path);
}

int
main(void)
{
	for (StateTag tag = TAG_SUM; tag < TAG_LIMIT; tag++)
		for (size_t sample = 0; sample < lengthof(samples) && any_kind(tag) != NULL; sample++)
		{
			const StateKind *kind = any_kind(tag);
			const State *state = state_of_sample(kind, sample);

			write_seed("binary", tag, sample, encode(kind, state));
			if (stored_kind(tag) != NULL)
			{
				const char *text = stored_to_text(kind, state, &arena);

				write_seed("text", tag, sample, (Bytes){(const uint8_t *) text, strlen(text)});
			}
		}
	return unit_teardown(NULL);
}
