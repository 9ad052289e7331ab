#include "analysis/tw-power-scan.h"

#include "analysis/tw-resident-scan.h"
#include "base/tw-memory.h"

#include <float.h>
#include <math.h>

enum {
  CHUNK_ROW_POINTS = 1 << 20
};
#define SAFE_AMPLITUDE 0x1p60 /* its square still fits a float */

typedef struct {
  const TwPowerScan *scan;
  const TwOrigin *origin;
  size_t row_length;
  gint64 first_frame;         /* on the power scan's grid, of those that are read */
  TwWaveformFilling *filling; /* or NULL */
} Job;

typedef struct {
  float *rows;
  size_t *group_ends;
  float *filtered;
} Scratch;

size_t tw_power_scan_count_groups(const TwPowerScan *scan, gint64 n_frames) {
  return MIN(MIN(n_frames, scan->n_groups), (n_frames - 1) * scan->n_groups / scan->grid.count + 2);
}

gint64 tw_power_scan_group(const TwPowerScan *scan, gint64 first_frame, TwFrames *frames,
                           size_t *group_ends) {
  gint64 first_group = first_frame * scan->n_groups / scan->grid.count;
  frames->group_ends = group_ends;
  frames->n_groups = 0;
  for (size_t end = 0; end < frames->n_frames; frames->n_groups++) {
    end = tw_divide_up((first_group + frames->n_groups + 1) * scan->grid.count, scan->n_groups) -
          first_frame;
    group_ends[frames->n_groups] = MIN(end, frames->n_frames);
  }
  return first_group;
}

static void scratch_free(gpointer data) {
  Scratch *scratch = data;
  g_free(scratch->rows);
  g_free(scratch->group_ends);
  g_free(scratch->filtered);
  g_free(scratch);
}

static Scratch *get_scratch(const Job *job, const TwChunk *chunk, GError **error) {
  if (*chunk->scratch)
    return *chunk->scratch;
  gint64 n_frames = chunk->most_frames;
  size_t most_groups = tw_power_scan_count_groups(job->scan, n_frames);
  Scratch *scratch = *chunk->scratch = g_new0(Scratch, 1);
  scratch->rows = tw_new(float, most_groups * job->row_length, error);
  scratch->group_ends = scratch->rows ? tw_new(size_t, most_groups, error) : NULL;
  size_t n_filtered =
      job->scan->filter.apply ? (n_frames - 1) * chunk->hop + job->origin->settings.size : 0;
  scratch->filtered = scratch->group_ends ? tw_new0(float, n_filtered, error) : NULL;
  return scratch->filtered ? scratch : NULL;
}

static gboolean all_finite(const float *powers, size_t count) {
  int is_finite = 1;
  for (size_t i = 0; i < count; i++)
    is_finite &= powers[i] <= FLT_MAX;
  return is_finite;
}

/* Float files may hold samples so large that their power overflows. Those are transformed scaled
 * down by a power of two, which `gain` undoes. */
static gboolean transform(const Job *job, const TwChunk *chunk, TwFrames frames, float *rows,
                          double *gain, GError **error) {
  *gain = 1;
  if (!tw_engine_power(chunk->engine, &frames, rows, chunk->run, error))
    return FALSE;
  if (all_finite(rows, frames.n_groups * job->row_length))
    return TRUE;

  size_t size = job->origin->settings.size, count = tw_frames_span(&frames, size);
  g_autofree float *scaled = tw_new(float, count, error);
  if (!scaled)
    return FALSE;
  double peak = 0;
  for (size_t i = 0; i < count; i++)
    peak = MAX(peak, fabsf(frames.samples[i]));
  double factor = exp2(ceil(log2(peak * size * sqrt(frames.n_frames) / SAFE_AMPLITUDE)));
  for (size_t i = 0; i < count; i++)
    scaled[i] = (float)(frames.samples[i] / factor);
  frames.samples = scaled;
  *gain = factor * factor;
  return tw_engine_power(chunk->engine, &frames, rows, chunk->run, error);
}

/* With the chunk before. */
static size_t count_shared_samples(const Job *job, const TwChunk *chunk) {
  TwFrameGrid grid = job->scan->grid;
  gint64 frame = job->first_frame + chunk->first_frame;
  if (chunk->is_extra)
    return job->origin->window_length - (chunk->start - grid.start - frame * grid.hop);
  return frame > 0 ? job->origin->window_length - chunk->hop : 0;
}

static gboolean reduce_chunk(const TwChunk *chunk, gconstpointer data, GError **error) {
  const Job *job = data;
  const TwPowerScan *scan = job->scan;
  Scratch *scratch = get_scratch(job, chunk, error);
  if (!scratch)
    return FALSE;

  TwFrames frames = {.hop = chunk->hop, .n_frames = chunk->n_frames};
  gint64 first_frame = job->first_frame + chunk->first_frame;
  gint64 first_group = tw_power_scan_group(scan, first_frame, &frames, scratch->group_ends);

  size_t n_samples = tw_frames_span(&frames, job->origin->window_length);
  size_t n_shared = count_shared_samples(job, chunk);
  if (job->filling)
    tw_waveform_filling_take(
        job->filling, chunk->traces, n_shared,
        (TwSpan){chunk->start + (gint64)n_shared, (gint64)(n_samples - n_shared)}, chunk->lock);
  gboolean has_energy = scan->energies && !chunk->is_extra;
  for (TwRow row = {0}; row.trace < job->origin->n_traces; row.trace++) {
    frames.samples = tw_traces_get_samples(chunk->traces, row.trace);
    double energy =
        has_energy ? tw_sum_squares(frames.samples + n_shared, n_samples - n_shared) : 0;
    if (scan->filter.apply) {
      if (!scan->filter.apply(row.trace, frames.samples, scratch->filtered, n_samples,
                              scan->filter.data, error))
        return FALSE;
      frames.samples = scratch->filtered;
    }
    if (!transform(job, chunk, frames, scratch->rows, &row.gain, error))
      return FALSE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(chunk->lock);
    if (has_energy)
      scan->energies[row.trace] += energy;
    for (size_t i = 0; i < frames.n_groups; i++) {
      row.group = first_group + i;
      row.powers = scratch->rows + i * job->row_length;
      scan->on_row(&row, scan->data);
      if (scan->on_total && !chunk->is_extra) {
        row.powers += job->row_length - tw_bin_count(job->origin->settings.size);
        scan->on_total(&row, scan->total_data);
      }
    }
  }
  return TRUE;
}

/* Reads and reduces the frames from `first` up to `end`. */
static gboolean stream(const TwPowerScan *scan, gint64 first, gint64 end, TwOrigin *origin,
                       const TwMonitor *monitor, GError **error) {
  g_autoptr(TwWaveformFilling) filling = scan->waveform && end - first == scan->grid.count
                                             ? tw_waveform_filling_new(scan->waveform)
                                             : NULL;
  Job job = {scan, origin, tw_row_length(origin->settings.size, scan->reduction), first, filling};
  TwScan chunks = {
      .source = scan->source,
      .grid = {scan->grid.start + first * scan->grid.hop, scan->grid.hop, end - first},
      .input = TW_INPUT_REAL_FRAMES,
      .reduction = scan->reduction,
      .most_frames =
          MAX(1, CHUNK_ROW_POINTS / job.row_length) * (scan->grid.count / scan->n_groups),
      .reaches_end = scan->reaches_end && end == scan->grid.count,
      .on_chunk = reduce_chunk,
      .data = &job,
      .free_scratch = scratch_free,
  };
  return first == end || tw_scan_run(&chunks, origin, monitor, error);
}

static gboolean stream_around(const TwPowerScan *scan, TwSpan done, TwOrigin *origin,
                              const TwMonitor *monitor, GError **error) {
  gint64 count = scan->grid.count, end = done.start + done.count;
  if (done.count == 0)
    return stream(scan, 0, count, origin, monitor, error);
  TwStage before = {
      .whole = monitor, .from = (double)done.count / count, .to = (double)end / count};
  TwStage after = {.whole = monitor, .from = before.to, .to = 1};
  return stream(scan, 0, done.start, origin, tw_stage_begin(&before), error) &&
         stream(scan, end, count, origin, tw_stage_begin(&after), error);
}

gboolean tw_power_scan_run(const TwPowerScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                           GError **error) {
  TwSpan done;
  if (!tw_resident_scan_run(scan, origin, monitor, &done, error))
    return FALSE;
  if (done.count == scan->grid.count)
    return TRUE;
  gboolean is_complete = stream_around(scan, done, origin, monitor, error);
  tw_resident_scan_invite(scan, origin); /* only now, so that the upload does not slow this scan */
  return is_complete;
}

gint64 tw_power_scan_get_draft_stride(const TwPowerScan *scan, const TwOrigin *origin) {
  return tw_resident_scan_is_quick(scan, origin) ? 1 : tw_scan_get_draft_stride(origin, scan->grid);
}
