#include "learn/tw-components.h"

static int compare_strength(const void *a, const void *b) {
  const TwComponent *first = a, *second = b;
  double difference = cabs(first->coefficient) - cabs(second->coefficient);
  return difference == 0 ? first->frequency - second->frequency : difference > 0 ? -1 : 1;
}

TwComponent *tw_components_find(const TwLessonSignal *signal, GCancellable *cancellable,
                                GError **error) {
  size_t size = signal->size, count = tw_components_count(signal);
  g_autofree float complex *bins =
      tw_lesson_transform(signal->samples, size, size, FALSE, cancellable, error);
  if (!bins)
    return NULL;

  TwComponent *components = g_new(TwComponent, count);
  for (size_t k = 0; k < count; k++) {
    components[k].frequency = k <= size / 2 ? (int)k : (int)k - (int)size;
    components[k].coefficient = bins[k] * tw_lesson_signal_gain(signal, k);
  }
  qsort(components, count, sizeof *components, compare_strength);
  return components;
}

float complex *tw_components_sum(const TwComponent *components, size_t count, size_t length,
                                 GCancellable *cancellable, GError **error) {
  g_autofree float complex *bins = g_new0(float complex, length);
  for (size_t i = 0; i < count; i++)
    bins[(length + components[i].frequency) % length] = components[i].coefficient * length;
  return tw_lesson_transform(bins, length, length, TRUE, cancellable, error);
}
