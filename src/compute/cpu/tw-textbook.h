#pragma once

#include "compute/cpu/tw-cpu-method.h"

/* All that dft, radix2 and radix4 need to know. An inverse differs from a forward transform only
 * in its twiddles, which turn the other way, and in its scale. */
typedef struct {
  TwCpuMethod method;
  size_t size;
  gboolean inverse;
  float scale;         /* 1, or 1/N for an inverse */
  TwComplex *twiddles; /* twiddles[j] = exp(∓2πi·j/N) */
} TwTextbook;

/* Returns a TwTextbook that begins with a copy of `method`. */
TwCpuMethod *tw_textbook_new(const TwCpuMethod *method, const TwPlanSpec *spec, size_t n_twiddles,
                             const TwRun *run, GError **error);
