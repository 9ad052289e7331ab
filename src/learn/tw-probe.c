#include "learn/tw-probe.h"

/* No frequency on the curve turns more than 0.1 radians against the curve's middle in half a block,
 * so six terms of the exponential's series leave an error of 2e-9. */
enum {
  N_MOMENTS = 6
};

/* A block of the signal, mixed down by the curve's middle frequency: Σ x·offsetᵐ / m!, with offsets
 * from the block's centre. These few numbers stand for the block anywhere on the curve. */
typedef double complex Moments[N_MOMENTS];

double complex tw_probe_get_wave(const TwProbe *probe, double n) {
  return tw_turn(-probe->frequency * n / probe->signal->size);
}

double complex tw_probe_get_term(const TwProbe *probe, size_t n) {
  return probe->signal->samples[n] * tw_probe_get_wave(probe, n);
}

static double complex sum_terms(const TwProbe *probe, size_t first, size_t end) {
  double complex wave = tw_probe_get_wave(probe, first), step = tw_probe_get_wave(probe, 1);
  double complex sum = 0;
  for (size_t n = first; n < end; n++, wave *= step)
    sum += probe->signal->samples[n] * wave;
  return sum;
}

double complex tw_probe_get_sum(const TwProbe *probe, size_t count) {
  count = MIN(count, probe->signal->size);
  size_t block = count / probe->block_size;
  return probe->running[block] + sum_terms(probe, block * probe->block_size, count);
}

static void place_curve(TwProbe *probe, double centre) {
  size_t top = MAX(tw_lesson_signal_top_bin(probe->signal), 1);
  probe->n_bins = MIN(top, TW_PROBE_MAX_CURVE_BINS);
  double half = probe->n_bins / 2.0, first = CLAMP(round(centre - half), 0, top - probe->n_bins);
  if (fabs(probe->frequency - (first + half)) > half)
    first = CLAMP(round(probe->frequency - half), 0, top - probe->n_bins);
  probe->first_bin = first;
  probe->steps_per_bin = TW_PROBE_CURVE_STEPS / probe->n_bins;
}

static double curve_middle(const TwProbe *probe) {
  return probe->first_bin + probe->n_bins / 2.0;
}

static void measure_moments(const TwProbe *probe, size_t first, size_t end, Moments moments) {
  double turns_per_sample = -curve_middle(probe) / probe->signal->size;
  double complex wave = tw_turn(turns_per_sample * first), step = tw_turn(turns_per_sample);
  for (size_t n = first; n < end; n++, wave *= step) {
    double offset = (double)(n - first) - (probe->block_size - 1) / 2.0;
    double complex term = probe->signal->samples[n] * wave;
    for (int m = 0; m < N_MOMENTS; m++) {
      moments[m] += term;
      term *= offset * (1.0 / (m + 1));
    }
  }
}

static double complex evaluate_curve(const TwProbe *probe, Moments *blocks, double frequency) {
  double turns_per_sample = (curve_middle(probe) - frequency) / probe->signal->size;
  double complex wave = tw_turn(turns_per_sample * (probe->block_size - 1) / 2);
  double complex step = tw_turn(turns_per_sample * probe->block_size);
  int n_moments = probe->block_size == 1 ? 1 : N_MOMENTS;

  Moments totals = {0};
  for (size_t block = 0; block < probe->n_blocks; block++, wave *= step)
    for (int m = 0; m < n_moments; m++)
      totals[m] += blocks[block][m] * wave;

  double complex sum = 0;
  for (int m = n_moments - 1; m >= 0; m--)
    sum = sum * (2 * G_PI * I * turns_per_sample) + totals[m];
  return sum;
}

TwProbe *tw_probe_new(TwLessonSignal *signal, double frequency, double centre,
                      GCancellable *cancellable, GError **error) {
  g_autoptr(TwProbe) probe = g_new0(TwProbe, 1);
  probe->signal = tw_lesson_signal_ref(signal);
  probe->frequency = CLAMP(frequency, 0, tw_lesson_signal_top_bin(signal));
  probe->block_size = (signal->size - 1) / TW_PROBE_MAX_BLOCKS + 1;
  probe->n_blocks = (signal->size - 1) / probe->block_size + 1;
  place_curve(probe, centre);

  g_autofree Moments *blocks = g_new0(Moments, probe->n_blocks);
  for (size_t block = 0; block < probe->n_blocks; block++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    size_t first = block * probe->block_size, end = MIN(first + probe->block_size, signal->size);
    probe->running[block + 1] = probe->running[block] + sum_terms(probe, first, end);
    measure_moments(probe, first, end, blocks[block]);
  }

  for (size_t i = 0; i <= probe->n_bins * probe->steps_per_bin; i++) {
    double at = probe->first_bin + (double)i / probe->steps_per_bin;
    probe->curve[i] = evaluate_curve(probe, blocks, at);
    probe->curve_peak = MAX(probe->curve_peak, cabs(probe->curve[i]));
  }
  return g_steal_pointer(&probe);
}

void tw_probe_free(TwProbe *probe) {
  tw_lesson_signal_unref(probe->signal);
  g_free(probe);
}
