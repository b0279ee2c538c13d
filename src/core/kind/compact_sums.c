/*
 * compact_sums.c
 *		The sums of the elements of arrays of reals, for as long as two doubles hold each.
 */
#include "core/kind/compact_sums.h"

#include "core/kernel/kernel.h"
#include "core/number/float_mode.h"

_Static_assert(SPECIAL_MINUS_ZERO == SPECIAL_COUNT - 1, "the other specials must be encoded first");

/* In units of a double's last place, the ties of narrower formats are multiples of this. */
#define TIE_SPACING (UINT64_C(1) << (DBL_MANT_DIG - (FLT_MANT_DIG + 1)))

/* Two roundings move a double by less than this many of those units. */
#define ESTIMATE_ERROR 4

CompactSums *
compact_sums_create(int size, const Allocator *allocator)
{
	CompactSums *compact =
		allocate_zeroed(allocator, offsetof(CompactSums, totals) + size * sizeof(double));

	compact->size = size;
	return compact;
}

void
compact_sums_release(CompactSums *compact, const Allocator *allocator)
{
	if (compact->minus_zeros != NULL)
		allocator->release(compact->minus_zeros);
	if (compact->remainders != NULL)
		allocator->release(compact->remainders);
	allocator->release(compact);
}

static int *
need_minus_zeros(CompactSums *compact, const Allocator *allocator)
{
	if (compact->minus_zeros == NULL)
		compact->minus_zeros = allocate_zeroed(allocator, compact->size * sizeof(int));
	return compact->minus_zeros;
}

bool
compact_sums_try_add(CompactSums *compact, const float *reals, const Allocator *allocator)
{
	bool has_minus_zero;

	if (compact->rows == MAX_COMPACT_ROWS)
		return false;

	/* If the totals alone cannot take the row, we try once more with remainders. */
	while (!reals_try_add_across(compact->totals, compact->remainders, reals, compact->size,
								 &has_minus_zero))
	{
		if (compact->remainders != NULL)
			return false;
		compact->remainders = allocate_zeroed(allocator, compact->size * sizeof(double));
	}
	compact->rows++;
	if (has_minus_zero)
		reals_count_minus_zeros(need_minus_zeros(compact, allocator), reals, compact->size);
	return true;
}

bool
compact_sums_try_merge(CompactSums *compact, const CompactSums *other, const Allocator *allocator)
{
	core_assert(compact->size == other->size);
	if (other->rows > MAX_COMPACT_ROWS - compact->rows || other->remainders != NULL ||
		!float_mode_is_default())
		return false;
	for (int i = 0; i < compact->size; i++)
		if (sum_error(compact->totals[i], other->totals[i]) != 0)
			return false;

	compact->rows += other->rows;
	for (int i = 0; i < compact->size; i++)
		compact->totals[i] += other->totals[i];
	for (int i = 0; i < compact->size && other->minus_zeros != NULL; i++)
		need_minus_zeros(compact, allocator)[i] += other->minus_zeros[i];
	return true;
}

void
compact_sums_encode(const CompactSums *compact, Writer *writer)
{
	core_assert(compact->remainders == NULL);
	for (int i = 0; i < compact->size; i++)
	{
		write_unsigned(writer, (uint64_t) compact->rows);
		for (Special special = 0; special < SPECIAL_MINUS_ZERO; special++)
			write_unsigned(writer, 0);
		write_unsigned(writer,
					   compact->minus_zeros != NULL ? (uint64_t) compact->minus_zeros[i] : 0);
		write_double(writer, compact->totals[i]);
	}
}

/* Accepts only what sums_merge_encoded() would. */
static inline bool
try_decode_element(CompactSums *compact, int index, Reader *reader, const Allocator *allocator)
{
	uint64_t rows = read_unsigned(reader);
	uint64_t minus_zeros;

	if (rows != (uint64_t) compact->rows)
		return false;
	for (Special special = 0; special < SPECIAL_MINUS_ZERO; special++)
		if (read_unsigned(reader) != 0)
			return false;
	minus_zeros = read_unsigned(reader);
	if (minus_zeros > rows ||
		!try_read_double(reader, &compact->totals[index], float4_format.lowest_bit,
						 float4_format.overflow_bit))
		return false;
	if (minus_zeros > 0)
		need_minus_zeros(compact, allocator)[index] = (int) minus_zeros;
	return minus_zeros < rows || compact->totals[index] == 0;
}

CompactSums *
compact_sums_try_decode(Reader *reader, int size, int64_t rows, const Allocator *allocator)
{
	Reader trial = *reader;
	CompactSums *compact;

	if (rows > MAX_COMPACT_ROWS)
		return NULL;
	compact = compact_sums_create(size, allocator);
	compact->rows = (int) rows;
	for (int i = 0; i < size; i++)
		if (!try_decode_element(compact, i, &trial, allocator))
		{
			compact_sums_release(compact, allocator);
			return NULL;
		}
	*reader = trial;
	return compact;
}

void
compact_sums_expand(const CompactSums *compact, int index, Sums *sums, const Allocator *allocator)
{
	Unpacked remainder =
		unpack_double(compact->remainders != NULL ? compact->remainders[index] : 0);

	sums->state.count = compact->rows;
	sums->extras = NULL;
	if (compact->minus_zeros != NULL)
		sums_count_special(sums, 0, SPECIAL_MINUS_ZERO, compact->minus_zeros[index], allocator);
	accumulator_set(&sums->totals[0], compact->totals[index]);
	if (remainder.significand != 0)
		accumulator_add(&sums->totals[0], remainder.significand, remainder.exponent, allocator);
}

static void *
allocate_in_room(void *context, size_t size)
{
	ElementRoom *room = context;
	char *start = (char *) room->spare + room->used;

	room->used += size;
	core_assert(room->used <= sizeof(room->spare));
	return start;
}

/* The counts of specials and the limbs are each allocated at most once, so nothing is released. */
const State *
compact_sums_element(const CompactSums *compact, int index, ElementRoom *room)
{
	room->used = 0;
	compact_sums_expand(compact, index, (Sums *) &room->state,
						&(Allocator){allocate_in_room, NULL, room});
	return &room->state;
}

static inline bool
is_clear_of_ties(double estimate)
{
	return (double_to_bits(estimate) + ESTIMATE_ERROR) % TIE_SPACING > 2 * ESTIMATE_ERROR;
}

/*
 * Divides each sum, to a double that rounds to the format as the true quotient does.
 *
 * Without a remainder, the double is the quotient rounded once.  Rounding it again could only go
 * wrong if it had been moved onto a tie.  But a tie times the divisor is a double, so a total that
 * differs from that product does so by at least one part in 2^53, which division does not round
 * away.  With a remainder the double is only an estimate, which will do unless a tie is near.
 */
static bool
divide_sums(const CompactSums *compact, double divisor, const Format *format, double *quotients)
{
	bool decided = true;

	if (compact->remainders == NULL)
	{
		for (int i = 0; i < compact->size; i++)
			quotients[i] = compact->totals[i] / divisor;
		return true;
	}
	if (format->precision > FLT_MANT_DIG)
		return false;
	for (int i = 0; i < compact->size; i++)
	{
		quotients[i] = (compact->totals[i] + compact->remainders[i]) / divisor;
		decided &= is_clear_of_ties(quotients[i]) || compact->remainders[i] == 0;
	}
	return decided;
}

bool
compact_sums_finish(const CompactSums *compact, const Statistic *statistic, const Format *format,
					double *results)
{
	bool is_sum = statistic == &sum_statistic;

	core_assert(compact->rows > 0 && compact->rows <= MAX_COMPACT_ROWS);
	core_assert(format->precision == DBL_MANT_DIG || format->precision <= FLT_MANT_DIG);
	if ((!is_sum && statistic != &avg_statistic) || !float_mode_is_default() ||
		!divide_sums(compact, is_sum ? 1 : compact->rows, format, results))
		return false;

	if (is_sum && compact->minus_zeros != NULL)
		for (int i = 0; i < compact->size; i++)
			if (compact->minus_zeros[i] == compact->rows)
				results[i] = -0.0;
	return round_doubles(results, compact->size, format) == STATUS_SUCCESS;
}
