#include "analysis/tw-scan.h"

#include "analysis/tw-traces.h"
#include "base/tw-clock.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"

#include <float.h>
#include <math.h>
#include <stdatomic.h>

/* A block is what one call of the engine transforms: on the CPU it should stay in the cache, on
 * another device it should outweigh the launch. A stripe is a run of blocks that one worker reads
 * without seeking. */
enum {
  CPU_BLOCK_SAMPLES = 1 << 18, /* over all traces */
  DEVICE_BLOCK_SAMPLES = 1 << 23,
  BLOCK_ROW_POINTS = 1 << 20,
  ALL_WORKERS_SAMPLES = 1 << 25,
  DEVICE_WORKERS = 4,
  STRIPES_PER_WORKER = 8,
  LONGEST_STRIPE = 32,
  MOST_DRAFT_FRAMES = 400,
  QUICK_READ_SAMPLES = 1 << 21,
};
#define BLOCK_SECONDS 0.05
#define DRAFT_FLOPS 1e8
#define TRUST_CLOCK_AFTER_S 0.5
#define SAFE_AMPLITUDE 0x1p60 /* its square still fits a float */

typedef struct {
  TwTraces *traces;
  TwSpan held; /* what the traces' buffers hold now */
  float *rows;
  size_t *group_ends;
} Worker;

typedef struct {
  const TwScan *scan;
  const TwOrigin *origin;
  const TwMonitor *monitor;
  TwEngine *engine;
  size_t n_bins, packed_hop, block_samples;
  gint64 block_frames, block_groups, stripe_frames;
  unsigned n_workers;
  Worker *workers;
  double started;

  atomic_bool has_failed;
  GError *error; /* set by the worker that fails first */
  GMutex mutex;  /* guards n_done and the callbacks */
  gint64 n_done;
} Run;

TwFrameGrid tw_scan_get_grid(const TwOrigin *origin) {
  gint64 hop = tw_settings_get_hop(&origin->settings);
  return (TwFrameGrid){origin->span.start, hop,
                       1 + (origin->span.count - (gint64)origin->window_length) / hop};
}

gint64 tw_scan_get_draft_stride(const TwOrigin *origin, TwFrameGrid grid) {
  double flops =
      origin->n_traces * tw_algorithm_flops(origin->settings.algorithm, origin->settings.size);
  gint64 affordable = MAX(1, (gint64)(DRAFT_FLOPS / flops));
  gint64 few = MIN(affordable, MOST_DRAFT_FRAMES); /* each is a seek */
  return grid.count <= 2 * affordable && grid.count * grid.hop < QUICK_READ_SAMPLES
             ? 1
             : (gint64)tw_divide_up(grid.count, few);
}

TwFrameGrid tw_scan_thin_grid(TwFrameGrid grid, gint64 stride) {
  return (TwFrameGrid){grid.start + stride / 2 * grid.hop, stride * grid.hop,
                       tw_divide_up(grid.count - stride / 2, stride)};
}

static void divide_work(Run *run) {
  const TwScan *scan = run->scan;
  const TwSettings *settings = &run->origin->settings;
  gint64 count = scan->grid.count;
  gboolean is_cpu = g_str_equal(tw_engine_get_device(run->engine)->id, "cpu");
  run->n_bins = tw_bin_count(settings->size);
  run->packed_hop = MIN((size_t)scan->grid.hop, settings->size);

  gint64 by_samples =
      (is_cpu ? CPU_BLOCK_SAMPLES : DEVICE_BLOCK_SAMPLES) / run->origin->n_traces / run->packed_hop;
  gint64 by_rows = MAX(1, BLOCK_ROW_POINTS / run->n_bins) * (count / scan->n_groups);
  double by_time = BLOCK_SECONDS * count * run->origin->n_traces /
                   MAX(tw_engine_get_estimate(run->engine), 1e-9);
  /* Frames are cheapest in pairs. */
  run->block_frames = MIN(count, MAX(2, (gint64)MIN(MIN(by_samples, by_rows), by_time) & ~1));
  run->block_groups = MIN(run->block_frames, (run->block_frames - 1) * scan->n_groups / count + 2);
  run->block_groups = MIN(run->block_groups, scan->n_groups);
  run->block_samples = (run->block_frames - 1) * run->packed_hop + settings->size;

  gint64 n_blocks = tw_divide_up(count, run->block_frames);
  size_t most_workers =
      MIN((size_t)n_blocks, ALL_WORKERS_SAMPLES / (run->block_samples * run->origin->n_traces));
  if (!tw_source_get_info(scan->source)->seeks_quickly)
    most_workers = 1;
  run->n_workers = tw_parallel_workers(settings->threads,
                                       is_cpu ? most_workers : MIN(most_workers, DEVICE_WORKERS));
  run->stripe_frames = run->block_frames *
                       CLAMP(n_blocks / (STRIPES_PER_WORKER * run->n_workers), 1, LONGEST_STRIPE);
}

static gboolean equip(const Run *run, Worker *worker, GError **error) {
  if (!worker->traces) {
    worker->traces =
        tw_traces_new(run->scan->source, run->origin->settings.channel, run->block_samples, error);
    worker->rows = worker->traces ? tw_new(float, run->block_groups * run->n_bins, error) : NULL;
    worker->group_ends = worker->rows ? tw_new(size_t, run->block_groups, error) : NULL;
  }
  return worker->group_ends != NULL;
}

static gboolean read_block(const Run *run, Worker *worker, gint64 start, gint64 n_frames,
                           GError **error) {
  TwFrameGrid grid = run->scan->grid;
  GCancellable *cancellable = run->monitor->cancellable;
  TwSpan span = {start, run->origin->window_length};
  if ((size_t)grid.hop > run->packed_hop) {
    for (gint64 frame = 0; frame < n_frames; frame++, span.start += grid.hop)
      if (!tw_traces_read(worker->traces, span, frame * run->packed_hop, cancellable, error))
        return FALSE;
    return TRUE;
  }

  /* What the last block shares with this one is kept, so that the decoder never goes back. */
  span.count += (n_frames - 1) * grid.hop;
  gint64 n_dropped = span.start - worker->held.start;
  gint64 n_kept = CLAMP(worker->held.count - n_dropped, 0, worker->held.count);
  for (int trace = 0; trace < run->origin->n_traces && n_kept > 0; trace++) {
    float *samples = tw_traces_get_samples(worker->traces, trace);
    memmove(samples, samples + n_dropped, n_kept * sizeof *samples);
  }
  worker->held = span;
  return tw_traces_read(worker->traces, (TwSpan){span.start + n_kept, span.count - n_kept}, n_kept,
                        cancellable, error);
}

static gboolean all_finite(const float *powers, size_t count) {
  int is_finite = 1;
  for (size_t i = 0; i < count; i++)
    is_finite &= powers[i] <= FLT_MAX;
  return is_finite;
}

/* Float files may hold samples so large that their power overflows. Those are transformed scaled
 * down by a power of two, which `gain` undoes. */
static gboolean transform_block(const Run *run, TwFrames frames, float *rows, double *gain,
                                GError **error) {
  const TwSettings *settings = &run->origin->settings;
  TwRun how = {run->monitor->cancellable,
               .threads =
                   MAX(1, tw_parallel_workers(settings->threads, G_MAXSIZE) / run->n_workers)};
  *gain = 1;
  if (!tw_engine_power(run->engine, &frames, rows, &how, error))
    return FALSE;
  if (all_finite(rows, frames.n_groups * run->n_bins))
    return TRUE;

  size_t count = tw_frames_span(&frames, settings->size);
  g_autofree float *scaled = tw_new(float, count, error);
  if (!scaled)
    return FALSE;
  double peak = 0;
  for (size_t i = 0; i < count; i++)
    peak = MAX(peak, fabsf(frames.samples[i]));
  double factor = exp2(ceil(log2(peak * settings->size * sqrt(frames.n_frames) / SAFE_AMPLITUDE)));
  for (size_t i = 0; i < count; i++)
    scaled[i] = (float)(frames.samples[i] / factor);
  frames.samples = scaled;
  *gain = factor * factor;
  return tw_engine_power(run->engine, &frames, rows, &how, error);
}

static void report_progress(const Run *run) {
  double fraction = (double)run->n_done / run->scan->grid.count / run->origin->n_traces;
  double elapsed = tw_clock_now() - run->started;
  double total = elapsed > TRUST_CLOCK_AFTER_S && fraction > 0
                     ? elapsed / fraction
                     : tw_engine_get_estimate(run->engine);
  tw_monitor_report(run->monitor, fraction, total * (1 - fraction));
}

/* `shift` moves the frames off the grid by that many samples. */
static gboolean process_block(Run *run, Worker *worker, gint64 first, gint64 n_frames, gint64 shift,
                              GError **error) {
  const TwScan *scan = run->scan;
  gint64 start = scan->grid.start + first * scan->grid.hop + shift;
  if (g_cancellable_set_error_if_cancelled(run->monitor->cancellable, error) ||
      !equip(run, worker, error) || !read_block(run, worker, start, n_frames, error))
    return FALSE;

  TwFrames frames = {
      .hop = run->packed_hop, .n_frames = n_frames, .group_ends = worker->group_ends};
  gint64 first_group = first * scan->n_groups / scan->grid.count;
  for (gint64 end = 0; end < n_frames; frames.n_groups++) {
    end = tw_divide_up((first_group + frames.n_groups + 1) * scan->grid.count, scan->n_groups) -
          first;
    worker->group_ends[frames.n_groups] = MIN(end, n_frames);
  }

  for (TwRow row = {0}; row.trace < run->origin->n_traces; row.trace++) {
    frames.samples = tw_traces_get_samples(worker->traces, row.trace);
    if (!transform_block(run, frames, worker->rows, &row.gain, error))
      return FALSE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->mutex);
    for (size_t i = 0; i < frames.n_groups; i++) {
      row.group = first_group + i;
      row.powers = worker->rows + i * run->n_bins;
      scan->on_row(&row, scan->data);
    }
    run->n_done += shift ? 0 : n_frames;
    report_progress(run);
  }
  return TRUE;
}

static void process_stripe(size_t stripe, unsigned worker, gpointer data) {
  Run *run = data;
  gint64 first = stripe * run->stripe_frames;
  gint64 end = MIN(first + run->stripe_frames, run->scan->grid.count);
  GError *error = NULL;
  for (; first < end && !error && !run->has_failed; first += run->block_frames)
    process_block(run, &run->workers[worker], first, MIN(run->block_frames, end - first), 0,
                  &error);
  gint64 n_left_over = (run->origin->span.count - run->origin->window_length) % run->scan->grid.hop;
  if (run->scan->reaches_end && n_left_over && first >= run->scan->grid.count && !error)
    process_block(run, &run->workers[worker], end - 1, 1, n_left_over, &error);
  if (error && !atomic_exchange(&run->has_failed, TRUE))
    run->error = error;
  else
    g_clear_error(&error);
}

static void note_outcome(const TwScan *scan, TwEngine *engine, TwOrigin *origin) {
  g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
  g_auto(GStrv) about_audio = tw_source_dup_warnings(scan->source);
  g_strv_builder_addv(warnings, (const char **)about_audio);
  if (tw_engine_get_warning(engine))
    g_strv_builder_add(warnings, tw_engine_get_warning(engine));
  g_strfreev(origin->warnings);
  origin->warnings = g_strv_builder_end(warnings);
  origin->device = tw_engine_get_device(engine);
}

gboolean tw_scan_run(const TwScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                     GError **error) {
  const TwSettings *settings = &origin->settings;
  TwEngineJob job = {
      .backend = settings->backend,
      .spec = {.size = settings->size,
               .algorithm = settings->algorithm,
               .input = TW_INPUT_REAL_FRAMES,
               .reduction = scan->reduction,
               .window = tw_origin_get_window(origin),
               .window_length = origin->window_length},
      .n_frames = scan->grid.count * origin->n_traces,
      .hop = MIN((size_t)scan->grid.hop, settings->size),
      .threads = settings->threads,
  };
  g_autoptr(TwEngine) engine = tw_engine_new(&job, monitor->cancellable, error);
  if (!engine)
    return FALSE;

  Run run = {scan, origin, monitor, engine, .started = tw_clock_now()};
  divide_work(&run);
  run.workers = g_new0(Worker, run.n_workers);
  g_mutex_init(&run.mutex);
  report_progress(&run);
  tw_parallel_for(run.n_workers, tw_divide_up(scan->grid.count, run.stripe_frames), process_stripe,
                  &run);

  for (Worker *worker = run.workers; worker < run.workers + run.n_workers; worker++) {
    g_clear_pointer(&worker->traces, tw_traces_free);
    g_free(worker->rows);
    g_free(worker->group_ends);
  }
  g_free(run.workers);
  g_mutex_clear(&run.mutex);
  note_outcome(scan, engine, origin);
  if (run.error)
    g_propagate_error(error, run.error);
  return !run.has_failed;
}
