#pragma once

#include "base/tw-names.h"

/* The vector instructions that the CPU backend can use, narrowest first. */
typedef enum {
  TW_ISA_BASELINE, /* 4 lanes: SSE2 on x86-64, NEON on aarch64 */
  TW_ISA_AVX2,     /* 8 lanes, with FMA */
  TW_ISA_AVX512,   /* 16 lanes */
  TW_N_ISAS,
} TwIsa;

/* Initialises an array, indexed by TwIsa, of what is built once for each set. */
#ifdef __x86_64__
#define TW_FOR_EACH_ISA(name)                                                                      \
  { &name##_baseline, &name##_avx2, &name##_avx512 }
#else
#define TW_FOR_EACH_ISA(name)                                                                      \
  { &name##_baseline }
#endif

extern const TwName tw_isa_names[TW_N_ISAS + 1];

/* The set that new plans use: the widest that this processor has, unless the environment variable
 * TWIDDLE_CPU_ISA or tw_isa_set() names another. The variable is read when the backend is probed.
 */
TwIsa tw_isa_get(void);

TwIsa tw_isa_get_widest(void);

/* Fails with TW_ERROR_UNAVAILABLE if the processor lacks the set. Existing plans keep theirs. */
gboolean tw_isa_set(TwIsa isa, GError **error);

gboolean tw_isa_set_from_environment(GError **error);
