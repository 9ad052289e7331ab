#include "compute/cpu/tw-isa.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

#define ISA_VARIABLE "TWIDDLE_CPU_ISA"

#if defined(__x86_64__)
#define BASELINE_LABEL "SSE2"
#elif defined(__aarch64__)
#define BASELINE_LABEL "NEON"
#else
#define BASELINE_LABEL "C"
#endif

const TwName tw_isa_names[TW_N_ISAS + 1] = {
    {"baseline", BASELINE_LABEL},
    {"avx2", "AVX2+FMA"},
    {"avx512", "AVX-512"},
};

static _Atomic TwIsa widest_allowed = TW_N_ISAS - 1;

TwIsa tw_isa_get_widest(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                   __builtin_cpu_supports("avx512vl")
               ? TW_ISA_AVX512
               : TW_ISA_AVX2;
#endif
  return TW_ISA_BASELINE;
}

TwIsa tw_isa_get(void) {
  TwIsa allowed = widest_allowed;
  return MIN(allowed, tw_isa_get_widest());
}

gboolean tw_isa_set(TwIsa isa, GError **error) {
  if (isa > tw_isa_get_widest())
    /* Translators: the first %s is an instruction set such as AVX-512, the second a variable. */
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("This processor lacks %s. Unset %s to use the best that it has."),
                   tw_isa_names[isa].label, ISA_VARIABLE);
  widest_allowed = isa;
  return TRUE;
}

gboolean tw_isa_set_from_environment(GError **error) {
  const char *name = g_getenv(ISA_VARIABLE);
  if (!name || !*name)
    return TRUE;
  int isa = tw_names_parse(tw_isa_names, name, ISA_VARIABLE, error);
  return isa >= 0 && tw_isa_set(isa, error);
}
