#include "analysis/tw-power-scan.h"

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
  size_t n_bins;
} Job;

typedef struct {
  float *rows;
  size_t *group_ends;
  float *filtered;
} Scratch;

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
  gint64 n_frames = chunk->most_frames, n_groups = job->scan->n_groups;
  gint64 most_groups =
      MIN(MIN(n_frames, n_groups), (n_frames - 1) * n_groups / job->scan->grid.count + 2);
  Scratch *scratch = *chunk->scratch = g_new0(Scratch, 1);
  scratch->rows = tw_new(float, most_groups * job->n_bins, error);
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
  if (all_finite(rows, frames.n_groups * job->n_bins))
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

static gboolean reduce_chunk(const TwChunk *chunk, gconstpointer data, GError **error) {
  const Job *job = data;
  const TwPowerScan *scan = job->scan;
  Scratch *scratch = get_scratch(job, chunk, error);
  if (!scratch)
    return FALSE;

  TwFrames frames = {
      .hop = chunk->hop, .n_frames = chunk->n_frames, .group_ends = scratch->group_ends};
  gint64 first_group = chunk->first_frame * scan->n_groups / scan->grid.count;
  for (size_t end = 0; end < chunk->n_frames; frames.n_groups++) {
    end = tw_divide_up((first_group + frames.n_groups + 1) * scan->grid.count, scan->n_groups) -
          chunk->first_frame;
    scratch->group_ends[frames.n_groups] = MIN(end, chunk->n_frames);
  }

  size_t n_samples = tw_frames_span(&frames, job->origin->window_length);
  size_t n_shared = chunk->first_frame > 0 ? job->origin->window_length - chunk->hop
                                           : 0; /* with the chunk before */
  for (TwRow row = {0}; row.trace < job->origin->n_traces; row.trace++) {
    frames.samples = tw_traces_get_samples(chunk->traces, row.trace);
    double energy =
        scan->energies ? tw_sum_squares(frames.samples + n_shared, n_samples - n_shared) : 0;
    if (scan->filter.apply) {
      if (!scan->filter.apply(row.trace, frames.samples, scratch->filtered, n_samples,
                              scan->filter.data, error))
        return FALSE;
      frames.samples = scratch->filtered;
    }
    if (!transform(job, chunk, frames, scratch->rows, &row.gain, error))
      return FALSE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(chunk->lock);
    if (scan->energies)
      scan->energies[row.trace] += energy;
    for (size_t i = 0; i < frames.n_groups; i++) {
      row.group = first_group + i;
      row.powers = scratch->rows + i * job->n_bins;
      scan->on_row(&row, scan->data);
    }
  }
  return TRUE;
}

gboolean tw_power_scan_run(const TwPowerScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                           GError **error) {
  Job job = {scan, origin, tw_bin_count(origin->settings.size)};
  TwScan chunks = {
      .source = scan->source,
      .grid = scan->grid,
      .input = TW_INPUT_REAL_FRAMES,
      .reduction = scan->reduction,
      .most_frames = MAX(1, CHUNK_ROW_POINTS / job.n_bins) * (scan->grid.count / scan->n_groups),
      .reaches_end = scan->reaches_end,
      .on_chunk = reduce_chunk,
      .data = &job,
      .free_scratch = scratch_free,
  };
  return tw_scan_run(&chunks, origin, monitor, error);
}
