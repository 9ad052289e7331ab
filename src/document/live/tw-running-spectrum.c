#include "document/live/tw-running-spectrum.h"

#include "analysis/tw-peak-list.h"
#include "base/tw-clock.h"

#include <math.h>

#define BUDGET_S 0.05

static const double time_constants[] = {
    [TW_AVERAGING_FAST] = 0.125, [TW_AVERAGING_SLOW] = 1, [TW_AVERAGING_ENDLESS] = INFINITY};

void tw_running_spectrum_restart(TwRunningSpectrum *self) {
  g_clear_pointer(&self->mean, tw_spectrum_unref);
  g_clear_pointer(&self->highest, tw_spectrum_unref);
  self->averaged = 0;
}

static TwSpectrum *compute_newest(const TwQuery *query, gint64 n_frames, TwAverage average,
                                  const TwMonitor *monitor, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(query->source);
  TwSettings settings = query->settings;
  gint64 count = (gint64)(settings.size + (n_frames - 1) * tw_settings_get_hop(&settings));
  settings.start = MAX(info->frames - count, 0) / info->sample_rate;
  settings.average = average;
  return tw_spectrum_compute(query->source, &settings, monitor, error);
}

/* `fresh` is nobody else's yet, so it can take in the spectrum before it and replace that. */
static void blend(TwRunningSpectrum *self, TwSpectrum *fresh, gint64 n_new, TwAveraging averaging) {
  TwOrigin *origin = &fresh->origin;
  double memory = time_constants[averaging] * origin->sample_rate;
  self->averaged += n_new;
  /* At first all frames weigh alike, so that the average does not have to rise from nothing. */
  double share = MAX(-expm1(-n_new / memory), (double)n_new / self->averaged);
  for (size_t i = 0; self->mean && i < origin->n_traces * fresh->n_bins; i++)
    fresh->powers[i] = share * fresh->powers[i] + (1 - share) * self->mean->powers[i];
  origin->n_frames =
      1 + (gint64)MIN(self->averaged, 2 * memory) / (gint64)tw_settings_get_hop(&origin->settings);
  fresh->coverage = 1;
  g_clear_pointer(&self->mean, tw_spectrum_unref);
  self->mean = fresh;
}

static gboolean hold(TwRunningSpectrum *self, const TwQuery *query, gint64 n_frames,
                     const TwMonitor *monitor, GError **error) {
  TwSpectrum *fresh = compute_newest(query, n_frames, TW_AVERAGE_MAX, monitor, error);
  if (!fresh)
    return FALSE;
  for (size_t i = 0; self->highest && i < fresh->origin.n_traces * fresh->n_bins; i++)
    fresh->powers[i] = MAX(fresh->powers[i], self->highest->powers[i]);
  g_clear_pointer(&self->highest, tw_spectrum_unref);
  self->highest = fresh;
  return TRUE;
}

static gboolean take_in(TwRunningSpectrum *self, const TwQuery *query, TwAveraging averaging,
                        gboolean holds_peaks, const TwMonitor *monitor, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(query->source);
  if (self->mean && self->mean->origin.window_length < query->settings.size)
    tw_running_spectrum_restart(self); /* a padded frame has another resolution */
  gint64 end = info->offset + info->frames, n_new = self->mean ? end - self->end : 1;
  if (n_new == 0)
    return TRUE;
  gint64 n_due = tw_divide_up(n_new, tw_settings_get_hop(&query->settings));
  gint64 n_frames = MIN(n_due, tw_pace_count_affordable(&self->pace, BUDGET_S));
  double started = tw_clock_now();
  if (holds_peaks && !hold(self, query, n_frames, monitor, error))
    return FALSE;
  TwSpectrum *fresh = compute_newest(query, n_frames, TW_AVERAGE_MEAN, monitor, error);
  if (!fresh)
    return FALSE;
  tw_pace_note(&self->pace, n_frames, started);
  blend(self, fresh, n_new, averaging);
  self->has_skipped = n_frames < n_due;
  self->end = end;
  return TRUE;
}

TwFindings *tw_running_spectrum_step(TwRunningSpectrum *self, const TwQuery *query,
                                     TwAveraging averaging, gboolean holds_peaks,
                                     const TwMonitor *monitor, GError **error) {
  self->has_skipped = FALSE;
  if (!holds_peaks)
    g_clear_pointer(&self->highest, tw_spectrum_unref);
  if (!take_in(self, query, averaging, holds_peaks, monitor, error))
    return NULL;

  g_autoptr(TwFindings) findings = tw_findings_new();
  findings->spectrum = tw_spectrum_ref(self->mean);
  if (!tw_findings_complete(findings, query, TW_RESULT_CURVE, monitor, error) ||
      (self->highest && !(findings->held = tw_curve_new(self->highest, &query->settings, error))))
    return NULL;
  /* No second look at the low end, which would not be of the same average; and no advice on it,
   * which would come and go with every picture. */
  gboolean has_unresolved = FALSE;
  findings->peaks = tw_peak_list_measure(NULL, self->mean, &query->settings, query->n_peaks,
                                         &has_unresolved, monitor, error);
  return findings->peaks ? g_steal_pointer(&findings) : NULL;
}
