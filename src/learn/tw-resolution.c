#include "learn/tw-resolution.h"

#include "learn/tw-synthesis.h"

static double *measure_amplitudes(const TwLessonSignal *signal, size_t n_samples, size_t length,
                                  GCancellable *cancellable, GError **error) {
  g_autofree float complex *bins =
      tw_lesson_transform(signal->samples, n_samples, length, FALSE, cancellable, error);
  if (!bins)
    return NULL;
  double *amplitudes = g_new0(double, length);
  for (size_t k = 0; k < length; k++)
    amplitudes[k] = (signal->is_complex ? 1.0 : 2.0) * cabsf(bins[k]) / n_samples;
  return amplitudes;
}

static gboolean stretch_frame(TwResolution *resolution, size_t n_samples, TwStretchedFrame *frame,
                              GCancellable *cancellable, GError **error) {
  const TwLessonSignal *signal = resolution->signal;
  g_autofree double *curve = measure_amplitudes(
      signal, n_samples, signal->size * TW_RESOLUTION_STEPS_PER_BIN, cancellable, error);
  if (!curve)
    return FALSE;

  size_t last = resolution->span * TW_RESOLUTION_STEPS_PER_BIN;
  double height = 0;
  for (size_t i = 0; i <= last; i++) {
    frame->curve[i] = curve[resolution->first_bin * TW_RESOLUTION_STEPS_PER_BIN + i];
    height = MAX(height, frame->curve[i]);
  }
  for (size_t i = 0; i <= last; i++)
    frame->n_peaks += frame->curve[i] > height / 2 &&
                      (i == 0 || frame->curve[i] > frame->curve[i - 1]) &&
                      (i == last || frame->curve[i] >= frame->curve[i + 1]);
  resolution->peak = MAX(resolution->peak, height);

  frame->n_samples = n_samples;
  frame->bins = measure_amplitudes(signal, n_samples, resolution->length, cancellable, error);
  return frame->bins != NULL;
}

TwResolution *tw_resolution_new(TwLessonSignal *signal, double stretch, GCancellable *cancellable,
                                GError **error) {
  g_autofree TwComponent *components = tw_components_find(signal, cancellable, error);
  if (!components)
    return NULL;

  g_autoptr(TwResolution) resolution = g_new0(TwResolution, 1);
  size_t top = tw_lesson_signal_top_bin(signal);
  size_t strongest = (signal->size + components[0].frequency) % signal->size;
  resolution->signal = tw_lesson_signal_ref(signal);
  resolution->length = CLAMP((size_t)lround(signal->size * stretch), signal->size, signal->length);
  resolution->span = MIN(top, TW_RESOLUTION_MAX_SPAN);
  resolution->first_bin =
      MIN(strongest - MIN(strongest, resolution->span / 2), top - resolution->span);

  if (!stretch_frame(resolution, signal->size, &resolution->padded, cancellable, error) ||
      !stretch_frame(resolution, resolution->length, &resolution->longer, cancellable, error))
    return NULL;
  return g_steal_pointer(&resolution);
}

void tw_resolution_free(TwResolution *resolution) {
  tw_lesson_signal_unref(resolution->signal);
  g_free(resolution->padded.bins);
  g_free(resolution->longer.bins);
  g_free(resolution);
}
