/*
 * big_ratio.c
 *		Finds a short number that rounds as a ratio of long ones does.
 */
#include "core/number/big_ratio.h"

#include <sys/param.h>

/* The square of any tie has fewer bits than this. */
#define QUOTIENT_BITS (2 * LIMB_BITS)

/* With so much of the divisor, the quotient is too large by less than 1. */
#define DIVISOR_LIMBS 4

BigInteger
big_from_dyadic(const Dyadic *number, int exponent, const Allocator *allocator)
{
	BigInteger result = {(mp_limb_t *) number->limbs,
						 number->negative ? -number->nlimbs : number->nlimbs, 0};

	core_assert(dyadic_is_zero(number) || dyadic_lowest_bit(number) + exponent >= 0);
	big_own(&result, allocator);
	big_shift(&result, (int64_t) number->scale * LIMB_BITS + exponent, allocator);
	return result;
}

/*
 * GMP would allocate to divide long numbers, so it gets only their leading limbs.  That gives an
 * integer within 1 of the ratio, and the remainder tells on which side.  No tie lies between two
 * integers of this size, so the point halfway between them rounds as the ratio does.
 */
Outcome
round_big_ratio(const BigInteger *dividend, const BigInteger *divisor, int exponent,
				Rounding *rounding, const Allocator *allocator)
{
	int shift = (int) (QUOTIENT_BITS + big_bits(divisor) - big_bits(dividend));
	BigInteger above = big_borrow(dividend, big_sign(dividend));
	BigInteger below = big_borrow(divisor, -1);
	mp_limb_t limbs[QUOTIENT_BITS / LIMB_BITS + 2];
	mp_limb_t remainder[DIVISOR_LIMBS];
	BigInteger quotient = {limbs, 0, 0};
	Dyadic whole;
	Dyadic side;
	Dyadic nearby;
	Dyadic unit;
	int dropped;

	core_assert(divisor->size > 0);
	if (dividend->size == 0)
		return outcome_value(0);
	big_shift(shift > 0 ? &above : &below, abs(shift), allocator);
	dropped = MAX(big_length(&below) - DIVISOR_LIMBS, 0);
	mpn_tdiv_qr(limbs, remainder, 0, above.limbs + dropped, big_length(&above) - dropped,
				below.limbs + dropped, big_length(&below) - dropped);
	big_normalize(&quotient, big_length(&above) - big_length(&below) + 1, 1);
	big_multiply(&below, &quotient, allocator);
	big_add(&above, &below, allocator);

	dyadic_from_limbs(&whole, limbs, quotient.size);
	dyadic_set(&side, -big_sign(&above), -1);
	dyadic_subtract(&nearby, &whole, &side);
	dyadic_set(&unit, big_sign(dividend), shift - exponent);
	big_release(&above, allocator);
	big_release(&below, allocator);
	return rounding(&nearby, &unit, &float8_format);
}
