/*
 * complex_product.c
 *		The product of complex numbers, each part rounded once.
 *
 * Either part can cancel to any depth, so nothing may be cut: the product is
 * kept whole, as Gaussian integers times a power of two.  Its size is bounded
 * by the factors' summed widths, which no order of the rows changes.
 */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "core/big_integer.h"
#include "core/product.h"

/* A factor with fewer limbs than this takes the next row in at once. */
#define SMALL_FACTOR_LIMBS 2048

/*
 * A stack of partial products, each about twice as large as the one above, so
 * that large numbers meet their equals and the work is not quadratic.
 */
typedef struct Factor
{
	struct Factor *below;
	BigInteger real;
	BigInteger imaginary;
} Factor;

typedef struct ComplexProduct
{
	State state;
	int64_t width;
	int64_t exponent;
	Factor *top;
} ComplexProduct;

/* A Gaussian integer within one call */
typedef struct Gaussian
{
	mpz_t real;
	mpz_t imaginary;
} Gaussian;

static void
gaussian_clear(Gaussian *number)
{
	mpz_clears(number->real, number->imaginary, NULL);
}

static void
multiply_by(Gaussian *number, const Factor *factor)
{
	mpz_srcptr real = BIG_VIEW(&factor->real);
	mpz_srcptr imaginary = BIG_VIEW(&factor->imaginary);
	mpz_t cross;

	mpz_init(cross);
	mpz_mul(cross, number->real, imaginary);
	mpz_mul(number->real, number->real, real);
	mpz_submul(number->real, number->imaginary, imaginary);
	mpz_mul(number->imaginary, number->imaginary, real);
	mpz_add(number->imaginary, number->imaginary, cross);
	mpz_clear(cross);
}

/* Initialises whole as the product of the stack. */
static void
multiply_out(const ComplexProduct *product, Gaussian *whole)
{
	mpz_init_set_ui(whole->real, 1);
	mpz_init(whole->imaginary);
	for (const Factor *factor = product->top; factor != NULL; factor = factor->below)
		multiply_by(whole, factor);
}

static bool
should_absorb(const Factor *factor, const Gaussian *number)
{
	size_t size = (size_t) MAX(abs(factor->real.size), abs(factor->imaginary.size));

	return size < SMALL_FACTOR_LIMBS ||
		   size < 2 * MAX(mpz_size(number->real), mpz_size(number->imaginary));
}

static Factor *
push_empty(ComplexProduct *product, const Allocator *allocator)
{
	Factor *factor = allocator->allocate(allocator->context, sizeof(Factor));

	*factor = (Factor){.below = product->top};
	return product->top = factor;
}

/* Takes number into the product, and clears it. */
static void
push(ComplexProduct *product, Gaussian *number, const Allocator *allocator)
{
	Factor *top = product->top;

	if (top != NULL && should_absorb(top, number))
		multiply_by(number, top);
	else
		top = push_empty(product, allocator);

	while (top->below != NULL && should_absorb(top->below, number))
	{
		product->top = top->below;
		big_release(&top->real, allocator);
		big_release(&top->imaginary, allocator);
		allocator->release(top);
		top = product->top;
		multiply_by(number, top);
	}
	big_store(&top->real, number->real, allocator);
	big_store(&top->imaginary, number->imaginary, allocator);
	gaussian_clear(number);
}

/* The exponent of a part's lowest set bit; for a zero, one that no other exceeds */
static int
lowest_set_bit(Unpacked part)
{
	return part.significand != 0 ? part.exponent + __builtin_ctzll((uint64_t) part.significand)
								 : OVERFLOW_BIT;
}

/* Initialises integer as part / 2^unit, which is whole. */
static void
scale_part(mpz_ptr integer, Unpacked part, int unit)
{
	mpz_init_set_si(integer, part.significand);
	if (part.exponent >= unit)
		mpz_mul_2exp(integer, integer, (mp_bitcnt_t) (part.exponent - unit));
	else
		mpz_tdiv_q_2exp(integer, integer, (mp_bitcnt_t) (unit - part.exponent));
}

/* Accounts for a factor, and pushes it unless that passes the limit. */
static Status
take_factor(ComplexProduct *product, Gaussian *number, int64_t width, int64_t exponent,
			const Allocator *allocator)
{
	product->width += width;
	product->exponent += exponent;
	if (product->width > COMPLEX_PRODUCT_BITS)
	{
		gaussian_clear(number);
		return STATUS_TOO_WIDE;
	}
	push(product, number, allocator);
	return STATUS_SUCCESS;
}

static Status
complex_product_add(State *state, const Input *row, const Allocator *allocator)
{
	Unpacked real = unpack_double(row[0].real);
	Unpacked imaginary = unpack_double(row[1].real);
	int unit = MIN(lowest_set_bit(real), lowest_set_bit(imaginary));
	Gaussian number;
	size_t width;

	if (!isfinite(row[0].real) || !isfinite(row[1].real))
		return STATUS_NOT_FINITE;
	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	scale_part(number.real, real, unit);
	scale_part(number.imaginary, imaginary, unit);

	/* One more than either part has, as the modulus is what multiplies. */
	width = 1 + MAX(mpz_sizeinbase(number.real, 2), mpz_sizeinbase(number.imaginary, 2));
	return take_factor((ComplexProduct *) state, &number, (int64_t) width, unit, allocator);
}

static Status
complex_product_merge(const StateKind *kind, State *state, const State *other_state,
					  const Allocator *allocator)
{
	const ComplexProduct *other = (const ComplexProduct *) other_state;
	Gaussian whole;

	multiply_out(other, &whole);
	return take_factor((ComplexProduct *) state, &whole, other->width, other->exponent, allocator);
}

static void
complex_product_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const ComplexProduct *product = (const ComplexProduct *) state;
	Gaussian whole;

	write_signed(writer, product->width);
	write_signed(writer, product->exponent);
	multiply_out(product, &whole);
	write_big(writer, whole.real);
	write_big(writer, whole.imaginary);
	gaussian_clear(&whole);
}

static void
complex_product_decode(const StateKind *kind, State *state, Reader *reader,
					   const Allocator *allocator)
{
	ComplexProduct *product = (ComplexProduct *) state;
	Factor *factor = push_empty(product, allocator);

	product->width = read_bounded(reader, COMPLEX_PRODUCT_BITS);
	reader_require(reader, product->width >= state->count,
				   "The product does not fit its count of rows.");
	product->exponent = read_bounded(reader, product->width * -LOWEST_BIT);
	read_big(reader, &factor->real, product->width, allocator);
	read_big(reader, &factor->imaginary, product->width, allocator);
}

const StateKind complex_product_kind = {
	.name = "complex product",
	.tag = TAG_COMPLEX_PRODUCT,
	.size = sizeof(ComplexProduct),
	.add = complex_product_add,
	.merge = complex_product_merge,
	.encode = complex_product_encode,
	.decode = complex_product_decode,
};

static Outcome
round_part(mpz_srcptr part, int64_t exponent, const Format *format)
{
	if (mpz_sgn(part) == 0)
		return outcome_value(0);
	return round_limbs(mpz_sgn(part) < 0, mpz_limbs_read(part), (int) mpz_size(part), exponent,
					   false, format);
}

static Outcome
complex_product_formula(const State *state, const Format *format)
{
	const ComplexProduct *product = (const ComplexProduct *) state;
	Gaussian whole;
	Outcome outcome;

	multiply_out(product, &whole);
	outcome = outcome_complex(round_part(whole.real, product->exponent, format),
							  round_part(whole.imaginary, product->exponent, format));
	gaussian_clear(&whole);
	return outcome;
}

DEFINE_STATISTIC(complex_product, 1 << TAG_COMPLEX_PRODUCT)
