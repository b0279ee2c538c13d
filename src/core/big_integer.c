/*
 * big_integer.c
 *		Storage and encoding of integers of any size.
 */
#include "core/big_integer.h"

#include <stdlib.h>

static void
reserve(BigInteger *number, int nlimbs, const Allocator *allocator)
{
	if (nlimbs <= number->capacity)
		return;
	big_release(number, allocator);
	number->capacity = nlimbs + nlimbs / 4 + 1;
	number->limbs = allocator->allocate(allocator->context, number->capacity * sizeof(mp_limb_t));
}

void
big_store(BigInteger *number, mpz_srcptr value, const Allocator *allocator)
{
	int nlimbs = (int) mpz_size(value);

	reserve(number, nlimbs, allocator);
	if (nlimbs > 0)
		mpn_copyi(number->limbs, mpz_limbs_read(value), nlimbs);
	number->size = mpz_sgn(value) * nlimbs;
}

void
big_release(BigInteger *number, const Allocator *allocator)
{
	if (number->capacity > 0)
		allocator->release(number->limbs);
	*number = (BigInteger){0};
}

void
write_big(Writer *writer, mpz_srcptr value)
{
	int64_t nlimbs = (int64_t) mpz_size(value);

	write_signed(writer, mpz_sgn(value) * nlimbs);
	for (int64_t i = 0; i < nlimbs; i++)
		write_unsigned(writer, mpz_getlimbn(value, i));
}

void
read_big(Reader *reader, BigInteger *number, int64_t max_bits, const Allocator *allocator)
{
	int size = (int) read_bounded(reader, max_bits / LIMB_BITS + 1);

	if (!reader_require(reader, abs(size) <= reader->end - reader->next, "The data ends early."))
		return;
	reserve(number, abs(size), allocator);
	for (int i = 0; i < abs(size); i++)
		number->limbs[i] = read_unsigned(reader);
	number->size = size;
}
