/*
 * decimals.c
 *		The bounds and the totals of some numerics, as a summary keeps them.
 *
 * A total has the scale that PostgreSQL's own would: the largest among its terms.
 */
#include "postgres.h"

#include "numeric/packing.h"
#include "summary/decimals.h"

/* Scaled arithmetic may refuse a result that would just have fitted. */
#define HEADROOM 8

static pg_attribute_always_inline void
offer(Scaled *bound, const Scaled *value, int winning)
{
	int order = scaled_compare(value, bound);

	if (order == winning || (order == 0 && value->scale > bound->scale))
		*bound = *value;
}

/* A total that overflows keeps only its scale. */
static pg_attribute_always_inline void
add_to_total(DecimalSummary *summary, DecimalPart part, const Scaled *term)
{
	Scaled *total = &summary->parts[part];
	int scale = Max(total->scale, term->scale);

	if (!scaled_try_add(*total, *term, total))
	{
		*total = (Scaled){.scale = scale};
		summary->is_lost[part] = true;
	}
}

void
decimals_add(DecimalSummary *summary, Datum numeric, bool is_first, bool with_squares)
{
	Scaled value;
	Scaled square;

	numeric_unpack(numeric, &(NumericShape){0}, &value);
	summary->is_lost[DECIMAL_LEAST] |= value.scale == UNFIT;
	if (summary->is_lost[DECIMAL_LEAST])
		return;
	if (is_first)
		summary->parts[DECIMAL_LEAST] = summary->parts[DECIMAL_GREATEST] = value;
	offer(&summary->parts[DECIMAL_LEAST], &value, -1);
	offer(&summary->parts[DECIMAL_GREATEST], &value, 1);
	add_to_total(summary, DECIMAL_SUM, &value);
	if (with_squares && scaled_try_multiply(value, value, &square))
		add_to_total(summary, DECIMAL_SQUARES, &square);
	else
		summary->is_lost[DECIMAL_SQUARES] = true;
}

void
decimals_merge(DecimalSummary *summary, const DecimalSummary *other, bool is_first)
{
	if (is_first)
	{
		*summary = *other;
		return;
	}
	for (int part = 0; part < DECIMAL_PARTS; part++)
		summary->is_lost[part] |= other->is_lost[part];
	offer(&summary->parts[DECIMAL_LEAST], &other->parts[DECIMAL_LEAST], -1);
	offer(&summary->parts[DECIMAL_GREATEST], &other->parts[DECIMAL_GREATEST], 1);
	add_to_total(summary, DECIMAL_SUM, &other->parts[DECIMAL_SUM]);
	add_to_total(summary, DECIMAL_SQUARES, &other->parts[DECIMAL_SQUARES]);
}

/*
 * A total is kept only if so many values as large as a bound, or as 1, would fit it.  Then no step
 * on the way has overflowed, and so the outcome does not depend on the order of the rows.
 */
static int
count_fitting_parts(const DecimalSummary *summary, uint32 count)
{
	int most = DECIMAL_PARTS;
	Scaled extremes[] = {
		summary->parts[DECIMAL_LEAST], summary->parts[DECIMAL_GREATEST], {.coefficient = 1}};
	Scaled weight = {.coefficient = (Int128) count * HEADROOM};
	Scaled zero = {.scale = summary->parts[DECIMAL_SUM].scale};

	for (size_t i = 0; i < lengthof(extremes); i++)
	{
		Scaled aligned;
		Scaled total;

		if (!scaled_try_add(extremes[i], zero, &aligned) ||
			!scaled_try_multiply(aligned, weight, &total))
			most = Min(most, DECIMAL_SUM);
		else if (!scaled_try_multiply(total, aligned, &total))
			most = Min(most, DECIMAL_SQUARES);
	}
	for (int part = 0; part < most; part++)
		if (summary->is_lost[part])
			return part;
	return most;
}

void
decimals_write(const DecimalSummary *summary, uint32 count, Writer *writer)
{
	int nparts = count_fitting_parts(summary, count);

	write_unsigned(writer, nparts);
	for (const Scaled *part = summary->parts; part < summary->parts + nparts; part++)
	{
		write_unsigned(writer, part->scale);
		write_signed(writer, (int64) (part->coefficient >> LIMB_BITS));
		write_signed(writer, (int64) part->coefficient);
	}
}

void
decimals_read(Reader reader, DecimalPart last, Scaled *parts)
{
	Assert(decimals_have(reader, last));
	read_unsigned(&reader);
	for (Scaled *part = parts; part <= parts + last; part++)
	{
		uint64 high;

		part->scale = (int) read_unsigned(&reader);
		high = (uint64) read_signed(&reader);
		part->coefficient = (Int128) join_limbs(high, (uint64) read_signed(&reader));
	}
	Assert(reader.problem == NULL);
}
