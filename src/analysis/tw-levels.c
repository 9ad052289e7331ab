#include "analysis/tw-levels.h"

#include "analysis/tw-energy.h"
#include "analysis/tw-loudness.h"
#include "analysis/tw-sample-meter.h"
#include "analysis/tw-shelf.h"
#include "analysis/tw-traces.h"
#include "base/tw-parallel.h"

#include <math.h>

#define BIN_WIDTH_HZ 0.37  /* fine enough for A-weighting's slope at 10 Hz */
#define SPECTRUM_SHARE 0.3 /* of the whole job's time */

enum {
  CHUNK_SAMPLES = 1 << 19 /* over all traces */
};

/* The pass over the samples, which must see them in order. */
typedef struct {
  const TwTraces *traces;
  size_t count;
  TwLoudness *loudness;
  TwSampleMeter *meters;
} Pass;

/* Loudness takes as long as several traces do, so it is the first task. */
static void meter_chunk(size_t task, unsigned worker, gpointer data) {
  const Pass *pass = data;
  if (task == 0)
    tw_loudness_add(pass->loudness, pass->traces, pass->count);
  else
    tw_sample_meter_add(&pass->meters[task - 1], tw_traces_get_samples(pass->traces, (int)task - 1),
                        pass->count);
}

static gboolean meter_samples(Pass *pass, TwSource *source, const TwOrigin *origin,
                              const TwMonitor *monitor, GError **error) {
  gint64 capacity = CHUNK_SAMPLES / origin->n_traces;
  g_autoptr(TwTraces) traces = tw_traces_new(source, origin->settings.channel, capacity, error);
  pass->traces = traces;
  for (gint64 done = 0; traces && done < origin->span.count; done += capacity) {
    pass->count = MIN(capacity, origin->span.count - done);
    if (!tw_traces_read(traces, (TwSpan){origin->span.start + done, pass->count}, 0,
                        monitor->cancellable, error))
      return FALSE;
    tw_parallel_for(origin->settings.threads, origin->n_traces + 1, meter_chunk, pass);
    tw_monitor_report(monitor, (double)done / origin->span.count, -1);
  }
  return traces != NULL;
}

static double sum_weighted(const TwLevels *self, const TwEnergy *energy, int trace,
                           TwWeighting weighting) {
  TwScaling scaling = tw_scaling_with_weighting(self->origin.settings.scaling, weighting);
  return tw_power_to_reading(tw_energy_sum(energy, trace, self->band, &scaling));
}

static TwTraceLevels read_trace(TwLevels *self, const TwEnergy *energy, const TwSampleMeter *meter,
                                int trace) {
  const TwScaling *scaling = &self->origin.settings.scaling;
  TwTraceLevels levels = {
      .rms_db =
          tw_power_to_reading(2 * tw_sample_meter_get_variance(meter)) + scaling->calibration_db,
      .a_db = NAN,
      .c_db = NAN,
      .peak_dbfs = tw_power_to_reading(pow(meter->peak, 2)),
      .true_peak_dbtp = tw_power_to_reading(pow(meter->true_peak, 2)),
      .dc = tw_sample_meter_get_mean(meter),
      .clipped = meter->n_clipped,
      .bandwidth = NAN,
  };
  if (isnan(levels.rms_db)) {
    tw_origin_warn_of_silence(&self->origin, trace);
    return levels;
  }
  if (scaling->microphone || self->band.low > 0 || self->band.high < self->origin.sample_rate / 2)
    levels.rms_db = sum_weighted(self, energy, trace, TW_WEIGHTING_Z);
  levels.a_db = sum_weighted(self, energy, trace, TW_WEIGHTING_A);
  levels.c_db = sum_weighted(self, energy, trace, TW_WEIGHTING_C);
  levels.bandwidth = tw_shelf_find(energy->spectrum, trace);
  return levels;
}

TwLevels *tw_levels_measure(TwSource *source, const TwSettings *settings, const TwMonitor *monitor,
                            GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  TwStage first = {.whole = monitor, .to = SPECTRUM_SHARE};
  TwStage second = {.whole = monitor, .from = SPECTRUM_SHARE, .to = 1};
  g_autoptr(TwEnergy) energy =
      tw_energy_measure(source, settings, BIN_WIDTH_HZ, tw_stage_begin(&first), error);
  if (!energy)
    return NULL;
  g_autoptr(TwLevels) self = g_atomic_rc_box_new0(TwLevels);
  TwOrigin *origin = &self->origin;
  tw_origin_copy(origin, &energy->spectrum->origin);
  self->band = tw_settings_get_band(settings, tw_full_band, info->sample_rate);

  g_autoptr(TwLoudness) loudness = tw_loudness_new(origin, info);
  g_autofree TwSampleMeter *meters = g_new(TwSampleMeter, origin->n_traces);
  for (int trace = 0; trace < origin->n_traces; trace++)
    tw_sample_meter_init(&meters[trace], info);
  if (!meter_samples(&(Pass){.loudness = loudness, .meters = meters}, source, origin,
                     tw_stage_begin(&second), error))
    return NULL;

  self->traces = g_new(TwTraceLevels, origin->n_traces);
  for (int trace = 0; trace < origin->n_traces; trace++)
    self->traces[trace] = read_trace(self, energy, &meters[trace], trace);
  const char *reason = tw_loudness_read(loudness, &self->loudness_lufs, &self->range_lu);
  if (reason)
    tw_origin_add_warning(origin, "%s", reason);
  return g_steal_pointer(&self);
}

TwLevels *tw_levels_ref(TwLevels *levels) {
  return g_atomic_rc_box_acquire(levels);
}

static void levels_clear(gpointer data) {
  TwLevels *levels = data;
  tw_origin_clear(&levels->origin);
  g_free(levels->traces);
}

void tw_levels_unref(TwLevels *levels) {
  g_atomic_rc_box_release_full(levels, levels_clear);
}

static double get_mean_level(const TwLevels *levels) {
  double power = 0;
  for (int trace = 0; trace < levels->origin.n_traces; trace++)
    power += isnan(levels->traces[trace].rms_db) ? 0 : exp10(levels->traces[trace].rms_db / 10);
  return tw_power_to_reading(power / levels->origin.n_traces);
}

double tw_levels_match(const TwLevels *target, const TwLevels *levels) {
  double gain = target->loudness_lufs - levels->loudness_lufs;
  if (isnan(gain))
    gain = get_mean_level(target) - get_mean_level(levels);
  return isnan(gain) ? 0 : gain;
}
