/*
 * partial.c
 *		Makes a partial of one of PostgreSQL's own sums or variances, from a count and totals.
 *
 * No function makes such a state from plain numbers, and so we write what this server would read.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "utils/fmgroids.h"

#include "numeric/packing.h"
#include "numeric/partial.h"

#define NEGATIVE_SIGN 0x4000

static const NumericLayout layouts[] = {
	{F_INT8_AVG_SERIALIZE, false, false},
	{F_NUMERIC_POLY_SERIALIZE, true, false},
	{F_NUMERIC_AVG_SERIALIZE, false, true},
	{F_NUMERIC_SERIALIZE, true, true},
};

const NumericLayout *
numeric_layout_of(Oid serial)
{
	for (size_t i = 0; i < lengthof(layouts); i++)
		if (layouts[i].serial == serial)
			return &layouts[i];
	return NULL;
}

static bool
is_finite(const char *number)
{
	return strpbrk(number, "NI") == NULL;
}

/* The count of digits, the weight, the sign and the scale, and then the digits, zeros and all */
static void
write_total(StringInfo partial, const char *total)
{
	const char *text = is_finite(total) ? total + (*total == '-') : "0";
	int whole = (int) strcspn(text, ".");
	int scale = text[whole] == '.' ? (int) strlen(text + whole + 1) : 0;
	int before = (whole + DIGIT_PLACES - 1) / DIGIT_PLACES;
	int after = (scale + DIGIT_PLACES - 1) / DIGIT_PLACES;

	pq_sendint32(partial, before + after);
	pq_sendint32(partial, before - 1);
	pq_sendint32(partial, *total == '-' ? NEGATIVE_SIGN : 0);
	pq_sendint32(partial, scale);

	/* Places count from the point. */
	for (int first = -before * DIGIT_PLACES; first < scale; first += DIGIT_PLACES)
	{
		int digit = 0;

		for (int place = first; place < first + DIGIT_PLACES; place++)
			digit =
				10 * digit +
				(place >= -whole && place < scale ? text[whole + place + (place >= 0)] - '0' : 0);
		pq_sendint16(partial, digit);
	}
}

/* A sum that is not finite decides every result, so all the rows may be taken to be like it. */
static void
write_specials(StringInfo partial, int64 count, const char *sum)
{
	/* Only a moving frame needs the greatest scale, and the number of rows that have it. */
	pq_sendint32(partial, 0);
	pq_sendint64(partial, 0);
	pq_sendint64(partial, strcmp(sum, "NaN") == 0 ? count : 0);
	pq_sendint64(partial, strcmp(sum, "Infinity") == 0 ? count : 0);
	pq_sendint64(partial, strcmp(sum, "-Infinity") == 0 ? count : 0);
}

Datum
make_numeric_partial(const NumericLayout *layout, int64 count, const char *sum, const char *squares)
{
	StringInfoData partial;

	pq_begintypsend(&partial);
	pq_sendint64(&partial, is_finite(sum) ? count : 0);
	write_total(&partial, sum);
	if (layout->has_squares)
		write_total(&partial, squares);
	if (layout->has_specials)
		write_specials(&partial, count, sum);
	return PointerGetDatum(pq_endtypsend(&partial));
}
