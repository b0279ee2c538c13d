/*
 * registry.h
 *		Every kind of state, and the tag that its encoding starts with.
 */
#ifndef TREDUCE_REGISTRY_H
#define TREDUCE_REGISTRY_H

#include "core/kind/state.h"

/*
 * A tag never changes and is never used again: stored states carry it, and so
 * do the partials that servers of different releases send each other.  A partial
 * whose encoding changes takes a new tag, so that each release refuses the other's;
 * 9 is such an abandoned tag.  The comments give the inputs of a row.
 */
/* clang-format off */
#define CORE_KINDS(KIND) \
	KIND(1, TAG_SUM, sum_kind)								/* x */ \
	KIND(2, TAG_STATS, stats_kind)							/* x */ \
	KIND(3, TAG_PAIR, pair_kind)							/* y, x */ \
	KIND(4, TAG_DOT, dot_kind)								/* x, y */ \
	KIND(5, TAG_WEIGHTED, weighted_kind)					/* x, weight */ \
	KIND(6, TAG_COMPLEX_SUM, complex_sum_kind)				/* real, imaginary */ \
	KIND(7, TAG_NORM, norm_kind)							/* x */ \
	KIND(8, TAG_PRODUCT, product_kind)						/* x */ \
	KIND(10, TAG_EXTREMES, extremes_kind)					/* x */ \
	KIND(11, TAG_INTEGER_EXTREMES, integer_extremes_kind)	/* x */ \
	KIND(12, TAG_INTEGER_SUM, integer_sum_kind)				/* x */ \
	KIND(13, TAG_DECIMAL_PRODUCT, decimal_product_kind)		/* x */ \
	KIND(14, TAG_DECIMAL_DOT, decimal_dot_kind)				/* x, y */ \
	KIND(15, TAG_INTEGER_PRODUCT, integer_product_kind)		/* x */ \
	KIND(16, TAG_BITS, bits_kind)							/* x */ \
	KIND(19, TAG_MOMENTS, moments_kind)						/* x */ \
	KIND(20, TAG_WEIGHTED_STATS, weighted_stats_kind)		/* x, weight */ \
	KIND(21, TAG_ARRAY, array_kind)							/* an ArrayRow */ \
	KIND(22, TAG_INTEGER_PAIR, integer_pair_kind)			/* y, x */ \
	KIND(23, TAG_GEOMETRIC, geometric_kind)					/* x */ \
	KIND(24, TAG_HARMONIC, harmonic_kind)					/* x */ \
	KIND(25, TAG_COMPLEX_PRODUCT, complex_product_kind)		/* real, imaginary */ \
	KIND(26, TAG_DECIMAL_SUM, decimal_sum_kind)				/* x */ \
	KIND(27, TAG_DECIMAL_STATS, decimal_stats_kind)			/* x */ \
	KIND(28, TAG_DECIMAL_MOMENTS, decimal_moments_kind)		/* x */ \
	KIND(29, TAG_INTEGER_Y_PAIR, integer_y_pair_kind)		/* y, x */ \
	KIND(30, TAG_INTEGERS_PAIR, integers_pair_kind)			/* y, x */ \
	KIND(31, TAG_PERCENTILE, percentile_kind)				/* x */ \
	KIND(32, TAG_SERIES, series_kind)						/* x, time */ \
	KIND(33, TAG_SERIES_ENDS, series_ends_kind)				/* x, time */ \
	KIND(34, TAG_MATRIX, matrix_kind)						/* a MatrixRow */

/* These need a server, so they are defined outside the core, and join it by kind_register(). */
#define SERVER_KINDS(KIND) \
	KIND(17, TAG_NUMERIC_EXTREMES, numeric_extremes_kind)	/* a numeric */ \
	KIND(18, TAG_ELEMENTWISE, elementwise_kind)				/* an array */
/* clang-format on */

#define TAG_LIMIT 128

#define NUMBER_TAG(number, tag, kind) tag = (number),
#define DECLARE_KIND(number, tag, kind) extern const StateKind kind;

typedef enum StateTag
{
	CORE_KINDS(NUMBER_TAG) SERVER_KINDS(NUMBER_TAG)
} StateTag;

CORE_KINDS(DECLARE_KIND)
SERVER_KINDS(DECLARE_KIND)

extern void kind_register(const StateKind *kind);

/* The kind with this tag, or NULL.  The second finds only those that users can store. */
extern const StateKind *any_kind(uint64_t tag);
extern const StateKind *stored_kind(uint64_t tag);

#endif
