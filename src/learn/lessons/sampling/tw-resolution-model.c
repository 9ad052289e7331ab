#include "learn/lessons/sampling/tw-resolution-model.h"

#include "learn/tw-components.h"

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

static gboolean extend_frame(TwResolutionModel *model, size_t n_samples, TwExtendedFrame *frame,
                             GCancellable *cancellable, GError **error) {
  const TwLessonSignal *signal = model->signal;
  g_autofree double *curve = measure_amplitudes(
      signal, n_samples, signal->size * TW_RESOLUTION_STEPS_PER_BIN, cancellable, error);
  if (!curve)
    return FALSE;

  size_t last = model->span * TW_RESOLUTION_STEPS_PER_BIN;
  double height = 0;
  for (size_t i = 0; i <= last; i++) {
    frame->curve[i] = curve[model->first_bin * TW_RESOLUTION_STEPS_PER_BIN + i];
    height = MAX(height, frame->curve[i]);
  }
  for (size_t i = 0; i <= last; i++)
    frame->n_peaks += frame->curve[i] > height / 2 &&
                      (i == 0 || frame->curve[i] > frame->curve[i - 1]) &&
                      (i == last || frame->curve[i] >= frame->curve[i + 1]);
  model->peak = MAX(model->peak, height);

  frame->n_samples = n_samples;
  frame->bins = measure_amplitudes(signal, n_samples, model->length, cancellable, error);
  return frame->bins != NULL;
}

TwResolutionModel *tw_resolution_model_new(TwLessonSignal *signal, double n_frames,
                                           GCancellable *cancellable, GError **error) {
  g_autofree TwComponent *components = tw_components_find(signal, cancellable, error);
  if (!components)
    return NULL;

  g_autoptr(TwResolutionModel) model = g_new0(TwResolutionModel, 1);
  size_t top = tw_lesson_signal_top_bin(signal);
  size_t strongest = (signal->size + components[0].frequency) % signal->size;
  /* The axis must stay still while the second of two tones is dragged along it. */
  const TwWave *first = signal->spec.waves;
  if (signal->spec.kind == TW_SIGNAL_FROM_GENERATOR && fabs(first->frequency - strongest) <= 2)
    strongest = lround(first->frequency);
  model->signal = tw_lesson_signal_ref(signal);
  model->length = CLAMP((size_t)lround(signal->size * n_frames), signal->size, signal->length);
  model->span = MIN(top, TW_RESOLUTION_MAX_SPAN);
  model->first_bin = MIN(strongest - MIN(strongest, model->span / 2), top - model->span);

  if (!extend_frame(model, signal->size, &model->padded, cancellable, error) ||
      !extend_frame(model, model->length, &model->longer, cancellable, error))
    return NULL;
  return g_steal_pointer(&model);
}

void tw_resolution_model_free(TwResolutionModel *model) {
  tw_lesson_signal_unref(model->signal);
  g_free(model->padded.bins);
  g_free(model->longer.bins);
  g_free(model);
}
