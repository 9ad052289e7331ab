#include "analysis/tw-sample-meter.h"

#include "base/tw-vectorise.h"
#include "compute/tw-window.h"

#include <math.h>

enum {
  TAPS = TW_TRUE_PEAK_TAPS,
  PHASES = TW_TRUE_PEAK_PHASES,
  HISTORY = TAPS - 1,
  CHUNK = 512,
  LANES = 16, /* separate sums and maxima let the compiler vectorise what it may not reorder */
  SHORTEST_CLIP = 3,
};
#define TOP_OF_16_BITS (1 - 0x1p-15F)
#define TOP_OF_24_BITS (1 - 0x1p-23F)
#define FILTER_BETA 6.0 /* flat within 0.02 dB up to 0.42 of the rate */

void tw_sample_meter_init(TwSampleMeter *meter, const TwSourceInfo *info) {
  gboolean is_integer = info->bits > 0 && !info->is_float;
  *meter = (TwSampleMeter){.full_scale = is_integer ? (float)(1 - exp2(1 - info->bits)) : 1};
  if (info->companded_peak > 0)
    meter->full_scale = info->companded_peak;

  /* BS.1770's fourfold oversampling, with a windowed sinc. libebur128 has one too, but it takes
   * longer than all the other levels together and cannot pass over quiet audio. */
  double window[TAPS * PHASES + 1];
  tw_window_fill_double(&(TwWindow){TW_WINDOW_KAISER, FILTER_BETA}, G_N_ELEMENTS(window), window);
  for (int phase = 1; phase < PHASES; phase++) {
    float overshoot = 0;
    for (int tap = 0; tap < TAPS; tap++) {
      int index = (tap + 1) * PHASES - phase;
      double angle = G_PI * (index - TAPS * PHASES / 2.0) / PHASES;
      meter->taps[phase - 1][tap] = (float)(window[index] * sin(angle) / angle);
      overshoot += fabsf(meter->taps[phase - 1][tap]);
    }
    meter->most_overshoot = MAX(meter->most_overshoot, overshoot);
  }
}

static float find_peak(const float *samples, size_t count) {
  float peaks[LANES] = {0}, peak = 0;
  size_t n = 0;
  for (; n + LANES <= count; n += LANES)
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++)
      peaks[lane] = MAX(peaks[lane], fabsf(samples[n + lane]));
  for (; n < count; n++)
    peak = MAX(peak, fabsf(samples[n]));
  for (int lane = 0; lane < LANES; lane++)
    peak = MAX(peak, peaks[lane]);
  return peak;
}

static void add_to_sums(TwSampleMeter *meter, const float *samples, size_t count) {
  double sum = 0, sum_of_squares = 0;
  for (size_t n = 0; n < count; n++) {
    double difference = samples[n] - meter->first;
    sum += difference;
    sum_of_squares += difference * difference;
  }
  meter->sum += sum;
  meter->sum_of_squares += sum_of_squares;
}

/* Audio that clipped at 16 or 24 bits keeps its largest value when it is saved in a wider format.
 */
static gboolean is_at_top(const TwSampleMeter *meter, float sample) {
  return sample >= meter->full_scale || sample == TOP_OF_16_BITS || sample == TOP_OF_24_BITS;
}

static void count_clipping(TwSampleMeter *meter, const float *samples, size_t count) {
  for (size_t n = 0; n < count; n++) {
    int side = is_at_top(meter, samples[n]) - (samples[n] <= -meter->full_scale);
    meter->run = side * meter->run > 0 ? meter->run + side : side;
    if (ABS(meter->run) >= SHORTEST_CLIP)
      meter->n_clipped += ABS(meter->run) == SHORTEST_CLIP ? SHORTEST_CLIP : 1;
  }
}

/* Between the samples that have the whole filter's length round them. Padding the ends with zeros
 * would make a cut-off tone overshoot. */
TW_WIDEST_VECTORS static void interpolate(TwSampleMeter *meter, const float *samples,
                                          size_t count) {
  if (count < TAPS || find_peak(samples, count) * meter->most_overshoot <= meter->true_peak)
    return;
  float between[CHUNK];
  for (int phase = 0; phase < PHASES - 1; phase++) {
    for (size_t n = 0; n < count - HISTORY; n++) {
      float sum = 0;
#pragma GCC unroll 24
      for (int tap = 0; tap < TAPS; tap++)
        sum += meter->taps[phase][tap] * samples[n + tap];
      between[n] = sum;
    }
    meter->true_peak = fmaxf(meter->true_peak, find_peak(between, count - HISTORY));
  }
}

static void add_chunk(TwSampleMeter *meter, const float *samples, size_t count) {
  float peak = find_peak(samples, count);
  meter->peak = MAX(meter->peak, peak);
  meter->true_peak = MAX(meter->true_peak, peak);
  if (peak >= MIN(meter->full_scale, TOP_OF_16_BITS))
    count_clipping(meter, samples, count);
  else
    meter->run = 0;
  add_to_sums(meter, samples, count);

  float joined[HISTORY + CHUNK];
  size_t n_known = MIN(meter->count, HISTORY);
  memcpy(joined, meter->history, sizeof meter->history);
  memcpy(joined + HISTORY, samples, count * sizeof *samples);
  interpolate(meter, joined + HISTORY - n_known, n_known + count);
  memcpy(meter->history, joined + count, sizeof meter->history);
  meter->count += (gint64)count;
}

void tw_sample_meter_add(TwSampleMeter *meter, const float *samples, size_t count) {
  if (meter->count == 0)
    meter->first = samples[0];
  for (size_t done = 0; done < count; done += CHUNK)
    add_chunk(meter, samples + done, MIN(CHUNK, count - done));
}

double tw_sample_meter_get_mean(const TwSampleMeter *meter) {
  return meter->first + meter->sum / meter->count;
}

double tw_sample_meter_get_variance(const TwSampleMeter *meter) {
  return meter->sum_of_squares / meter->count - pow(meter->sum / meter->count, 2);
}
