/*
 * kernel_portable.c
 *		The vector loops for any CPU.
 */
#define KERNELS portable_kernels
#define TARGET
#define LANES 2
#ifdef __FP_FAST_FMA
#define HAS_FMA 1
#else
#define HAS_FMA 0
#endif

#define SELECT(mask, a, b) (((mask) & (a)) | (~(mask) & (b)))
#define WORDS_MAX(a, b) SELECT((a) > (b), a, b)
#define WORDS_MIN(a, b) SELECT((a) < (b), a, b)
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#define PAIR_EVEN_LANES(a, b) ((Lanes){(a)[0], (b)[0]})
#define PAIR_ODD_LANES(a, b) ((Lanes){(a)[1], (b)[1]})

#include "core/kernel/kernel_template.h"
