#include "learn/tw-leakage.h"

#include "analysis/tw-lobes.h"

static double *measure_levels(const TwLeakage *leakage, const double *window,
                              GCancellable *cancellable, GError **error) {
  const TwLessonSignal *signal = leakage->signal;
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
  double *levels = g_new(double, leakage->n_levels);
  double gain = (signal->is_complex ? 1 : 2) / window_sum;
  for (size_t i = 0; i < leakage->n_levels; i++)
    levels[i] = tw_amplitude_level(gain * cabsf(curve[i]));
  return levels;
}

static double measure_leaked(const TwLeakage *leakage) {
  double whole = 0, strongest = 0;
  for (size_t i = 0; i < leakage->n_levels; i += TW_LEAKAGE_STEPS_PER_BIN) {
    double bin = (double)i / TW_LEAKAGE_STEPS_PER_BIN;
    /* The gain counts a bin twice where it stands for its mirror image too. */
    double energy = pow(10, leakage->levels[i] / 10) * tw_lesson_signal_gain(leakage->signal, bin);
    whole += energy;
    strongest = MAX(strongest, energy);
  }
  return leakage->signal->peak > 0 ? 1 - strongest / whole : 0;
}

TwLeakage *tw_leakage_new(TwLessonSignal *signal, double beta, GCancellable *cancellable,
                          GError **error) {
  g_return_val_if_fail(signal->length > signal->size, NULL);

  TwWindow kaiser = {TW_WINDOW_KAISER, beta};
  g_autoptr(TwLeakage) leakage = g_new0(TwLeakage, 1);
  leakage->signal = tw_lesson_signal_ref(signal);
  leakage->beta = beta;
  leakage->window = g_new(double, signal->size);
  tw_window_fill_double(&kaiser, signal->size, leakage->window);
  g_autoptr(TwLobes) lobes = tw_lobes_new(&kaiser, signal->size);
  leakage->first_null = lobes->first_null_bins;
  leakage->sidelobe_level = lobes->sidelobe_db;

  leakage->n_levels = tw_lesson_signal_top_bin(signal) * TW_LEAKAGE_STEPS_PER_BIN + 1;
  if (!(leakage->levels = measure_levels(leakage, leakage->window, cancellable, error)) ||
      !(leakage->bare_levels = measure_levels(leakage, NULL, cancellable, error)))
    return NULL;
  leakage->seam = leakage->window[0] * cabsf(signal->samples[signal->size] - signal->samples[0]);
  leakage->leaked = measure_leaked(leakage);
  return g_steal_pointer(&leakage);
}

void tw_leakage_free(TwLeakage *leakage) {
  tw_lesson_signal_unref(leakage->signal);
  g_free(leakage->window);
  g_free(leakage->levels);
  g_free(leakage->bare_levels);
  g_free(leakage);
}

double tw_leakage_get_level_near(const TwLeakage *leakage, double frequency) {
  double highest = tw_amplitude_level(0);
  for (size_t i = 0; i < leakage->n_levels; i++)
    if (fabs((double)i / TW_LEAKAGE_STEPS_PER_BIN - frequency) <= 0.5)
      highest = MAX(highest, leakage->levels[i]);
  return highest;
}
