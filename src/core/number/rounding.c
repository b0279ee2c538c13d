/*
 * rounding.c
 *		Correct rounding of exact numbers, quotients and square roots.
 *
 * Only integer arithmetic is used, so no floating-point mode can interfere.
 */
#include "core/number/rounding.h"

const Format float8_format = {"float8", 53, LOWEST_BIT, OVERFLOW_BIT};
const Format float4_format = {"float4", 24, -149, 128};
const Format float16_format = {"float16", 11, -24, 16};
const Format bfloat16_format = {"bfloat16", 8, -133, 128};

/* The double +-significand * 2^exponent, which a double must hold exactly */
static double
pack_double(bool negative, uint64_t significand, int exponent)
{
	uint64_t bits = 0;

	if (significand != 0)
	{
		int shift = __builtin_clzll(significand) - (LIMB_BITS - 1 - FRACTION_BITS);

		if (shift > exponent - LOWEST_BIT)
			shift = exponent - LOWEST_BIT;
		core_assert(shift >= 0 || __builtin_ctzll(significand) >= -shift);
		significand = shift >= 0 ? significand << shift : significand >> -shift;

		/* A normal number's implicit bit adds the last 1 to its exponent field. */
		bits = significand + ((uint64_t) (exponent - shift - LOWEST_BIT) << FRACTION_BITS);
	}
	return bits_to_double(negative ? bits | SIGN_BIT : bits);
}

Outcome
round_limbs(bool negative, const mp_limb_t *limbs, int nlimbs, int64_t exponent, bool inexact,
			const Format *format)
{
	int zeros = __builtin_clzll(limbs[nlimbs - 1]);
	int64_t top = exponent + (int64_t) nlimbs * LIMB_BITS - zeros; /* magnitude < 2^top */
	int64_t unit = top - format->precision;						   /* the last place kept */
	UInt128 head = join_limbs(limbs[nlimbs - 1], nlimbs > 1 ? limbs[nlimbs - 2] : 0);
	UInt128 rest;
	uint64_t kept;
	int width;

	core_assert(nlimbs >= 1 + inexact && limbs[nlimbs - 1] != 0);
	if (unit < format->lowest_bit)
		unit = format->lowest_bit;
	if (top < unit)
		return outcome_value(pack_double(negative, 0, 0));

	for (int i = 0; i < nlimbs - 2; i++)
		inexact |= limbs[i] != 0;
	head <<= zeros;
	width = (int) (top - unit);
	kept = width > 0 ? (uint64_t) (head >> (2 * LIMB_BITS - width)) : 0;
	rest = head << width;

	/* Up from above the midpoint, and from it to even, with no branch to guess wrong */
	kept += (uint64_t) (rest >> (2 * LIMB_BITS - 1)) & ((rest << 1 != 0) | inexact | kept);

	if (top + (int64_t) (kept >> width) > format->overflow_bit)
		return outcome_failure(STATUS_OVERFLOW);
	return outcome_value(pack_double(negative, kept, (int) unit));
}

Outcome
round_dyadic(const Dyadic *number, const Format *format)
{
	if (dyadic_is_zero(number))
		return outcome_value(0);
	return round_limbs(number->negative, number->limbs, number->nlimbs,
					   (int64_t) number->scale * LIMB_BITS, false, format);
}

/* The bits of the double 2^exponent, which is not subnormal; those of Infinity for 2^1024 */
static inline uint64_t
power_bits(int exponent)
{
	return (uint64_t) (exponent + DBL_MAX_EXP - 1) << FRACTION_BITS;
}

/* Rounds a finite double that is not zero. */
static Outcome
round_double(double value, const Format *format)
{
	Unpacked number = unpack_double(value);
	mp_limb_t magnitude = number.significand < 0 ? -number.significand : number.significand;

	return round_limbs(number.significand < 0, &magnitude, 1, number.exponent, false, format);
}

/*
 * Where the format has its full precision, rounding a double only clears the low bits of its
 * pattern.  A carry out of the fraction raises the exponent, as it should.
 */
Status
round_doubles(double *values, int count, const Format *format)
{
	int ndropped = DBL_MANT_DIG - format->precision;
	uint64_t dropped = (UINT64_C(1) << ndropped) - 1;
	uint64_t smallest_normal = power_bits(format->lowest_bit + format->precision - 1);
	uint64_t overflow = power_bits(format->overflow_bit);

	if (ndropped == 0)
		return STATUS_SUCCESS;
	for (int i = 0; i < count; i++)
	{
		uint64_t bits = double_to_bits(values[i]);
		uint64_t rounded = (bits + dropped / 2 + (bits >> ndropped & 1)) & ~dropped;
		bool is_subnormal = (bits & ~SIGN_BIT) - 1 < smallest_normal - 1;

		if ((rounded & ~SIGN_BIT) >= overflow)
			return STATUS_OVERFLOW;
		values[i] = is_subnormal ? round_double(values[i], format).value : bits_to_double(rounded);
	}
	return STATUS_SUCCESS;
}

/*
 * An estimate of a magnitude: limb * 2^exponent, in error by less than ESTIMATE_ERROR units.  The
 * limb has 63 or 64 bits, so any tie of any format is a multiple of TIE_SPACING units.
 */
typedef struct LimbEstimate
{
	mp_limb_t limb;
	int exponent;
} LimbEstimate;

#define ESTIMATE_ERROR 4
#define TIE_SPACING (UINT64_C(1) << (LIMB_BITS - 1 - (DBL_MANT_DIG + 1)))

static inline mp_limb_t
leading_bits(const Dyadic *number)
{
	const mp_limb_t *last = &number->limbs[number->nlimbs - 1];

	return leading_significand(last[0], number->nlimbs > 1 ? last[-1] : 0);
}

/* The cut divisor raises it by less than two units; the cut dividend and the floor lower it so. */
static inline LimbEstimate
estimate_quotient(const Dyadic *dividend, const Dyadic *divisor)
{
	return (LimbEstimate){
		(mp_limb_t) (((UInt128) leading_bits(dividend) << (LIMB_BITS - 1)) / leading_bits(divisor)),
		dyadic_highest_bit(dividend) - dyadic_highest_bit(divisor) - (LIMB_BITS - 1)};
}

/* The root has less of the square's error, and one more unit of its own. */
static inline LimbEstimate
root_of_estimate(LimbEstimate square)
{
	int shift = LIMB_BITS - 2 + (square.exponent & 1);
	UInt128 shifted = (UInt128) square.limb << shift;
	LimbEstimate root = {.exponent = (square.exponent - shift) / 2};

	mpn_sqrtrem(&root.limb, NULL, (mp_limb_t[]){(mp_limb_t) shifted, shifted >> LIMB_BITS}, 2);
	return root;
}

/* With no tie within its error, an estimate rounds as the true number does. */
static inline bool
is_clear_of_ties(LimbEstimate estimate)
{
	return (estimate.limb + ESTIMATE_ERROR) % TIE_SPACING > 2 * ESTIMATE_ERROR;
}

/* The leading limbs of a quotient's magnitude: limbs * 2^(64 * scale), or a little more */
typedef struct Quotient
{
	mp_limb_t limbs[4];
	int nlimbs;
	int scale;
	bool inexact;
} Quotient;

/* Divides to nlimbs limbs or one more, the last of them not zero. */
static Quotient
divide(const Dyadic *dividend, const Dyadic *divisor, int nlimbs)
{
	int length = divisor->nlimbs + nlimbs;
	int padding = length - dividend->nlimbs;
	mp_limb_t scratch[DYADIC_LIMBS];
	mp_limb_t remainder[DYADIC_LIMBS];
	Quotient quotient;

	core_assert(!dyadic_is_zero(divisor) && dyadic_is_normal(divisor));
	core_assert(length <= DYADIC_LIMBS && nlimbs < 4);

	/* Cutting the dividend short changes nothing but the remainder. */
	for (int i = 0; i < length; i++)
		scratch[i] = i >= padding ? dividend->limbs[i - padding] : 0;
	mpn_tdiv_qr(quotient.limbs, remainder, 0, scratch, length, divisor->limbs, divisor->nlimbs);

	quotient.nlimbs = nlimbs + (quotient.limbs[nlimbs] != 0);
	quotient.scale = dividend->scale - padding - divisor->scale;
	quotient.inexact = padding < 0;
	for (int i = 0; i < divisor->nlimbs; i++)
		quotient.inexact |= remainder[i] != 0;
	return quotient;
}

Outcome
round_quotient(const Dyadic *dividend, const Dyadic *divisor, const Format *format)
{
	bool negative = dividend->negative != divisor->negative;
	LimbEstimate estimate;
	Quotient quotient;

	if (dyadic_is_zero(dividend))
		return outcome_value(0);
	estimate = estimate_quotient(dividend, divisor);
	if (is_clear_of_ties(estimate))
		return round_limbs(negative, &estimate.limb, 1, estimate.exponent, false, format);

	quotient = divide(dividend, divisor, 2);
	return round_limbs(negative, quotient.limbs, quotient.nlimbs,
					   (int64_t) quotient.scale * LIMB_BITS, quotient.inexact, format);
}

Outcome
round_root(const Dyadic *dividend, const Dyadic *divisor, const Format *format)
{
	bool negative = dividend->negative != divisor->negative;
	LimbEstimate estimate;
	Quotient square;
	mp_limb_t root[2];
	bool inexact;

	if (dyadic_is_zero(dividend))
		return outcome_value(0);
	estimate = root_of_estimate(estimate_quotient(dividend, divisor));
	if (is_clear_of_ties(estimate))
		return round_limbs(negative, &estimate.limb, 1, estimate.exponent, false, format);

	/* The floor of the root of the floor of a number is the floor of its root. */
	square = divide(dividend, divisor, 3);
	inexact = mpn_sqrtrem(root, NULL, square.limbs, square.nlimbs) != 0 || square.inexact;
	return round_limbs(negative, root, 2, (int64_t) square.scale * (LIMB_BITS / 2), inexact,
					   format);
}
