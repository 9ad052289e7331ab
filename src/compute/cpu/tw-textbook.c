#include "compute/cpu/tw-textbook.h"

#include "compute/cpu/tw-roots.h"

static void textbook_free(TwCpuMethod *method) {
  g_free(((TwTextbook *)method)->twiddles);
  g_free(method);
}

TwCpuMethod *tw_textbook_new(const TwCpuMethod *method, const TwPlanSpec *spec, size_t n_twiddles,
                             const TwRun *run, GError **error) {
  TwComplex *twiddles = tw_roots_tabulate(spec, n_twiddles, run, error);
  if (!twiddles)
    return NULL;
  TwTextbook *textbook = g_new(TwTextbook, 1);
  *textbook = (TwTextbook){
      .method = *method,
      .size = spec->size,
      .inverse = spec->inverse,
      .scale = spec->inverse ? 1.0 / spec->size : 1,
      .twiddles = twiddles,
  };
  textbook->method.free = textbook_free;
  return &textbook->method;
}
