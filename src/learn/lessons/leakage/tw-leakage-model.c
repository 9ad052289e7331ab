#include "learn/lessons/leakage/tw-leakage-model.h"

#include "analysis/tw-lobes.h"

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
  double whole = 0, strongest = 0;
  for (size_t i = 0; i < model->n_levels; i += TW_LEAKAGE_STEPS_PER_BIN) {
    double bin = (double)i / TW_LEAKAGE_STEPS_PER_BIN;
    /* The gain counts a bin twice where it stands for its mirror image too. */
    double energy = pow(10, model->levels[i] / 10) * tw_lesson_signal_gain(model->signal, bin);
    whole += energy;
    strongest = MAX(strongest, energy);
  }
  return model->signal->peak > 0 ? 1 - strongest / whole : 0;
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

double tw_leakage_model_get_level_near(const TwLeakageModel *model, double frequency) {
  double highest = tw_amplitude_level(0);
  for (size_t i = 0; i < model->n_levels; i++)
    if (fabs((double)i / TW_LEAKAGE_STEPS_PER_BIN - frequency) <= 0.5)
      highest = MAX(highest, model->levels[i]);
  return highest;
}
