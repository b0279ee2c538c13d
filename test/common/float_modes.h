/* The floating-point modes that another library could leave the processor in */
#ifndef FLOAT_MODES_H
#define FLOAT_MODES_H

#include <fenv.h>
#include <stdbool.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

typedef enum FloatMode
{
	MODE_DEFAULT,
	MODE_UPWARD,
	MODE_DOWNWARD,
	MODE_TOWARD_ZERO,
	MODE_FLUSH_TO_ZERO, /* of subnormal operands as well as results */
	MODE_COUNT
} FloatMode;

/* False if this processor lacks the mode */
static inline bool
set_float_mode(FloatMode mode)
{
	static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

	fesetenv(FE_DFL_ENV);
	if (mode != MODE_FLUSH_TO_ZERO)
		return fesetround(directions[mode]) == 0;
#if defined(__x86_64__)
	_mm_setcsr(_mm_getcsr() | 0x8040);
	return true;
#elif defined(__aarch64__)
	__asm__ volatile("msr fpcr, %0" : : "r"(1UL << 24));
	return true;
#else
	return false;
#endif
}

#endif
