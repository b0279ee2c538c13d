/* Rationals from GMP, and their rounding by MPFR: what the core is measured against. */
#include "exact.h"

/* Binary places of a root: more than any midpoint between two doubles has */
#define ROOT_PLACES 1100L

void
rational_clear(mpq_t *number)
{
	mpq_clear(*number);
}

void
rational_scale(mpq_t number, long exponent)
{
	if (exponent >= 0)
		mpq_mul_2exp(number, number, exponent);
	else
		mpq_div_2exp(number, number, -exponent);
}

void
rational_add(mpq_t total, int64_t value, long exponent)
{
	RATIONAL(term);

	mpq_set_si(term, value, 1);
	rational_scale(term, exponent);
	mpq_add(total, total, term);
}

void
rational_root(mpq_t number)
{
	mpz_ptr digits = mpq_numref(number);
	int sign = mpq_sgn(number);
	bool inexact;

	mpq_abs(number, number);
	rational_scale(number, 2 * ROOT_PLACES);
	inexact = mpz_cmp_ui(mpq_denref(number), 1) != 0 || !mpz_perfect_square_p(digits);
	mpz_tdiv_q(digits, digits, mpq_denref(number));
	mpz_set_ui(mpq_denref(number), 1);
	mpz_sqrt(digits, digits);
	rational_add(number, inexact, -1);
	rational_scale(number, -ROOT_PLACES);
	if (sign < 0)
		mpq_neg(number, number);
}

void
rational_from_dyadic(mpq_t result, const Dyadic *number)
{
	mpq_set_ui(result, 0, 1);
	mpz_import(mpq_numref(result), number->nlimbs, -1, sizeof(mp_limb_t), 0, 0, number->limbs);
	rational_scale(result, (long) number->scale * LIMB_BITS);
	if (number->negative)
		mpq_neg(result, result);
}

Dyadic
rational_to_dyadic(const mpq_t number)
{
	Dyadic result = {.negative = mpq_sgn(number) < 0};
	RATIONAL(integer);

	if (mpq_sgn(number) == 0)
		return result;
	assert_int_equal(mpz_popcount(mpq_denref(number)), 1);
	result.scale = limb_of_bit((int) mpz_scan1(mpq_numref(number), 0) -
							   (int) mpz_scan1(mpq_denref(number), 0));
	mpq_set(integer, number);
	rational_scale(integer, -(long) result.scale * LIMB_BITS);
	result.nlimbs = (int) mpz_size(mpq_numref(integer));
	assert_in_range(result.nlimbs, 1, DYADIC_LIMBS);
	mpz_export(result.limbs, NULL, -1, sizeof(mp_limb_t), 0, 0, mpq_numref(integer));
	return result;
}

Outcome
rational_round(const mpq_t number, const Format *format)
{
	mpfr_exp_t emin = mpfr_get_emin();
	mpfr_exp_t emax = mpfr_get_emax();
	mpfr_t rounded;
	int direction;
	double value;

	mpfr_init2(rounded, format->precision);
	direction = mpfr_set_q(rounded, number, MPFR_RNDN);

	/* MPFR's significands are below 1, so its exponents are one higher. */
	mpfr_set_emin(format->lowest_bit + 1);
	mpfr_set_emax(format->overflow_bit);
	direction = mpfr_check_range(rounded, direction, MPFR_RNDN);
	mpfr_subnormalize(rounded, direction, MPFR_RNDN);
	mpfr_set_emin(emin);
	mpfr_set_emax(emax);

	value = mpfr_get_d(rounded, MPFR_RNDN);
	mpfr_clear(rounded);
	return isinf(value) ? outcome_failure(STATUS_OVERFLOW) : outcome_value(value);
}

void
assert_dyadic(const Dyadic *actual, const mpq_t expected)
{
	Dyadic wanted = rational_to_dyadic(expected);

	assert_int_equal(actual->negative, wanted.negative);
	assert_int_equal(actual->scale, wanted.scale);
	assert_int_equal(actual->nlimbs, wanted.nlimbs);
	assert_memory_equal(actual->limbs, wanted.limbs, wanted.nlimbs * sizeof(mp_limb_t));
}

void
assert_total(const Accumulator *actual, const mpq_t expected)
{
	Dyadic number;

	accumulator_read(actual, &number);
	assert_dyadic(&number, expected);
}
