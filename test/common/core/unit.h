/* What every unit test shares: cmocka, the seed, memory and random numbers. */
#ifndef UNIT_H
#define UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>
#include <math.h>
#include <sys/param.h>

#include "common/basics.h"
#include "core/number/rounding.h"

/* Declares a test, and lists it.  Each starts from the seed, whatever ran before it. */
#define TEST(name) static void name(void **fixture)
#define CASE(name) cmocka_unit_test_setup_teardown(name, unit_setup, unit_teardown)
#define RUN_TESTS(tests) (unit_announce_seed(), cmocka_run_group_tests(tests, NULL, NULL))

extern void unit_announce_seed(void);
extern int unit_setup(void **fixture);
extern int unit_teardown(void **fixture);

/* Its memory is dirty, no better aligned than promised, and lasts to the end of the test. */
extern const Allocator arena;
extern size_t arena_allocations;
extern size_t arena_bytes;
extern void *arena_zeroed(size_t size);

extern uint64_t random_bits(void);
extern int random_between(int lowest, int highest);
extern bool one_in(int chances);

/* Often all zeros, all ones or a single bit, which is where carries go wrong. */
extern uint64_t random_limb(void);

/* A double of either sign whose leading bit is between 2^lowest and 2^highest */
extern double random_double(int lowest, int highest);

/* Up to max_limbs limbs, from the given scale upward; never zero */
extern Dyadic random_dyadic(int max_limbs, int scale);

#define FORMAT_COUNT 4
extern const Format *const formats[FORMAT_COUNT];

/* Fails unless the statuses agree, and so do the values' bits.  The rest describes the case. */
extern void assert_outcome(Outcome actual, Outcome expected, const char *description, ...)
	__attribute__((format(printf, 3, 4)));

#endif
