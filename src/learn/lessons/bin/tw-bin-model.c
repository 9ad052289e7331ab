#include "learn/lessons/bin/tw-bin-model.h"

/* Summing a long frame for each point of the curve would take too long, so each block is reduced
 * once to a few terms of a Taylor series. Within half a block, the phase of any frequency on the
 * curve differs from that of the middle frequency by at most 0.1 radians, so six terms leave an
 * error of 2e-9. */
enum {
  N_MOMENTS = 6
};

/* Σ x·offsetᵐ / m! over a block, where x is the signal shifted down by the curve's middle frequency
 * and the offset counts samples from the block's centre. */
typedef double complex Moments[N_MOMENTS];

double complex tw_bin_model_get_wave(const TwBinModel *model, double n) {
  return tw_turn(-model->frequency * n / model->signal->size);
}

double complex tw_bin_model_get_term(const TwBinModel *model, size_t n) {
  return model->signal->samples[n] * tw_bin_model_get_wave(model, n);
}

static double complex sum_terms(const TwBinModel *model, size_t first, size_t end) {
  double complex wave = tw_bin_model_get_wave(model, first), step = tw_bin_model_get_wave(model, 1);
  double complex sum = 0;
  for (size_t n = first; n < end; n++, wave *= step)
    sum += model->signal->samples[n] * wave;
  return sum;
}

double complex tw_bin_model_get_sum(const TwBinModel *model, size_t count) {
  count = MIN(count, model->signal->size);
  size_t block = count / model->block_size;
  return model->running[block] + sum_terms(model, block * model->block_size, count);
}

static void place_curve(TwBinModel *model, double centre) {
  size_t top = MAX(tw_lesson_signal_top_bin(model->signal), 1);
  model->n_bins = MIN(top, TW_BIN_MAX_CURVE_BINS);
  double half = model->n_bins / 2.0, first = CLAMP(round(centre - half), 0, top - model->n_bins);
  if (fabs(model->frequency - (first + half)) > half)
    first = CLAMP(round(model->frequency - half), 0, top - model->n_bins);
  model->first_bin = first;
  model->steps_per_bin = TW_BIN_CURVE_STEPS / model->n_bins;
}

static double curve_middle(const TwBinModel *model) {
  return model->first_bin + model->n_bins / 2.0;
}

static void measure_moments(const TwBinModel *model, size_t first, size_t end, Moments moments) {
  double turns_per_sample = -curve_middle(model) / model->signal->size;
  double complex wave = tw_turn(turns_per_sample * first), step = tw_turn(turns_per_sample);
  for (size_t n = first; n < end; n++, wave *= step) {
    double offset = (double)(n - first) - (model->block_size - 1) / 2.0;
    double complex term = model->signal->samples[n] * wave;
    for (int m = 0; m < N_MOMENTS; m++) {
      moments[m] += term;
      term *= offset * (1.0 / (m + 1));
    }
  }
}

static double complex evaluate_curve(const TwBinModel *model, Moments *blocks, double frequency) {
  double turns_per_sample = (curve_middle(model) - frequency) / model->signal->size;
  double complex wave = tw_turn(turns_per_sample * (model->block_size - 1) / 2);
  double complex step = tw_turn(turns_per_sample * model->block_size);
  int n_moments = model->block_size == 1 ? 1 : N_MOMENTS;

  Moments totals = {0};
  for (size_t block = 0; block < model->n_blocks; block++, wave *= step)
    for (int m = 0; m < n_moments; m++)
      totals[m] += blocks[block][m] * wave;

  double complex sum = 0;
  for (int m = n_moments - 1; m >= 0; m--)
    sum = sum * (2 * G_PI * I * turns_per_sample) + totals[m];
  return sum;
}

TwBinModel *tw_bin_model_new(TwLessonSignal *signal, double frequency, double centre,
                             GCancellable *cancellable, GError **error) {
  g_autoptr(TwBinModel) model = g_new0(TwBinModel, 1);
  model->signal = tw_lesson_signal_ref(signal);
  model->frequency = CLAMP(frequency, 0, tw_lesson_signal_top_bin(signal));
  model->block_size = (signal->size - 1) / TW_BIN_MAX_BLOCKS + 1;
  model->n_blocks = (signal->size - 1) / model->block_size + 1;
  place_curve(model, centre);

  g_autofree Moments *blocks = g_new0(Moments, model->n_blocks);
  for (size_t block = 0; block < model->n_blocks; block++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    size_t first = block * model->block_size, end = MIN(first + model->block_size, signal->size);
    model->running[block + 1] = model->running[block] + sum_terms(model, first, end);
    measure_moments(model, first, end, blocks[block]);
  }

  for (size_t i = 0; i <= model->n_bins * model->steps_per_bin; i++) {
    double at = model->first_bin + (double)i / model->steps_per_bin;
    model->curve[i] = evaluate_curve(model, blocks, at);
    model->curve_peak = MAX(model->curve_peak, cabs(model->curve[i]));
  }
  return g_steal_pointer(&model);
}

void tw_bin_model_free(TwBinModel *model) {
  tw_lesson_signal_unref(model->signal);
  g_free(model);
}
