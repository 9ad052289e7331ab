#include "analysis/tw-end-frame.h"

#include "analysis/tw-scan.h"
#include "base/tw-memory.h"

#include <math.h>

enum {
  MOST_ROUNDS = 8,
  WEAK_LINE_TERMS = 2,
  CUT_CYCLES = 2,
  CUT_SAMPLES = 64,
};
#define WEAK_LINE 1e-6 /* of the strongest's power; more terms would only soak up noise */
#define CONVERGED 0.999
#define IMITATED 1e-8 /* of a constant's energy: with less left, the drift stands for it too */
/* In cycles a frame: that far above the drift, its fit takes nothing away. */
#define DRIFT_REACH 11.0

double tw_end_frames_get_inner_share(const TwOrigin *origin) {
  TwFrameGrid grid = tw_scan_get_grid(origin);
  return origin->window_length < origin->settings.size
             ? 0
             : (double)(grid.count * grid.hop) / origin->span.count;
}

gboolean tw_end_frame_init(TwEndFrame *frame, const TwOrigin *origin, TwEnd end, GError **error) {
  TwFrameGrid grid = tw_scan_get_grid(origin);
  gboolean is_short = tw_end_frames_get_inner_share(origin) == 0;
  size_t length = origin->window_length, hop = is_short ? 1 : grid.hop;
  size_t count = is_short             ? length
                 : end == TW_END_HEAD ? length - hop
                                      : origin->span.count - grid.count * hop;
  gint64 start = origin->span.start + (end == TW_END_HEAD ? 0 : origin->span.count - count);
  *frame =
      (TwEndFrame){.end = end, .span = {start, count}, .weights = tw_new(double, count, error)};
  g_autofree double *window = frame->weights ? tw_new(double, length, error) : NULL;
  if (!window)
    return FALSE;

  /* The missing weight is that of the frames that would reach past the end. Sums run from the
   * frame's faint side, so that it keeps its precision. */
  TwWindow shape = tw_origin_get_window(origin);
  tw_window_fill_double(&shape, length, window);
  double scale = hop / origin->sums.sum_of_squares;
  for (size_t n = count; n-- > 0;) {
    double coefficient = window[end == TW_END_HEAD ? n + length - count : count - 1 - n];
    frame->weights[n] =
        scale * coefficient * coefficient + (n + hop < count ? frame->weights[n + hop] : 0);
  }
  for (size_t n = 0; n < count; n++) {
    if (is_short) /* both ends have summed this sample's own coefficient */
      frame->weights[n] -= scale / 2 * pow(window[end == TW_END_HEAD ? n : count - 1 - n], 2);
    frame->total_weight += frame->weights[n];
  }
  return TRUE;
}

void tw_end_frame_clear(TwEndFrame *frame) {
  g_free(frame->weights);
}

/* Each term widens the band that a sinusoid can follow, which must not reach its neighbour's. */
static int count_terms(const TwEndFrame *frame, const GArray *lines, guint index,
                       double sample_rate, int most_terms) {
  const TwLine *all = (TwLine *)lines->data, *line = &all[index];
  double nearest = MIN(line->frequency, sample_rate - 2 * line->frequency), strongest = 0;
  for (guint i = 0; i < lines->len; i++) {
    strongest = MAX(strongest, all[i].power);
    if (i != index)
      nearest = MIN(nearest, fabs(all[i].frequency - line->frequency));
  }
  if (line->power < WEAK_LINE * strongest)
    most_terms = WEAK_LINE_TERMS;
  return (int)CLAMP(nearest / sample_rate * frame->total_weight / 2, 1, most_terms);
}

static gboolean fit(TwSinusoid *sinusoids, guint count, TwSamples samples,
                    GCancellable *cancellable, GError **error) {
  double energy = tw_samples_get_energy(samples), before = INFINITY;
  for (int round = 0; round < MOST_ROUNDS && energy < CONVERGED * before; round++) {
    for (guint i = 0; i < count; i++) {
      if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;
      if (sinusoids[i].n_terms > 0)
        tw_sinusoid_extract(&sinusoids[i], samples);
    }
    before = energy;
    energy = tw_samples_get_energy(samples);
  }
  return TRUE;
}

/* It does not if the samples next to the cut were far smaller before it was taken out. */
static gboolean reaches_cut(const TwSinusoid *sinusoid, TwSamples rest, double *scratch) {
  double cycles = sinusoid->frequency > 0 ? CUT_CYCLES / sinusoid->frequency : 0;
  size_t count = (size_t)MIN(MAX(cycles, CUT_SAMPLES), rest.count);
  memcpy(scratch, rest.values, count * sizeof *scratch);
  tw_sinusoid_add(sinusoid, rest.count, scratch, count);
  return tw_samples_get_energy((TwSamples){.values = rest.values, .count = count}) <=
         2 * tw_samples_get_energy((TwSamples){.values = scratch, .count = count});
}

double tw_end_frame_find_drift(const TwEndFrame *frame, const TwBins *bins, const GArray *lines) {
  const TwOrigin *origin = &bins->spectrum->origin;
  double limit = origin->settings.band.low > 0 ? origin->settings.band.low : TW_LOWEST_AUDIBLE_HZ;
  limit = MIN(MIN(limit, TW_LOWEST_AUDIBLE_HZ), origin->sample_rate / 2);
  for (guint i = 0; i < lines->len; i++)
    limit = MIN(limit, g_array_index(lines, TwLine, i).frequency);
  double one_cycle = origin->sample_rate / frame->span.count;
  double highest = limit - DRIFT_REACH * one_cycle;
  if (highest < one_cycle)
    return 0;
  size_t top = 0;
  for (size_t bin = 1; bin < MIN(2 * bins->lobe, bins->spectrum->n_bins); bin++)
    if (bins->powers[bin] > bins->powers[top])
      top = bin;
  return CLAMP(top * bins->bin_width, one_cycle, highest);
}

/* Whether the drift is most of what is left. If not, fitting it would only take from the rest. */
static gboolean prevails(TwSinusoid drift, TwSamples rest, double *scratch) {
  TwSamples trial = rest;
  trial.values = memcpy(scratch, rest.values, rest.count * sizeof *scratch);
  tw_sinusoid_extract(&drift, trial);
  return tw_samples_get_energy(trial) < tw_samples_get_energy(rest) / 2;
}

/* A slow wave is so like an offset that fitting the two by turns would take hundreds of rounds.
 * This finds the offset in one step, from the part of a constant that the wave cannot imitate. */
static void fit_with_offset(TwSinusoid *drift, TwSinusoid *offset, TwSamples rest,
                            double *scratch) {
  TwSinusoid imitation = *drift;
  TwSamples own = {.values = scratch, .weights = rest.weights, .count = rest.count};
  for (size_t n = 0; n < own.count; n++)
    own.values[n] = 1;
  double whole = tw_samples_get_energy(own), product = 0;
  tw_sinusoid_extract(&imitation, own);
  tw_sinusoid_extract(drift, rest);
  double energy = tw_samples_get_energy(own);
  if (energy < IMITATED * whole)
    return;
  for (size_t n = 0; n < own.count; n++)
    product += rest.weights[n] * rest.values[n] * own.values[n];
  double step = product / energy;
  for (size_t n = 0; n < own.count; n++)
    rest.values[n] -= step * own.values[n];
  offset->terms[0] += step;
  for (int p = 0; p < drift->n_terms; p++)
    drift->terms[p] -= step * imitation.terms[p];
}

gboolean tw_end_frame_extract(const TwEndFrame *frame, double *samples, double sample_rate,
                              const GArray *lines, double drift_frequency, int most_terms,
                              TwEndLine *taken, GCancellable *cancellable, GError **error) {
  TwSamples rest = {samples, frame->weights, frame->span.count};
  guint count = lines->len + 2; /* then DC and the drift */
  g_autofree TwSinusoid *sinusoids = g_new0(TwSinusoid, count);
  for (guint i = 0; i < lines->len; i++) {
    sinusoids[i].frequency = g_array_index(lines, TwLine, i).frequency / sample_rate;
    sinusoids[i].n_terms = count_terms(frame, lines, i, sample_rate, most_terms);
  }
  sinusoids[lines->len].n_terms = 1;
  g_autofree double *scratch = tw_new(double, rest.count, error);
  if (!scratch || !fit(sinusoids, count, rest, cancellable, error))
    return FALSE;

  TwSinusoid *drift = &sinusoids[lines->len + 1];
  TwSinusoid slow = {.frequency = drift_frequency / sample_rate, .n_terms = TW_MAX_ENVELOPE_TERMS};
  if (drift_frequency > 0 && prevails(slow, rest, scratch)) {
    *drift = slow;
    fit_with_offset(drift, &sinusoids[lines->len], rest, scratch);
    if (!fit(sinusoids, count, rest, cancellable, error))
      return FALSE;
  }

  gboolean has_put_back = FALSE;
  for (guint i = 0; i < lines->len; i++)
    if (!reaches_cut(&sinusoids[i], rest, scratch)) {
      tw_sinusoid_add(&sinusoids[i], rest.count, samples, rest.count);
      sinusoids[i].n_terms = 0;
      has_put_back = TRUE;
    }
  if (has_put_back && !fit(sinusoids, count, rest, cancellable, error))
    return FALSE;

  for (guint i = 0; i <= lines->len; i++) {
    const TwSinusoid *sinusoid = i < lines->len ? &sinusoids[i] : drift;
    memset(scratch, 0, rest.count * sizeof *scratch);
    tw_sinusoid_add(sinusoid, rest.count, scratch, rest.count);
    taken[i] = (TwEndLine){tw_samples_get_energy((TwSamples){scratch, rest.weights, rest.count}),
                           tw_sinusoid_get_first_power(sinusoid),
                           tw_sinusoid_count_absorbed(rest, sinusoid->n_terms)};
  }
  return TRUE;
}
