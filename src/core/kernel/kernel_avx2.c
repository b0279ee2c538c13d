/*
 * kernel_avx2.c
 *		The vector loops for x86-64 with AVX2 and FMA.
 */
#ifdef __x86_64__

#include <immintrin.h>

#define KERNELS avx2_kernels
#define TARGET __attribute__((target("avx2,fma")))
#define LANES 4
#define HAS_FMA 1

#define ON_VECTORS(type, operation, a, b) ((type) operation((__m256i) (a), (__m256i) (b)))
#define WORDS_MAX(a, b) ON_VECTORS(Words, _mm256_max_epi16, a, b)
#define WORDS_MIN(a, b) ON_VECTORS(Words, _mm256_min_epi16, a, b)
#define MULTIPLY_ADD(a, b, c) _mm256_fmadd_pd(a, b, c)
#define PAIR_EVEN_LANES(a, b) ON_VECTORS(Lanes, _mm256_unpacklo_epi64, a, b)
#define PAIR_ODD_LANES(a, b) ON_VECTORS(Lanes, _mm256_unpackhi_epi64, a, b)

#include "core/kernel/kernel_template.h"

#endif
