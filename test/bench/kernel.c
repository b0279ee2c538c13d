/* The batch kernel against a plain ordered loop, on values that stay in the CPU's cache. */
#include <obstack.h>
#include <stdlib.h>

#include "bench.h"
#include "common/sample.h"
#include "core/kernel/kernel.h"
#include "core/kind/sums.h"

#define CACHED_VALUES 16384

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

typedef struct KernelCase
{
	const char *name;
	SampleFamily family;
	bool simd;
	double target;
} KernelCase;

static const KernelCase cases[] = {
	{"prices", SAMPLE_PRICES, true, 0.6},
	{"cancelling", SAMPLE_CANCELLING, true, NO_TARGET},
	{"wide", SAMPLE_WIDE, true, 2},
	{"prices, portable kernel", SAMPLE_PRICES, false, NO_TARGET},
	{"cancelling, portable kernel", SAMPLE_CANCELLING, false, NO_TARGET},
	{"wide, portable kernel", SAMPLE_WIDE, false, NO_TARGET},
};

typedef struct Workload
{
	const double *values;
	long passes;
} Workload;

static void *
arena_allocate(void *arena, size_t size)
{
	return obstack_alloc(arena, size);
}

static void
arena_release(void *pointer)
{
	(void) pointer;
}

static double
time_kernel(const void *subject)
{
	const Workload *work = subject;
	State *state = allocate(1, sum_kind.size);
	struct obstack arena;
	Allocator allocator = {arena_allocate, arena_release, &arena};
	double start;
	double elapsed;

	obstack_init(&arena);
	start = now_ms();
	for (long pass = 0; pass < work->passes; pass++)
		state_add_columns(&sum_kind, state, &work->values, 1, CACHED_VALUES, &allocator);
	elapsed = now_ms() - start;

	if (state->count != work->passes * CACHED_VALUES)
		die("the kernel did not add every value");
	obstack_free(&arena, NULL);
	free(state);
	return elapsed;
}

static double
time_plain_loop(const void *subject)
{
	const Workload *work = subject;
	volatile double total = 0; /* keeps the compiler from dropping the loop */
	double start = now_ms();

	for (long pass = 0; pass < work->passes; pass++)
	{
		double sum = total;

		for (size_t i = 0; i < CACHED_VALUES; i++)
			sum += work->values[i];
		total = sum;
	}
	return now_ms() - start;
}

void
bench_kernel(PGconn *conn, long rows)
{
	(void) conn;
	sample_seed(0);
	for (const KernelCase *c = cases; c < cases + lengthof(cases); c++)
	{
		double *values = sample_create(c->family, &float8_range, CACHED_VALUES);
		Workload work = {values, rows / CACHED_VALUES};

		kernel_use_simd(c->simd);
		report(c->name, compare_timers(time_kernel, time_plain_loop, &work, false), c->target);
		free(values);
	}
}
