#include "learn/tw-lesson-math.h"

#include "base/tw-memory.h"
#include "compute/tw-engine.h"

G_STATIC_ASSERT(sizeof(float complex) == sizeof(TwComplex));

float complex *tw_lesson_transform(const float complex *points, size_t count, size_t size,
                                   gboolean inverse, GCancellable *cancellable, GError **error) {
  TwEngineJob job = {
      .backend = "cpu",
      .spec = {.size = size, .algorithm = TW_ALGORITHM_TUNED, .inverse = inverse},
      .n_frames = 1,
      .threads = 1,
  };
  g_autoptr(TwEngine) engine = tw_engine_new(&job, cancellable, error);
  g_autofree TwComplex *padded = engine ? tw_new0(TwComplex, size, error) : NULL;
  g_autofree TwComplex *result = padded ? tw_new(TwComplex, size, error) : NULL;
  if (!result)
    return NULL;

  memcpy(padded, points, count * sizeof *points);
  TwRun run = {.cancellable = cancellable, .threads = 1};
  if (!tw_engine_transform(engine, padded, result, 1, &run, error))
    return NULL;
  return (float complex *)g_steal_pointer(&result);
}

double complex tw_sum_at(const double *samples, size_t count, double frequency) {
  double complex sum = 0, probe = 1, step = tw_turn(-frequency / count);
  for (size_t n = 0; n < count; n++, probe *= step)
    sum += samples[n] * probe;
  return sum;
}
