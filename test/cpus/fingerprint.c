/*
 * Prints the encoded state and every result's bits, for each kind of state over one fixed set of
 * inputs.  Those are made of integers, so neither libm nor byte order has a part in them.
 */
#include <inttypes.h>

#include "common/core/kinds.h"
#include "core/kernel/kernel.h"
#include "core/kind/extremes.h"
#include "core/kind/series.h"
#include "core/kind/stored.h"

#define MOST_ROWS (BLOCK_CAPACITY + 77)

typedef enum Flavor
{
	FINITE,
	WITH_SPECIALS,
	INTEGERS /* the bits are those of a small integer instead */
} Flavor;

/* Doubles of either sign, with an exponent field in a range, and so many leading fraction bits */
typedef struct Family
{
	const char *name;
	int lowest_field;
	int highest_field;
	int fraction_bits;
	Flavor flavor;
} Family;

static const Family families[] = {
	{"near-one", 1022, 1023, 52, FINITE},
	{"short", 1020, 1030, 3, FINITE},
	{"constant-magnitude", 1025, 1025, 0, FINITE},
	{"spread", 950, 1100, 52, FINITE},
	{"wide", 0, 2046, 52, FINITE},
	{"tiny", 0, 2, 52, FINITE},
	{"huge", 2044, 2046, 52, FINITE},
	{"special", 1000, 1040, 52, WITH_SPECIALS},
	{"integer", 0, 0, 0, INTEGERS},
};

static const int row_counts[] = {0, 1, 2, 5, 3 * BLOCK_WORTHWHILE, MOST_ROWS};

/* 0 leaves the parameter unset. */
static const double norm_parameters[] = {0, 1, 2, 2.5, 3, 100, INFINITY};
static const double series_methods[] = {0, METHOD_LINEAR, METHOD_LOCF};
static const double nan_policies[] = {0, NAN_LARGEST, NAN_OMIT, NAN_PROPAGATE};

static double columns[MAX_INPUTS][MOST_ROWS];

/* The high half of a linear congruential generator */
static uint64_t
next_32_bits(void)
{
	static uint64_t seed;

	seed = seed * UINT64_C(6364136223846793005) + 1;
	return seed >> 32;
}

static uint64_t
next_value_bits(const Family *family)
{
	static const uint64_t specials[] = {0, 0, INFINITY_BITS, INFINITY_BITS | IMPLICIT_BIT >> 1 | 5};
	uint64_t sign = next_32_bits() % 2 * SIGN_BIT;
	uint64_t field = next_32_bits() % (family->highest_field - family->lowest_field + 1);
	uint64_t fraction = next_32_bits() << 32;
	int dropped = FRACTION_BITS - family->fraction_bits;

	fraction = (fraction | next_32_bits()) % IMPLICIT_BIT >> dropped << dropped;
	if (family->flavor == INTEGERS)
		return next_32_bits() % 200 - 50;
	if (family->flavor == WITH_SPECIALS && next_32_bits() % 4 == 0)
		return sign | specials[next_32_bits() % lengthof(specials)];
	return sign | (family->lowest_field + field) << FRACTION_BITS | fraction;
}

static void
print_decimal(Status (*finish)(const State *, char **, const Allocator *), const State *state)
{
	char *result;
	Status status = finish(state, &result, &arena);

	printf(" decimal=%d:%s", status, status == STATUS_SUCCESS ? result : "");
}

static void
print_outcome(const char *name, Outcome outcome)
{
	printf(" %s=%d", name, outcome.status);
	if (outcome.status == STATUS_SUCCESS)
		printf(":%" PRIx64 ":%" PRIx64, double_to_bits(outcome.value),
			   double_to_bits(outcome.imaginary));
}

static void
print_results(const StateKind *kind, const State *state)
{
	finish_others(kind, state, print_outcome);
	for (size_t i = 0; all_statistics[i] != NULL; i++)
		for (int format = 0; format < FORMAT_COUNT && state_holds(kind, all_statistics[i]);
			 format++)
		{
			printf(" %s", formats[format]->name);
			print_outcome(all_statistics[i]->name,
						  state_finish(state, all_statistics[i], formats[format]));
		}

	if (state->count > 0 && kind->finish_decimal != NULL)
		print_decimal(kind->finish_decimal, state);
}

/* One line.  A state whose making failed is of no use. */
static void
print_state(const char *route, const StateKind *kind, const State *state, Status status)
{
	printf("%s: status=%d", route, status);
	if (status == STATUS_SUCCESS)
	{
		Bytes bytes = encode(kind, state);

		print_results(kind, state);
		if (kind->stored != NULL)
			printf(" text=%s", stored_to_text(kind, state, &arena));
		printf(" bytes=");
		for (size_t i = 0; i < bytes.length; i++)
			printf("%02x", bytes.data[i]);
	}
	putchar('\n');
}

static State *
empty_state(const StateKind *kind, double parameter)
{
	State *state = arena_zeroed(kind->size);

	if (kind->set_parameter != NULL && parameter != 0)
		assert_int_equal(kind->set_parameter(state, parameter), STATUS_SUCCESS);
	return state;
}

static Status
add_range(const StateKind *kind, State *state, int first, int end)
{
	Status status = STATUS_SUCCESS;

	for (int i = first; i < end && status == STATUS_SUCCESS; i++)
	{
		Input row[MAX_INPUTS];

		make_row(kind, (double[]){columns[0][i], columns[1][i]}, row);
		status = kind->add(state, row, &arena);
	}
	return status;
}

static void
print_routes(const StateKind *kind, double parameter, int count)
{
	State *first = empty_state(kind, parameter);
	State *rest = empty_state(kind, parameter);
	Status status = add_range(kind, first, 0, count / 3);

	print_state("first third by row", kind, first, status);
	if (status == STATUS_SUCCESS)
		status = add_range(kind, rest, count / 3, count);
	if (status == STATUS_SUCCESS)
		status = state_merge(kind, rest, transmit(kind, first), &arena);
	print_state("merged", kind, rest, status);

	/* A matrix state makes its own blocks. */
	for (int simd = 0; simd < 2 && (kind->add_block != NULL || kind == &matrix_kind); simd++)
	{
		State *state = empty_state(kind, parameter);

		kernel_use_simd(simd);
		if (kind->add_block == NULL)
			status = add_range(kind, state, 0, count);
		else
			status = state_add_columns(kind, state, (const double *[]){columns[0], columns[1]},
									   MAX_INPUTS, count, &arena);
		print_state(simd ? "by SIMD block" : "by portable block", kind, state, status);
	}
}

static void
draw_columns(const StateKind *kind, const Family *family, int count)
{
	for (int column = 0; column < MAX_INPUTS; column++)
	{
		bool is_unsigned = kind->refuses_negatives && column == kind->ninputs - 1;

		for (int row = 0; row < count; row++)
			columns[column][row] =
				bits_to_double(next_value_bits(family) & ~(is_unsigned ? SIGN_BIT : 0));
	}
}

static void
print_kind(const StateKind *kind, const Family *family, int count)
{
	const double *parameters = kind == &norm_kind ? norm_parameters : nan_policies;
	size_t nparameters = kind == &norm_kind ? lengthof(norm_parameters) : lengthof(nan_policies);

	if (kind == &series_kind)
	{
		parameters = series_methods;
		nparameters = lengthof(series_methods);
	}
	draw_columns(kind, family, count);
	for (size_t i = 0; i < (kind->set_parameter != NULL ? nparameters : 1); i++)
	{
		printf("# %s(%g) of %d %s rows\n", kind->name, parameters[i], count, family->name);
		print_routes(kind, parameters[i], count);
		unit_teardown(NULL);
	}
}

int
main(void)
{
	for (const Family *family = families; family < families + lengthof(families); family++)
		for (size_t size = 0; size < lengthof(row_counts); size++)
			for (int tag = 0; tag < TAG_LIMIT; tag++)
				if (any_kind(tag) != NULL)
					print_kind(any_kind(tag), family, row_counts[size]);
	return fflush(stdout) != 0;
}
