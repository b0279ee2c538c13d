/*
 * complex_product.c
 *		The product of complex numbers, each part rounded once.
 *
 * Either part can cancel to any depth, so nothing may be lost: we keep a list
 * of short Gaussian integers, and a power of two.  They are multiplied out only
 * if an estimate cannot tell how the product rounds.  Their size is bounded by
 * the rows' summed widths, which no order of the rows changes.
 */
#include <math.h>
#include <sys/param.h>

#include "core/kind/product.h"
#include "core/number/gaussian.h"

/* The last factor takes in further ones while it stays this short. */
#define FACTOR_LIMBS 16

_Static_assert(COMPLEX_PRODUCT_BITS <= ESTIMATE_MAX_FACTORS, "a factor can be one bit wide");

#define BAD_WIDTH "The product does not fit its count of rows."

typedef struct Factors
{
	Allocator allocator; /* also for the work of rounding */
	Estimate estimate;	 /* of all but the last */
	Gaussian *list;
	int count;
	int capacity;
} Factors;

typedef struct ComplexProduct
{
	State state;
	int64_t width;
	int64_t exponent;
	Factors *factors; /* NULL, or at least one */
} ComplexProduct;

static void
make_room(Factors *factors, const Allocator *allocator)
{
	Gaussian *old = factors->list;

	factors->capacity = MAX(2 * factors->capacity, 1);
	factors->list = allocator->allocate(allocator->context, factors->capacity * sizeof(Gaussian));
	if (old != NULL)
	{
		memcpy(factors->list, old, factors->count * sizeof(Gaussian));
		allocator->release(old);
	}
}

static void
append_factor(ComplexProduct *product, const Gaussian *factor, const Allocator *allocator)
{
	Factors *factors = product->factors;

	if (factors == NULL)
	{
		factors = product->factors = allocator->allocate(allocator->context, sizeof(Factors));
		*factors = (Factors){.allocator = *allocator, .estimate = estimate_of_one(allocator)};
	}
	else
	{
		Gaussian *last = &factors->list[factors->count - 1];

		if (gaussian_length(last) + gaussian_length(factor) <= FACTOR_LIMBS)
		{
			gaussian_multiply(last, factor, allocator);
			return;
		}
		estimate_multiply(&factors->estimate, last, allocator);
	}

	if (factors->count == factors->capacity)
		make_room(factors, allocator);
	factors->list[factors->count++] = gaussian_copy(factor, allocator);
}

/* Accounts for more factors; false if they pass the limit. */
static bool
admit(ComplexProduct *product, int64_t width, int64_t exponent)
{
	product->width += width;
	product->exponent += exponent;
	return product->width <= COMPLEX_PRODUCT_BITS;
}

/* The exponent of a part's lowest set bit; for a zero, one that no other exceeds */
static int
lowest_set_bit(Unpacked part)
{
	return part.significand != 0 ? part.exponent + __builtin_ctzll((uint64_t) part.significand)
								 : OVERFLOW_BIT;
}

static Status
complex_product_add(State *state, const Input *row, const Allocator *allocator)
{
	Unpacked real = unpack_double(row[0].real);
	Unpacked imaginary = unpack_double(row[1].real);
	int unit = MIN(lowest_set_bit(real), lowest_set_bit(imaginary));
	mp_limb_t limbs[2];
	Gaussian factor = {big_from_integer(real.significand, &limbs[0]),
					   big_from_integer(imaginary.significand, &limbs[1])};
	int64_t bits;
	bool fits;

	if (!isfinite(row[0].real) || !isfinite(row[1].real))
		return STATUS_NOT_FINITE;
	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	big_shift(&factor.real, real.exponent - unit, allocator);
	big_shift(&factor.imaginary, imaginary.exponent - unit, allocator);

	/* One more than either part has, as the modulus is what multiplies. */
	bits = MAX(big_bits(&factor.real), big_bits(&factor.imaginary));
	fits = admit((ComplexProduct *) state, 1 + MAX(bits, 1), unit);
	if (fits)
		append_factor((ComplexProduct *) state, &factor, allocator);
	gaussian_release(&factor, allocator);
	return fits ? STATUS_SUCCESS : STATUS_TOO_WIDE;
}

static Status
complex_product_merge(const StateKind *kind, State *state, const State *other_state,
					  const Allocator *allocator)
{
	const ComplexProduct *other = (const ComplexProduct *) other_state;

	if (!admit((ComplexProduct *) state, other->width, other->exponent))
		return STATUS_TOO_WIDE;
	for (int i = 0; other->factors != NULL && i < other->factors->count; i++)
		append_factor((ComplexProduct *) state, &other->factors->list[i], allocator);
	return STATUS_SUCCESS;
}

static void
complex_product_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const ComplexProduct *product = (const ComplexProduct *) state;
	int count = product->factors != NULL ? product->factors->count : 0;

	write_unsigned(writer, product->width);
	write_signed(writer, product->exponent);
	write_unsigned(writer, count);
	for (int i = 0; i < count; i++)
	{
		write_big(writer, &product->factors->list[i].real);
		write_big(writer, &product->factors->list[i].imaginary);
	}
}

static void
complex_product_decode(const StateKind *kind, State *state, Reader *reader,
					   const Allocator *allocator)
{
	ComplexProduct *product = (ComplexProduct *) state;
	int64_t unspent = read_count(reader);
	Gaussian factor = {0};
	int64_t count;

	if (!reader_require(reader, unspent >= state->count && unspent <= COMPLEX_PRODUCT_BITS,
						BAD_WIDTH))
		return;
	product->width = unspent;
	product->exponent = read_bounded(reader, product->width * -LOWEST_BIT);
	count = read_count(reader);
	reader_require(reader, count <= state->count && (count > 0) == (state->count > 0), BAD_WIDTH);

	for (int64_t i = 0; i < count && reader->problem == NULL; i++)
	{
		read_big(reader, &factor.real, unspent, allocator);
		read_big(reader, &factor.imaginary, unspent, allocator);
		unspent -= MAX(big_bits(&factor.real), big_bits(&factor.imaginary));
		if (reader_require(reader, unspent >= 0, BAD_WIDTH))
			append_factor(product, &factor, allocator);
	}
	gaussian_release(&factor, allocator);
}

const StateKind complex_product_kind = {
	.name = "complex product",
	.tag = TAG_COMPLEX_PRODUCT,
	.size = sizeof(ComplexProduct),
	.ninputs = 2,
	.input = INPUT_DOUBLE,
	.add = complex_product_add,
	.merge = complex_product_merge,
	.encode = complex_product_encode,
	.decode = complex_product_decode,
};

Outcome
complex_product_formula(const State *state, const Format *format)
{
	const ComplexProduct *product = (const ComplexProduct *) state;
	const Factors *factors = product->factors;
	const Allocator *allocator = &factors->allocator;
	Estimate estimate = factors->estimate;
	Outcome outcome;

	core_assert(factors->count >= 1);
	estimate.leading = gaussian_copy(&estimate.leading, allocator);
	estimate_multiply(&estimate, &factors->list[factors->count - 1], allocator);
	outcome = estimate_round(&estimate, product->exponent, format);
	gaussian_release(&estimate.leading, allocator);

	if (outcome.status == STATUS_UNDECIDED)
	{
		Gaussian whole = gaussian_product(factors->list, factors->count, allocator);

		outcome = gaussian_round(&whole, product->exponent, format);
		gaussian_release(&whole, allocator);
	}
	return outcome;
}
