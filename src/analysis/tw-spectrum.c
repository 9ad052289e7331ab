#include "analysis/tw-spectrum.h"

#include "base/tw-memory.h"

#include <math.h>

typedef struct {
  TwSpectrum *spectrum;
  double *weights; /* of each trace's frames together, in the quiet average */
} Average;

/* The inverse square of the frame's power, so that a frame 10 dB louder adds a tenth as much.
 * Digital silence is no pause in a sound, but its absence, and does not count. */
static double weigh_quietness(const TwRow *row, size_t n_bins) {
  double power = 0;
  for (size_t bin = 0; bin < n_bins; bin++)
    power += row->powers[bin];
  return power > 0 ? pow(power * row->gain, -2) : 0;
}

static void take_row(const TwRow *row, gpointer data) {
  const Average *average = data;
  TwSpectrum *spectrum = average->spectrum;
  double *powers = spectrum->powers + row->trace * spectrum->n_bins;
  double gain = row->gain;
  if (spectrum->origin.settings.average == TW_AVERAGE_QUIET) {
    double weight = weigh_quietness(row, spectrum->n_bins);
    average->weights[row->trace] += weight;
    gain *= weight;
  }
  gboolean is_max = spectrum->origin.settings.average == TW_AVERAGE_MAX;
  for (size_t bin = 0; bin < spectrum->n_bins; bin++) {
    double power = gain * row->powers[bin];
    powers[bin] = is_max ? MAX(powers[bin], power) : powers[bin] + power;
  }
}

static void scale_to_dbfs(const Average *average) {
  const TwOrigin *origin = &average->spectrum->origin;
  double *power = average->spectrum->powers;
  for (int trace = 0; trace < origin->n_traces; trace++) {
    double weight = origin->settings.average == TW_AVERAGE_MEAN ? origin->n_frames : average->weights[trace] ?: 1;
    for (size_t bin = 0; bin < average->spectrum->n_bins; bin++)
      *power++ *= tw_scale_get_gain(TW_SCALE_DBFS, origin->sums, origin->sample_rate,
                                    !tw_origin_is_edge_bin(origin, bin)) /
                  weight;
  }
}

/* By Parseval's theorem, frames that weighed all samples alike would hold the selection's power.
 * `energies` still lack the samples after the last whole frame. */
static gboolean find_coverage(TwSpectrum *spectrum, TwSource *source, const double *energies,
                              GCancellable *cancellable, GError **error) {
  const TwOrigin *origin = &spectrum->origin;
  gint64 n_left_over =
      (origin->span.count - (gint64)origin->window_length) % tw_scan_get_grid(origin).hop;
  TwSpan rest = {origin->span.start + origin->span.count - n_left_over, n_left_over};
  g_autoptr(TwTraces) traces = tw_traces_new(source, origin->settings.channel, rest.count, error);
  if (!traces || !tw_traces_read(traces, rest, 0, cancellable, error))
    return FALSE;
  for (int trace = 0; trace < origin->n_traces; trace++) {
    double energy =
        energies[trace] + tw_sum_squares(tw_traces_get_samples(traces, trace), rest.count);
    double shown = 0;
    for (size_t bin = 0; bin < spectrum->n_bins; bin++)
      shown += tw_spectrum_get_bin_power(spectrum, trace, bin);
    if (energy > 0)
      spectrum->coverage = MIN(spectrum->coverage, shown * origin->span.count / (2 * energy));
  }
  return TRUE;
}

/* How the frames are to be scanned. */
typedef struct {
  gboolean may_skip_frames;
  TwChunkFilter filter;
  const TwPowerScan *host; /* or NULL */
  TwOrigin *host_origin;
} Way;

static gboolean run_scan(const TwPowerScan *scan, TwOrigin *origin, const Way *way,
                         const TwMonitor *monitor, GError **error) {
  if (!way->host)
    return tw_power_scan_run(scan, origin, monitor, error);
  TwPowerScan joint = *way->host;
  joint.on_total = scan->on_row;
  joint.total_data = scan->data;
  joint.energies = scan->energies;
  if (!tw_power_scan_run(&joint, way->host_origin, monitor, error))
    return FALSE;
  origin->device = way->host_origin->device;
  origin->warnings = g_strdupv(way->host_origin->warnings);
  return TRUE;
}

static TwSpectrum *compute(TwSource *source, const TwSettings *settings, Way way,
                           const TwMonitor *monitor, GError **error) {
  g_autoptr(TwSpectrum) spectrum = g_atomic_rc_box_new0(TwSpectrum);
  TwOrigin *origin = &spectrum->origin;
  if (!tw_origin_init(origin, source, settings, error))
    return NULL;
  spectrum->n_bins = tw_bin_count(origin->settings.size);
  spectrum->powers = tw_new0(double, origin->n_traces * spectrum->n_bins, error);
  spectrum->coverage = 1;

  TwFrameGrid grid = tw_scan_get_grid(origin);
  gboolean is_quiet = settings->average == TW_AVERAGE_QUIET;
  g_autofree double *weights = g_new0(double, origin->n_traces);
  Average average = {spectrum, weights};
  TwPowerScan scan = {
      .source = source,
      .grid = grid,
      .reduction =
          settings->average == TW_AVERAGE_MAX ? TW_REDUCTION_POWER_MAX : TW_REDUCTION_POWER_SUM,
      .n_groups = is_quiet ? grid.count : 1,
      .on_row = take_row,
      .data = &average,
      .filter = way.filter,
  };
  gint64 stride = way.may_skip_frames ? tw_power_scan_get_draft_stride(&scan, origin) : 1;
  scan.grid = tw_scan_thin_grid(grid, stride);
  scan.n_groups = MIN(scan.n_groups, scan.grid.count);
  origin->n_frames = scan.grid.count;
  origin->is_draft = stride > 1;
  g_autofree double *energies = scan.energies =
      origin->is_draft || is_quiet || way.filter.apply ? NULL : g_new0(double, origin->n_traces);
  if (!spectrum->powers || !run_scan(&scan, origin, &way, monitor, error))
    return NULL;
  scale_to_dbfs(&average);
  if (energies && !find_coverage(spectrum, source, energies, monitor->cancellable, error))
    return NULL;
  return g_steal_pointer(&spectrum);
}

TwSpectrum *tw_spectrum_compute(TwSource *source, const TwSettings *settings,
                                const TwMonitor *monitor, GError **error) {
  return compute(source, settings, (Way){0}, monitor, error);
}

TwSpectrum *tw_spectrum_compute_draft(TwSource *source, const TwSettings *settings,
                                      const TwMonitor *monitor, GError **error) {
  return compute(source, settings, (Way){.may_skip_frames = TRUE}, monitor, error);
}

TwSpectrum *tw_spectrum_compute_filtered(TwSource *source, const TwSettings *settings,
                                         TwChunkFilter filter, const TwMonitor *monitor,
                                         GError **error) {
  return compute(source, settings, (Way){.filter = filter}, monitor, error);
}

TwSpectrum *tw_spectrum_compute_within(const TwPowerScan *host, TwOrigin *host_origin,
                                       const TwSettings *settings, const TwMonitor *monitor,
                                       GError **error) {
  return compute(host->source, settings, (Way){.host = host, .host_origin = host_origin}, monitor,
                 error);
}

TwSpectrum *tw_spectrum_ref(TwSpectrum *spectrum) {
  return g_atomic_rc_box_acquire(spectrum);
}

static void spectrum_clear(gpointer data) {
  TwSpectrum *spectrum = data;
  tw_origin_clear(&spectrum->origin);
  g_free(spectrum->powers);
  if (spectrum->second_look)
    tw_spectrum_unref(spectrum->second_look);
}

void tw_spectrum_unref(TwSpectrum *spectrum) {
  g_atomic_rc_box_release_full(spectrum, spectrum_clear);
}
