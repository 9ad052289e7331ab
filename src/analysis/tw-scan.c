#include "analysis/tw-scan.h"

#include "base/tw-clock.h"
#include "base/tw-parallel.h"

/* On the CPU a chunk should stay in the cache; on another device it should outweigh the launch. A
 * task is several chunks in a row, so that a decoder seldom has to seek. */
enum {
  CPU_CHUNK_SAMPLES = 1 << 18, /* over all traces */
  DEVICE_CHUNK_SAMPLES = 1 << 23,
  ALL_WORKERS_SAMPLES = 1 << 25,
  DEVICE_WORKERS = 4,
  TASKS_PER_WORKER = 8,
  MOST_CHUNKS_PER_TASK = 32,
  MARGINS_PER_TASK = 8,
  MOST_DRAFT_FRAMES = 400,
  FEWEST_DRAFT_SEEKS = 32,
  DRAFT_SEEK_FRAMES = 1 << 22, /* that a draft's seeks may decode in all */
  QUICK_READ_SAMPLES = 1 << 21,
};
#define CHUNK_SECONDS 0.05
#define DRAFT_FLOPS 1e8
#define TRUST_CLOCK_AFTER_S 0.5

typedef struct {
  TwTraces *traces;
  gpointer scratch;
} Worker;

typedef struct {
  const TwScan *scan;
  const TwOrigin *origin;
  const TwMonitor *monitor;
  TwEngine *engine;
  TwRun engine_run;
  gboolean is_on_cpu;
  size_t packed_hop, chunk_samples;
  gint64 chunk_frames, task_frames;
  unsigned n_workers;
  Worker *workers;
  double started;

  GError *_Atomic error;
  GMutex lock; /* guards n_done, the progress reports and the callback's result */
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
  few = MIN(few, MAX(FEWEST_DRAFT_SEEKS, DRAFT_SEEK_FRAMES / (origin->seek_frames + 1)));
  return grid.count <= 2 * affordable && grid.count * grid.hop < QUICK_READ_SAMPLES
             ? 1
             : (gint64)tw_divide_up(grid.count, few);
}

TwFrameGrid tw_scan_thin_grid(TwFrameGrid grid, gint64 stride) {
  return (TwFrameGrid){grid.start + stride / 2 * grid.hop, stride * grid.hop,
                       tw_divide_up(grid.count - stride / 2, stride)};
}

/* Each task reads the samples before and after its frames anew, so it should be much longer. */
static gint64 count_chunks_per_task(const Run *run, gint64 n_chunks) {
  const TwScan *scan = run->scan;
  gint64 balanced = CLAMP(n_chunks / (TASKS_PER_WORKER * run->n_workers), 1, MOST_CHUNKS_PER_TASK);
  gint64 frugal = MARGINS_PER_TASK * (gint64)(scan->before + scan->after) /
                  (run->chunk_frames * scan->grid.hop);
  return MAX(balanced, MIN(frugal, (gint64)tw_divide_up(n_chunks, run->n_workers)));
}

static void divide_work(Run *run) {
  const TwScan *scan = run->scan;
  const TwSettings *settings = &run->origin->settings;
  int n_traces = run->origin->n_traces + (scan->partner > 0);
  gint64 count = scan->grid.count;
  run->is_on_cpu = g_str_equal(tw_engine_get_device(run->engine)->id, "cpu");
  run->packed_hop = MIN((size_t)scan->grid.hop, settings->size);

  gint64 by_samples =
      (run->is_on_cpu ? CPU_CHUNK_SAMPLES : DEVICE_CHUNK_SAMPLES) / n_traces / run->packed_hop;
  double by_time = CHUNK_SECONDS * count * run->origin->n_traces /
                   MAX(tw_engine_get_estimate(run->engine), 1e-9);
  gint64 most = (gint64)MIN(MIN(by_samples, scan->most_frames ?: count), by_time);
  run->chunk_frames = MIN(count, MAX(2, most & ~1)); /* frames are cheapest in pairs */
  run->chunk_samples =
      (run->chunk_frames - 1) * run->packed_hop + settings->size + scan->before + scan->after;

  gint64 n_chunks = tw_divide_up(count, run->chunk_frames);
  size_t most_workers =
      MIN((size_t)n_chunks, ALL_WORKERS_SAMPLES / (run->chunk_samples * n_traces));
  if (scan->is_sequential || !tw_source_get_info(scan->source)->seeks_quickly)
    most_workers = 1;
  run->n_workers = tw_parallel_workers(
      settings->threads, run->is_on_cpu ? most_workers : MIN(most_workers, DEVICE_WORKERS));
  run->task_frames = run->chunk_frames * count_chunks_per_task(run, n_chunks);
  run->engine_run = (TwRun){
      .cancellable = run->monitor->cancellable,
      .threads = MAX(1, tw_parallel_workers(settings->threads, G_MAXSIZE) / run->n_workers),
  };
}

static gboolean read_chunk(const Run *run, Worker *worker, const TwChunk *chunk, GError **error) {
  const TwScan *scan = run->scan;
  gint64 hop = scan->grid.hop;
  GCancellable *cancellable = run->monitor->cancellable;
  if (!worker->traces)
    worker->traces = tw_traces_new_with_partner(scan->source, run->origin->settings.channel,
                                                scan->partner, run->chunk_samples, error);
  if (!worker->traces || g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;

  TwSpan span = {chunk->start - scan->before,
                 scan->before + (gint64)run->origin->window_length + scan->after};
  if ((size_t)hop == chunk->hop) {
    span.count += (chunk->n_frames - 1) * hop;
    return tw_traces_advance(worker->traces, span, cancellable, error);
  }
  for (size_t frame = 0; frame < chunk->n_frames; frame++, span.start += hop)
    if (!tw_traces_read(worker->traces, span, frame * chunk->hop, cancellable, error))
      return FALSE;
  return TRUE;
}

static void report_progress(Run *run, gint64 n_newly_done) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
  run->n_done += n_newly_done;
  double fraction = (double)run->n_done / run->scan->grid.count;
  double elapsed = tw_clock_now() - run->started;
  double total = elapsed > TRUST_CLOCK_AFTER_S && fraction > 0
                     ? elapsed / fraction
                     : tw_engine_get_estimate(run->engine);
  tw_monitor_report(run->monitor, fraction, total * (1 - fraction));
}

/* `shift` moves the frames off the grid by that many samples. */
static gboolean process_chunk(Run *run, Worker *worker, gint64 first, gint64 n_frames, gint64 shift,
                              GError **error) {
  const TwScan *scan = run->scan;
  TwChunk chunk = {
      .first_frame = first,
      .start = scan->grid.start + first * scan->grid.hop + shift,
      .n_frames = n_frames,
      .most_frames = run->chunk_frames,
      .hop = run->packed_hop,
      .is_extra = shift > 0,
      .is_on_cpu = run->is_on_cpu,
      .engine = run->engine,
      .run = &run->engine_run,
      .scratch = &worker->scratch,
      .lock = &run->lock,
  };
  if (!read_chunk(run, worker, &chunk, error))
    return FALSE;
  chunk.traces = worker->traces;
  if (!scan->on_chunk(&chunk, scan->data, error))
    return FALSE;
  report_progress(run, chunk.is_extra ? 0 : n_frames);
  return TRUE;
}

static void process_task(size_t task, unsigned worker, gpointer data) {
  Run *run = data;
  gint64 first = task * run->task_frames;
  gint64 end = MIN(first + run->task_frames, run->scan->grid.count);
  GError *error = NULL;
  for (; first < end && !error && !run->error; first += run->chunk_frames)
    process_chunk(run, &run->workers[worker], first, MIN(run->chunk_frames, end - first), 0,
                  &error);
  gint64 n_left_over = (run->origin->span.count - run->origin->window_length) % run->scan->grid.hop;
  if (run->scan->reaches_end && n_left_over && first >= run->scan->grid.count && !error)
    process_chunk(run, &run->workers[worker], end - 1, 1, n_left_over, &error);
  tw_parallel_keep_error(&run->error, error);
}

TwEngineJob tw_scan_describe_job(const TwScan *scan, const TwOrigin *origin) {
  const TwSettings *settings = &origin->settings;
  return (TwEngineJob){
      .backend = settings->backend,
      .spec = {.size = settings->size,
               .algorithm = settings->algorithm,
               .input = scan->input,
               .reduction = scan->reduction,
               .window = tw_origin_get_window(origin),
               .window_length = origin->window_length},
      .n_frames = scan->grid.count * origin->n_traces,
      .hop = MIN((size_t)scan->grid.hop, settings->size),
      .threads = settings->threads,
  };
}

gboolean tw_scan_run(const TwScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                     GError **error) {
  TwEngineJob job = tw_scan_describe_job(scan, origin);
  g_autoptr(TwEngine) engine = tw_engine_new(&job, monitor->cancellable, error);
  if (!engine)
    return FALSE;

  Run run = {.scan = scan,
             .origin = origin,
             .monitor = monitor,
             .engine = engine,
             .started = tw_clock_now()};
  divide_work(&run);
  run.workers = g_new0(Worker, run.n_workers);
  g_mutex_init(&run.lock);
  report_progress(&run, 0);
  tw_parallel_for(run.n_workers, tw_divide_up(scan->grid.count, run.task_frames), process_task,
                  &run);

  for (Worker *worker = run.workers; worker < run.workers + run.n_workers; worker++) {
    g_clear_pointer(&worker->traces, tw_traces_free);
    g_clear_pointer(&worker->scratch, scan->free_scratch);
  }
  g_free(run.workers);
  g_mutex_clear(&run.lock);

  tw_origin_reset_warnings(origin, scan->source);
  if (tw_engine_get_warning(engine))
    tw_origin_add_warning(origin, "%s", tw_engine_get_warning(engine));
  origin->device = tw_engine_get_device(engine);
  if (run.error)
    g_propagate_error(error, run.error);
  return !run.error;
}
