/*
 * decimal_sums.c
 *		The stored states of one column of numerics or bigints.
 *
 * Each is the state that floats would make, of the values times a power of five; see SumsExtras.
 * So it has the same statistics, and can take in the states of floats.
 */
#include "core/kind/consistency.h"
#include "core/kind/sums_text.h"
#include "core/number/decimal.h"

/* No coefficient of a value that a state takes is longer, as 10^n is 5^n * 2^n. */
#define MAX_COEFFICIENT_BITS (OVERFLOW_BIT + MAX_FIVES_BITS + MAX_FIVES)

/* Drops the digits past the last that a state takes.  False unless they are all zeros. */
static bool
shorten(Decimal *value, const Allocator *allocator)
{
	int excess = value->scale - MAX_FIVES;

	value->scale = MAX_FIVES;
	return big_remove_twos(&value->coefficient, excess, allocator) == excess &&
		   big_remove_fives(&value->coefficient, excess, allocator) == excess;
}

/* Finds a finite value times 5^fives, or returns false if it is out of a state's range. */
static bool
to_fraction(const Decimal *value, Dyadic *number, int *fives, const Allocator *allocator)
{
	Decimal copy = {DECIMAL_FINITE, decimal_sign(value) != 0 ? value->scale : 0,
					big_borrow(&value->coefficient, 1)};
	bool fits = (copy.scale <= MAX_FIVES || shorten(&copy, allocator)) &&
				big_bits(&copy.coefficient) <= MAX_COEFFICIENT_BITS;

	if (fits)
		decimal_to_dyadic(&copy, number);
	big_release(&copy.coefficient, allocator);
	*fives = copy.scale;
	return fits && within_reach(number, 1, *fives, 1);
}

/* Most columns have one scale and short values, whose first two powers need no long arithmetic. */
static inline bool
try_tally_short(const SumsLayout *layout, Sums *sums, const Decimal *value, int direction,
				const Allocator *allocator)
{
	const BigInteger *coefficient = &value->coefficient;
	Unpacked term;

	if (layout->ntotals > 2 || value->scale != sums_fives(sums) || big_length(coefficient) != 1 ||
		coefficient->limbs[0] > INT64_MAX)
		return false;
	term = (Unpacked){big_sign(coefficient) * (int64_t) coefficient->limbs[0], -value->scale};
	accumulator_add(&sums->totals[0], direction * term.significand, term.exponent, allocator);
	if (layout->ntotals > 1)
		accumulator_add_product(&sums->totals[1],
								(Unpacked){direction * term.significand, term.exponent}, term,
								allocator);
	return true;
}

/* Takes a row in or out, as in tally.h.  If the value is out of range, it changes nothing. */
static ALWAYS_INLINE bool
tally(const SumsLayout *layout, Sums *sums, const Decimal *value, int direction,
	  const Allocator *allocator)
{
	Dyadic powers[MAX_DEGREE];
	int fives;

	if (value->class != DECIMAL_FINITE)
	{
		Special infinity = decimal_sign(value) > 0 ? SPECIAL_INFINITY : SPECIAL_MINUS_INFINITY;

		sums_count_special(sums, 0, value->class == DECIMAL_NAN ? SPECIAL_NAN : infinity, direction,
						   allocator);
		return true;
	}
	if (try_tally_short(layout, sums, value, direction, allocator))
		return true;
	if (!to_fraction(value, &powers[0], &fives, allocator))
		return false;

	for (int i = 1; i < layout->ntotals; i++)
		dyadic_multiply(&powers[i], &powers[i - 1], &powers[0]);
	for (int i = 0; i < layout->ntotals; i++)
	{
		if (direction < 0)
			dyadic_negate(&powers[i]);
		sums_add_fraction(layout, sums, i, &powers[i], (i + 1) * fives, allocator);
	}
	return true;
}

/* A kind has the totals of the first so many powers. */
#define DEFINE_DECIMAL_KIND(floats, its_tag, ntotals)                                              \
	static const SumsLayout floats##_layout = {                                                    \
		1, ntotals, {POWER_TOTALS}, floats##_contradiction, {""}, ALSO_DECIMALS};                  \
	static Status floats##_add(State *state, const Input *row, const Allocator *allocator)         \
	{                                                                                              \
		if (!state_count_row(state))                                                               \
			return STATUS_TOO_MANY_ROWS;                                                           \
		return tally(&floats##_layout, (Sums *) state, row->pointer, 1, allocator)                 \
				   ? STATUS_SUCCESS                                                                \
				   : STATUS_OUT_OF_RANGE;                                                          \
	}                                                                                              \
	static bool floats##_remove(State *state, const Input *row, const Allocator *allocator)        \
	{                                                                                              \
		return state_uncount_row(state) &&                                                         \
			   tally(&floats##_layout, (Sums *) state, row->pointer, -1, allocator);               \
	}                                                                                              \
	const StateKind decimal_##floats##_kind = {.name = "decimal_" #floats,                         \
											   .tag = (its_tag),                                   \
											   .size = SUMS_SIZE(ntotals),                         \
											   .ninputs = 1,                                       \
											   .input = INPUT_DECIMAL,                             \
											   .extends = &floats##_kind,                          \
											   .stored = &stored_sums,                             \
											   .layout = &floats##_layout,                         \
											   .add = floats##_add,                                \
											   .remove = floats##_remove,                          \
											   .merge = sums_merge,                                \
											   .encode = sums_encode,                              \
											   .decode = sums_decode};

DEFINE_DECIMAL_KIND(sum, TAG_DECIMAL_SUM, 1)
DEFINE_DECIMAL_KIND(stats, TAG_DECIMAL_STATS, 2)
DEFINE_DECIMAL_KIND(moments, TAG_DECIMAL_MOMENTS, 4)
