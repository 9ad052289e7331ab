#include "analysis/tw-spectrum.h"

#include "analysis/tw-power-scan.h"
#include "base/tw-memory.h"

static void take_row(const TwRow *row, gpointer data) {
  TwSpectrum *spectrum = data;
  double *powers = spectrum->powers + row->trace * spectrum->n_bins;
  gboolean is_mean = spectrum->origin.settings.average == TW_AVERAGE_MEAN;
  double gain = row->gain;
  for (size_t bin = 0; bin < spectrum->n_bins; bin++) {
    double power = gain * row->powers[bin];
    powers[bin] = is_mean ? powers[bin] + power : MAX(powers[bin], power);
  }
}

static void scale_to_dbfs(TwSpectrum *spectrum) {
  const TwOrigin *origin = &spectrum->origin;
  double share = origin->settings.average == TW_AVERAGE_MEAN ? 1.0 / origin->n_frames : 1;
  double *power = spectrum->powers;
  for (int trace = 0; trace < origin->n_traces; trace++)
    for (size_t bin = 0; bin < spectrum->n_bins; bin++)
      *power++ *= share * tw_origin_get_gain(origin, &tw_plain_dbfs, bin);
}

static TwSpectrum *compute(TwSource *source, const TwSettings *settings, gboolean may_skip_frames,
                           const TwMonitor *monitor, GError **error) {
  g_autoptr(TwSpectrum) spectrum = g_atomic_rc_box_new0(TwSpectrum);
  TwOrigin *origin = &spectrum->origin;
  if (!tw_origin_init(origin, source, settings, error))
    return NULL;
  spectrum->n_bins = tw_bin_count(settings->size);
  spectrum->powers = tw_new0(double, origin->n_traces * spectrum->n_bins, error);

  TwFrameGrid grid = tw_scan_get_grid(origin);
  gint64 stride = may_skip_frames ? tw_scan_get_draft_stride(origin, grid) : 1;
  TwPowerScan scan = {
      .source = source,
      .reduction =
          settings->average == TW_AVERAGE_MEAN ? TW_REDUCTION_POWER_SUM : TW_REDUCTION_POWER_MAX,
      .grid = tw_scan_thin_grid(grid, stride),
      .n_groups = 1,
      .on_row = take_row,
      .data = spectrum,
  };
  origin->n_frames = scan.grid.count;
  origin->is_draft = stride > 1;
  if (!spectrum->powers || !tw_power_scan_run(&scan, origin, monitor, error))
    return NULL;
  scale_to_dbfs(spectrum);
  return g_steal_pointer(&spectrum);
}

TwSpectrum *tw_spectrum_compute(TwSource *source, const TwSettings *settings,
                                const TwMonitor *monitor, GError **error) {
  return compute(source, settings, FALSE, monitor, error);
}

TwSpectrum *tw_spectrum_compute_draft(TwSource *source, const TwSettings *settings,
                                      const TwMonitor *monitor, GError **error) {
  return compute(source, settings, TRUE, monitor, error);
}

TwSpectrum *tw_spectrum_ref(TwSpectrum *spectrum) {
  return g_atomic_rc_box_acquire(spectrum);
}

static void spectrum_clear(gpointer data) {
  TwSpectrum *spectrum = data;
  tw_origin_clear(&spectrum->origin);
  g_free(spectrum->powers);
}

void tw_spectrum_unref(TwSpectrum *spectrum) {
  g_atomic_rc_box_release_full(spectrum, spectrum_clear);
}
