/* Every kind of state in the core: how to decode it, give it a row, and finish it. */
#include "common/core/kinds.h"

#include "core/kind/extremes.h"
#include "core/kind/integers.h"
#include "core/kind/norm.h"
#include "core/kind/product.h"
#include "core/kind/stored.h"

static const StateKind *const kinds[] = {
	&sum_kind,
	&stats_kind,
	&pair_kind,
	&dot_kind,
	&weighted_kind,
	&complex_sum_kind,
	&norm_kind,
	&product_kind,
	&extremes_kind,
	&integer_extremes_kind,
	&integer_sum_kind,
	&complex_product_kind,
	&decimal_dot_kind,
	&decimal_product_kind,
	&integer_product_kind,
	&bits_kind,
};

/* TAG_NONE has no kind, and those from TAG_NUMERIC_EXTREMES on need a server. */
_Static_assert(lengthof(kinds) == TAG_NUMERIC_EXTREMES - 1, "a kind of state is not fuzzed");

#define STATISTIC_ADDRESS(name, kinds) &name##_statistic,

static const Statistic *const statistics[] = {&dot_statistic,
											  &weighted_avg_statistic,
											  &complex_sum_statistic,
											  &complex_avg_statistic,
											  &norm_statistic,
											  &product_statistic,
											  &complex_product_statistic,
											  &min_statistic,
											  &max_statistic,
											  &integer_min_statistic,
											  &integer_max_statistic,
											  &integer_fold_statistic,
											  &and_statistic,
											  &or_statistic,
											  &xor_statistic,
											  TWIN_STATISTICS(STATISTIC_ADDRESS)};

const StateKind *
core_kind(uint64_t tag)
{
	for (size_t i = 0; i < lengthof(kinds); i++)
		if (kinds[i]->tag == tag)
			return kinds[i];
	return NULL;
}

Decoded
decode_as(const StateKind *(*kind_of)(uint64_t tag), Bytes bytes)
{
	Reader reader = reader_over(bytes.data, bytes.length);
	const StateKind *kind = kind_of(state_decode_tag(&reader));
	const char *problem;
	State *state = kind != NULL ? try_decode(kind, bytes, &problem) : NULL;

	return (Decoded){state != NULL ? kind : NULL, state};
}

static const Decimal *
decimal_of(double value)
{
	Decimal *decimal = arena_zeroed(sizeof(Decimal));
	Unpacked parts = unpack_double(value);
	Dyadic number;

	if (isfinite(value))
	{
		dyadic_set(&number, parts.significand, parts.exponent);
		dyadic_to_decimal(&number, decimal, &arena);
	}
	else
		decimal_from_text(decimal,
						  isnan(value) ? "NaN"
						  : value < 0  ? "-Infinity"
									   : "Infinity",
						  &arena);
	return decimal;
}

/* A kind over integers reads the bits of the double. */
void
make_row(const StateKind *kind, const double *values, Input *row)
{
	for (int i = 0; i < MAX_INPUTS; i++)
		if (kind == &decimal_dot_kind || kind == &decimal_product_kind)
			row[i].pointer = decimal_of(values[i]);
		else
			row[i].real = values[i];
}

void
finish_all(const StateKind *kind, const State *state)
{
	char *result;

	for (size_t i = 0; i < lengthof(statistics); i++)
		for (int format = 0; format < FORMAT_COUNT && state_holds(kind, statistics[i]); format++)
			state_finish(state, statistics[i], formats[format]);

	if (state->count > 0 && kind == &decimal_dot_kind)
		decimal_dot_finish(state, &result, &arena);
	if (state->count > 0 && kind == &decimal_product_kind)
		decimal_product_finish(state, &result, &arena);
}
