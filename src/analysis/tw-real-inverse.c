#include "analysis/tw-real-inverse.h"

#include "base/tw-memory.h"

float *tw_real_inverse(size_t size, TwBinFunc get_bin, gpointer data, const char *backend,
                       GCancellable *cancellable, GError **error) {
  TwEngineJob job = {
      .backend = backend,
      .spec = {.size = size, .algorithm = TW_ALGORITHM_TUNED, .inverse = TRUE},
      .n_frames = 1,
  };
  g_autoptr(TwEngine) engine = tw_engine_new(&job, cancellable, error);
  g_autofree TwComplex *points = engine ? tw_new0(TwComplex, 2 * size, error) : NULL;
  if (!points)
    return NULL;
  /* The negative frequencies would add the same real part again. */
  for (size_t bin = 0; bin < tw_bin_count(size); bin++) {
    double complex value = get_bin(bin, data) * (bin == 0 || 2 * bin == size ? 1 : 2);
    points[bin] = (TwComplex){(float)creal(value), (float)cimag(value)};
  }
  float *samples = tw_engine_transform(engine, points, points + size, 1,
                                       &(TwRun){.cancellable = cancellable}, error)
                       ? tw_new(float, size, error)
                       : NULL;
  for (size_t n = 0; samples && n < size; n++)
    samples[n] = points[size + n].re;
  return samples;
}
