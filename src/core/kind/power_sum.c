/*
 * power_sum.c
 *		Sums of |x|^p, and their p-th roots, in fixed-point arithmetic.
 *
 * A term's error grows with p, and the root divides it by p again.  Values are taken in units of
 * the smallest subnormal, so that no logarithm is negative.
 */
#include "core/kind/power_sum.h"

#include "core/number/logarithm.h"

/* The highest bin that a power of 100 can reach */
#define TOP_BIN_LIMIT (100 * (OVERFLOW_BIT - LOWEST_BIT) / LIMB_BITS + 1)

/* p * 2^52, which is an integer */
static inline uint64_t
scaled_power(double p)
{
	return (uint64_t) (p * (double) IMPLICIT_BIT);
}

void
power_sum_merge(PowerSum *sum, const PowerSum *other)
{
	PowerSum lower = sum->top < other->top ? *sum : *other;

	if (sum->top < other->top)
		*sum = *other;
	for (int64_t i = sum->top - lower.top; i < POWER_BINS; i++)
		sum->bins[i] += lower.bins[i - (sum->top - lower.top)];
}

void
power_sum_add(PowerSum *sum, double x, double p)
{
	Unpacked value = unpack_double(x);
	int zeros = __builtin_clzll((uint64_t) value.significand);
	uint64_t binade = (uint64_t) (value.exponent - LOWEST_BIT + LIMB_BITS - 1 - zeros);
	UInt128 logarithm =
		((UInt128) scaled_power(p) * binade << (LIMB_BITS - FRACTION_BITS)) +
		(scaled_power(p) * log2_significand((uint64_t) value.significand << zeros) >>
		 FRACTION_BITS);
	int64_t place = (int64_t) (logarithm >> LIMB_BITS);
	UInt128 term = (UInt128) exp2_fraction((uint64_t) logarithm) << place % LIMB_BITS;

	core_assert(is_finite_nonzero(x) && value.significand > 0 && p >= 1 && p <= 100);
	power_sum_merge(sum, &(PowerSum){place / LIMB_BITS + 1, {term >> LIMB_BITS, (uint64_t) term}});
}

Outcome
power_sum_root(const PowerSum *sum, double p, const Format *format)
{
	Dyadic total = {.nlimbs = POWER_BINS + 1, .scale = (int) sum->top - (POWER_BINS - 1)};
	UInt128 carry = 0;
	uint64_t head;
	UInt128 logarithm;
	mp_limb_t root;
	int binade;

	for (int i = 0; i <= POWER_BINS; i++)
	{
		if (i < POWER_BINS)
			carry += sum->bins[POWER_BINS - 1 - i];
		total.limbs[i] = (mp_limb_t) carry;
		carry >>= LIMB_BITS;
	}
	dyadic_normalize(&total);
	if (dyadic_is_zero(&total) || dyadic_highest_bit(&total) < LIMB_BITS - 1)
		return outcome_value(0);

	/* The terms are significands, and so 2^63 times too large. */
	binade = dyadic_highest_bit(&total) - (LIMB_BITS - 1);
	head = leading_significand(total.limbs[total.nlimbs - 1],
							   total.nlimbs > 1 ? total.limbs[total.nlimbs - 2] : 0);
	logarithm = join_limbs((uint64_t) binade, 0) + log2_significand(head);

	/* Long division by p, in two steps that each fit */
	logarithm = (logarithm / scaled_power(p) << FRACTION_BITS) +
				(logarithm % scaled_power(p) << FRACTION_BITS) / scaled_power(p);
	root = exp2_fraction((uint64_t) logarithm);
	return round_limbs(false, &root, 1,
					   (int64_t) (logarithm >> LIMB_BITS) + LOWEST_BIT - (LIMB_BITS - 1), false,
					   format);
}

void
power_sum_encode(const PowerSum *sum, Writer *writer)
{
	write_signed(writer, sum->top);
	for (int i = 0; i < POWER_BINS; i++)
	{
		write_unsigned(writer, (uint64_t) (sum->bins[i] >> LIMB_BITS));
		write_unsigned(writer, (uint64_t) sum->bins[i]);
	}
}

void
power_sum_decode(PowerSum *sum, Reader *reader)
{
	sum->top = read_bounded(reader, TOP_BIN_LIMIT);
	for (int i = 0; i < POWER_BINS; i++)
	{
		uint64_t high = read_unsigned(reader);

		sum->bins[i] = join_limbs(high, read_unsigned(reader));
	}
}
