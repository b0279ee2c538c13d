/*
 * gaussian.c
 *		Exact and estimated products of Gaussian integers, and their rounding.
 */
#include "core/number/gaussian.h"

#include <sys/param.h>

/*
 * A cut leaves a modulus of at least 2^(64 * (KEPT_LIMBS - 1)) and moves it by
 * less than 2.  After 2^25 cuts, either part is within 2^92 of its true value,
 * and so within SLACK_LIMBS.  The parts of a point can be 33 limbs apart, and we
 * keep enough to round the smaller one.
 */
#define KEPT_LIMBS 40
#define SLACK_LIMBS 2

int
gaussian_length(const Gaussian *number)
{
	return MAX(big_length(&number->real), big_length(&number->imaginary));
}

Gaussian
gaussian_copy(const Gaussian *number, const Allocator *allocator)
{
	Gaussian copy = {big_borrow(&number->real, 1), big_borrow(&number->imaginary, 1)};

	big_own(&copy.real, allocator);
	big_own(&copy.imaginary, allocator);
	return copy;
}

void
gaussian_release(Gaussian *number, const Allocator *allocator)
{
	big_release(&number->real, allocator);
	big_release(&number->imaginary, allocator);
}

/* z * (c + di) is z * c + zi * d. */
void
gaussian_multiply(Gaussian *number, const Gaussian *factor, const Allocator *allocator)
{
	Gaussian turned = {big_borrow(&number->imaginary, -1), big_borrow(&number->real, 1)};

	big_multiply(&turned.real, &factor->imaginary, allocator);
	big_multiply(&turned.imaginary, &factor->imaginary, allocator);
	big_multiply(&number->real, &factor->real, allocator);
	big_multiply(&number->imaginary, &factor->real, allocator);
	big_add(&number->real, &turned.real, allocator);
	big_add(&number->imaginary, &turned.imaginary, allocator);
	gaussian_release(&turned, allocator);
}

/* By halves, so that long numbers meet their equals and the work is not quadratic */
Gaussian
gaussian_product(const Gaussian *factors, int count, const Allocator *allocator)
{
	Gaussian product;
	Gaussian rest;

	core_assert(count >= 1);
	if (count == 1)
		return gaussian_copy(factors, allocator);
	product = gaussian_product(factors, count / 2, allocator);
	rest = gaussian_product(factors + count / 2, count - count / 2, allocator);
	gaussian_multiply(&product, &rest, allocator);
	gaussian_release(&rest, allocator);
	return product;
}

static Outcome
round_part(const BigInteger *part, int64_t exponent, const Format *format)
{
	if (part->size == 0)
		return outcome_value(0);
	return round_limbs(part->size < 0, part->limbs, big_length(part), exponent, false, format);
}

Outcome
gaussian_round(const Gaussian *number, int64_t exponent, const Format *format)
{
	return outcome_complex(round_part(&number->real, exponent, format),
						   round_part(&number->imaginary, exponent, format));
}

Estimate
estimate_of_one(const Allocator *allocator)
{
	mp_limb_t limb;

	return (Estimate){
		.leading = gaussian_copy(&(Gaussian){.real = big_from_integer(1, &limb)}, allocator)};
}

void
estimate_multiply(Estimate *estimate, const Gaussian *factor, const Allocator *allocator)
{
	int64_t cut;

	gaussian_multiply(&estimate->leading, factor, allocator);
	estimate->off_axis |= factor->real.size != 0 && factor->imaginary.size != 0;

	cut = (int64_t) MAX(gaussian_length(&estimate->leading) - KEPT_LIMBS, 0) * LIMB_BITS;
	big_shift(&estimate->leading.real, -cut, allocator);
	big_shift(&estimate->leading.imaginary, -cut, allocator);
	estimate->exponent += cut;
}

/* Rounding is monotonic, so if both ends of the slack round alike, all between them does. */
static Outcome
round_estimated_part(const Estimate *estimate, const BigInteger *part, int64_t exponent,
					 const Format *format)
{
	int length = big_length(part) - SLACK_LIMBS;
	mp_limb_t bound[KEPT_LIMBS];
	Outcome low;
	Outcome high;

	core_assert(big_length(part) <= KEPT_LIMBS);

	/* A part is exactly zero if every factor lay on an axis, or if a factor was zero. */
	if (part->size == 0 && (!estimate->off_axis || gaussian_length(&estimate->leading) == 0))
		return outcome_value(0);
	if (length < 2)
		return outcome_failure(STATUS_UNDECIDED);

	exponent += SLACK_LIMBS * LIMB_BITS;
	mpn_sub_1(bound, part->limbs + SLACK_LIMBS, length, 1);
	low = round_limbs(part->size < 0, bound, length - (bound[length - 1] == 0), exponent, false,
					  format);
	bound[length] = mpn_add_1(bound, part->limbs + SLACK_LIMBS, length, 2);
	high =
		round_limbs(part->size < 0, bound, length + (bound[length] != 0), exponent, false, format);
	return outcome_if_equal(low, high);
}

Outcome
estimate_round(const Estimate *estimate, int64_t exponent, const Format *format)
{
	if (estimate->exponent == 0)
		return gaussian_round(&estimate->leading, exponent, format);
	exponent += estimate->exponent;
	return outcome_complex(
		round_estimated_part(estimate, &estimate->leading.real, exponent, format),
		round_estimated_part(estimate, &estimate->leading.imaginary, exponent, format));
}
