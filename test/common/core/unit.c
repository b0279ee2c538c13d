/* What every unit test shares: cmocka, the seed, memory and random numbers. */
#include "common/core/unit.h"

#include <sanitizer/asan_interface.h>

#include "common/sample.h"

#define SEED_VARIABLE "TREDUCE_SEED"

const Format *const formats[FORMAT_COUNT] = {&float8_format, &float4_format, &float16_format,
											 &bfloat16_format};

static long
seed(void)
{
	const char *text = getenv(SEED_VARIABLE);

	return text != NULL ? strtol(text, NULL, 0) : 1;
}

/* Before the tests, since a sanitizer that finds a fault ends the program at once */
void
unit_announce_seed(void)
{
	print_message("%s=%ld\n", SEED_VARIABLE, seed());
}

typedef struct Chunk
{
	struct Chunk *next;
	size_t size;
	size_t misalignment;
	char data[];
} Chunk;

static Chunk *chunks;
size_t arena_allocations;
size_t arena_bytes;

static void *
arena_allocate(void *context, size_t size)
{
	Chunk *chunk = malloc(sizeof(Chunk) + size);

	if (chunk == NULL)
		abort();
	*chunk = (Chunk){.next = chunks, .size = size};
	chunks = chunk;
	arena_allocations++;
	arena_bytes += size;
	return memset(chunk->data, 0xA5, size);
}

static void
arena_release(void *pointer)
{
	const Chunk *chunk = (const Chunk *) ((char *) pointer - offsetof(Chunk, data));

	ASAN_POISON_MEMORY_REGION(pointer, chunk->size);
}

const Allocator arena = {arena_allocate, arena_release, NULL};

void *
arena_zeroed(size_t size)
{
	return memset(arena_allocate(NULL, size), 0, size);
}

int
unit_setup(void **fixture)
{
	sample_seed(seed());
	arena_allocations = 0;
	return 0;
}

int
unit_teardown(void **fixture)
{
	while (chunks != NULL)
	{
		Chunk *next = chunks->next;

		free(chunks);
		chunks = next;
	}
	return 0;
}

uint64_t
random_bits(void)
{
	uint64_t high = (uint32_t) mrand48();

	return high << 32 | (uint32_t) mrand48();
}

int
random_between(int lowest, int highest)
{
	return lowest + (int) (lrand48() % (highest - lowest + 1));
}

bool
one_in(int chances)
{
	return random_between(1, chances) == 1;
}

uint64_t
random_limb(void)
{
	uint64_t bit = UINT64_C(1) << random_between(0, LIMB_BITS - 1);
	uint64_t patterns[] = {0, UINT64_MAX, bit, bit - 1, -bit};

	return one_in(2) ? random_bits() : patterns[random_between(0, lengthof(patterns) - 1)];
}

double
random_double(int lowest, int highest)
{
	int exponent = random_between(lowest, highest);
	double significand = (double) (IMPLICIT_BIT | (random_limb() & (IMPLICIT_BIT - 1)));

	return ldexp(one_in(2) ? significand : -significand, exponent - FRACTION_BITS);
}

Dyadic
random_dyadic(int max_limbs, int scale)
{
	Dyadic number = {.nlimbs = random_between(1, max_limbs), .scale = scale};

	number.negative = one_in(2);
	for (int i = 0; i < number.nlimbs; i++)
		do
			number.limbs[i] = random_limb();
		while (number.limbs[i] == 0 && (i == 0 || i == number.nlimbs - 1));
	return number;
}

void
assert_outcome(Outcome actual, Outcome expected, const char *description, ...)
{
	va_list arguments;

	if (actual.status == expected.status &&
		(actual.status != STATUS_SUCCESS ||
		 (actual.integer == expected.integer &&
		  double_to_bits(actual.imaginary) == double_to_bits(expected.imaginary))))
		return;
	va_start(arguments, description);
	vprint_error(description, arguments);
	va_end(arguments);
	print_error(", with %s=%ld\n", SEED_VARIABLE, seed());
	fail_msg("%a%+ai (status %d) should be %a%+ai (status %d)", actual.value, actual.imaginary,
			 actual.status, expected.value, expected.imaginary, expected.status);
}
