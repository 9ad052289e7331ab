#include "learn/lessons/leakage/tw-leakage-model.h"

#include "analysis/tw-lobes.h"

/* Leakage this far below a tone changes its level by 1.7 dB at most. */
#define CLEAR_BY_DB 15

static double *measure_levels(const TwLeakageModel *model, const double *window,
                              GCancellable *cancellable, GError **error) {
  const TwLessonSignal *signal = model->signal;
  g_autofree float complex *frame = g_new(float complex, signal->size);
  double window_sum = 0;
  for (size_t n = 0; n < signal->size; n++) {
    double weight = window ? window[n] : 1;
    frame[n] = signal->samples[n] * weight;
    window_sum += weight;
  }

  size_t padded = signal->size * TW_LEAKAGE_STEPS_PER_BIN;
  g_autofree float complex *curve =
      tw_lesson_transform(frame, signal->size, padded, FALSE, cancellable, error);
  if (!curve)
    return NULL;
  double *levels = g_new(double, model->n_levels);
  double gain = (signal->is_complex ? 1 : 2) / window_sum;
  for (size_t i = 0; i < model->n_levels; i++)
    levels[i] = tw_amplitude_level(gain * cabsf(curve[i]));
  return levels;
}

static double measure_leaked(const TwLeakageModel *model) {
  size_t peak = 0;
  for (size_t i = 0; i < model->n_levels; i++)
    if (model->levels[i] > model->levels[peak])
      peak = i;
  double whole = 0, outside = 0;
  for (size_t i = 0; i < model->n_levels; i += TW_LEAKAGE_STEPS_PER_BIN) {
    double bin = (double)i / TW_LEAKAGE_STEPS_PER_BIN;
    /* The gain counts a bin twice where it stands for its mirror image too. */
    double energy = pow(10, model->levels[i] / 10) * tw_lesson_signal_gain(model->signal, bin);
    whole += energy;
    if (fabs(bin - (double)peak / TW_LEAKAGE_STEPS_PER_BIN) >= model->first_null)
      outside += energy;
  }
  return model->signal->peak > 0 ? outside / whole : 0;
}

TwLeakageModel *tw_leakage_model_new(TwLessonSignal *signal, double beta, GCancellable *cancellable,
                                     GError **error) {
  g_return_val_if_fail(signal->length > signal->size, NULL);

  TwWindow kaiser = {TW_WINDOW_KAISER, beta};
  g_autoptr(TwLeakageModel) model = g_new0(TwLeakageModel, 1);
  model->signal = tw_lesson_signal_ref(signal);
  model->beta = beta;
  model->window = g_new(double, signal->size);
  tw_window_fill_double(&kaiser, signal->size, model->window);
  g_autoptr(TwLobes) lobes = tw_lobes_new(&kaiser, signal->size);
  model->first_null = lobes->first_null_bins;
  model->sidelobe_level = lobes->sidelobe_db;

  model->n_levels = tw_lesson_signal_top_bin(signal) * TW_LEAKAGE_STEPS_PER_BIN + 1;
  if (!(model->levels = measure_levels(model, model->window, cancellable, error)) ||
      !(model->unwindowed_levels = measure_levels(model, NULL, cancellable, error)))
    return NULL;
  model->seam = model->window[0] * cabsf(signal->samples[signal->size] - signal->samples[0]);
  const float complex *next = signal->samples + signal->size;
  double visible = 5e-4 * signal->peak;
  model->has_kink = signal->size > 1 && model->seam < visible &&
                    model->window[0] * cabsf(next[1] - signal->samples[1]) > 10 * visible;
  model->leaked = measure_leaked(model);
  return g_steal_pointer(&model);
}

void tw_leakage_model_free(TwLeakageModel *model) {
  tw_lesson_signal_unref(model->signal);
  g_free(model->window);
  g_free(model->levels);
  g_free(model->unwindowed_levels);
  g_free(model);
}

static double measure_level_at(const TwLeakageModel *model, const float *samples,
                               double frequency) {
  double complex sum = 0;
  double window_sum = 0;
  for (size_t n = 0; n < model->signal->size; n++) {
    sum += model->window[n] * samples[n] * tw_turn(-frequency * n / model->signal->size);
    window_sum += model->window[n];
  }
  return tw_amplitude_level(2 * cabs(sum) / window_sum);
}

void tw_leakage_model_measure_tones(TwLeakageModel *model) {
  const TwWave *tones = model->signal->spec.waves;
  size_t size = model->signal->size;
  float samples[TW_LEAKAGE_MAX_SIZE];
  tw_generator_fill(tones, 2, size, 0, size, samples);
  model->weak_reading = measure_level_at(model, samples, tones[1].frequency);

  /* Half a bin either way, so that a null of the leakage does not mislead. */
  tw_generator_fill(tones, 1, size, 0, size, samples);
  model->weak_leakage = tw_amplitude_level(0);
  for (int eighths = -4; eighths <= 4; eighths++)
    model->weak_leakage = fmax(
        model->weak_leakage, measure_level_at(model, samples, tones[1].frequency + eighths / 8.0));
}

gboolean tw_leakage_model_is_weak_tone_clear(const TwLeakageModel *model) {
  return model->weak_leakage <
         tw_amplitude_level(model->signal->spec.waves[1].amplitude) - CLEAR_BY_DB;
}
