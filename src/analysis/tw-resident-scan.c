#include "analysis/tw-resident-scan.h"

#include "analysis/tw-residence.h"
#include "base/tw-clock.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "compute/tw-engine-resident.h"
#include "compute/tw-forecast.h"

#include <stdatomic.h>

enum {
  CHUNK_VALUES = 1 << 22, /* of rows, over all traces */
  MOST_CALLS_AT_ONCE = 4,
};
#define CHUNK_SECONDS 0.1
#define QUICK_SECONDS 0.025

/* A chunk is a call for each trace, and after the last frame perhaps one more, for the frame that
 * `reaches_end` adds. */
typedef struct {
  const TwPowerScan *scan;
  const TwOrigin *origin;
  const TwKeptAudio *audio;
  const TwPlan *plan;
  GCancellable *cancellable;
  size_t row_length, most_groups;
  size_t call_length; /* of the rows of a call, with any total */
  float *rows;        /* for each trace those of a call, and then the added frame's */
  size_t *group_ends;

  gint64 first_frame, first_group; /* of the chunk in hand */
  TwFrames frames;
  size_t n_calls;
  atomic_bool has_failed;
} Run;

/* Rows that are hardly reduced would take longer to come back than the samples to go. */
static gboolean may_be_resident(const TwPowerScan *scan, const TwOrigin *origin) {
  return !origin->settings.is_streamed && !scan->filter.apply &&
         (scan->cells || scan->n_groups == 1) && origin->window_length == origin->settings.size &&
         (size_t)scan->grid.hop <= origin->settings.size;
}

static TwEngineJob describe_job(const TwPowerScan *scan, const TwOrigin *origin, gint64 n_frames) {
  TwScan frames = {.grid = {.hop = scan->grid.hop, .count = n_frames},
                   .input = TW_INPUT_REAL_FRAMES,
                   .reduction = scan->reduction};
  return tw_scan_describe_job(&frames, origin);
}

static gint64 get_start(const TwPowerScan *scan, gint64 frame) {
  return scan->grid.start + frame * scan->grid.hop;
}

/* The frames that lie wholly in the kept span. The last counts only with any added to it. */
static TwSpan find_kept_frames(const TwPowerScan *scan, const TwOrigin *origin, TwSpan kept) {
  TwFrameGrid grid = scan->grid;
  gint64 kept_end = kept.start + kept.count;
  gint64 latest = kept_end - (gint64)origin->window_length - grid.start;
  gint64 first = tw_divide_up(MAX(kept.start - grid.start, 0), grid.hop);
  gboolean has_end = !scan->reaches_end || origin->span.start + origin->span.count <= kept_end;
  gint64 end = latest < 0 ? 0 : MIN(latest / grid.hop + 1, grid.count - !has_end);
  return first < end ? (TwSpan){first, end - first} : (TwSpan){0};
}

static float *get_rows(const Run *run, size_t call) {
  size_t n_traces = run->origin->n_traces;
  return run->rows + call % n_traces * (run->call_length + run->row_length) +
         call / n_traces * run->call_length;
}

static void make_call(size_t call, unsigned worker, gpointer data) {
  Run *run = data;
  const TwOrigin *origin = run->origin;
  gboolean is_added = call >= (size_t)origin->n_traces;
  gint64 start = is_added ? origin->span.start + origin->span.count - (gint64)origin->window_length
                          : get_start(run->scan, run->first_frame);
  int channel = tw_settings_get_trace_channel(&origin->settings, call % origin->n_traces);
  TwResidentSignal signal = tw_kept_audio_get_signal(run->audio, channel, start);
  TwFrames frames = is_added ? (TwFrames){.hop = 1, .n_frames = 1} : run->frames;
  TwRun how = {.cancellable = run->cancellable, .threads = origin->settings.threads};
  TwCells cells = run->scan->cells ? *run->scan->cells : (TwCells){0};
  cells.adds_total = run->scan->on_total && !is_added;
  if (!tw_plan_power_resident(run->plan, &signal, &frames, run->scan->cells ? &cells : NULL,
                              get_rows(run, call), &how, NULL))
    run->has_failed = TRUE;
}

static gboolean compute_chunk(Run *run, gint64 first_frame, gint64 n_frames) {
  const TwPowerScan *scan = run->scan;
  const TwOrigin *origin = run->origin;
  run->first_frame = first_frame;
  run->frames = (TwFrames){.hop = scan->grid.hop, .n_frames = n_frames};
  run->first_group = tw_power_scan_group(scan, first_frame, &run->frames, run->group_ends);
  gboolean adds_frame = scan->reaches_end && first_frame + n_frames == scan->grid.count &&
                        (origin->span.count - origin->window_length) % scan->grid.hop;
  run->n_calls = (size_t)origin->n_traces * (1 + adds_frame);

  double start = tw_clock_now();
  tw_parallel_for(tw_parallel_workers(origin->settings.threads, MOST_CALLS_AT_ONCE), run->n_calls,
                  make_call, run);
  TwEngineJob job = describe_job(scan, origin, n_frames);
  job.is_resident = TRUE;
  if (!run->has_failed)
    tw_forecast_learn(run->plan->device, &job, tw_clock_now() - start);
  return !run->has_failed;
}

static void deliver_chunk(const Run *run) {
  const TwPowerScan *scan = run->scan;
  size_t n_traces = run->origin->n_traces;
  for (size_t call = 0; call < run->n_calls; call++) {
    gboolean is_added = call >= n_traces;
    for (size_t i = 0; i < (is_added ? 1 : run->frames.n_groups); i++) {
      const float *values = get_rows(run, call) + i * run->row_length;
      TwRow row = {.trace = (int)(call % n_traces),
                   .group = is_added ? scan->n_groups - 1 : run->first_group + (gint64)i,
                   .powers = scan->cells ? NULL : values,
                   .gain = 1,
                   .levels = scan->cells ? values : NULL};
      scan->on_row(&row, scan->data);
    }
    if (scan->on_total && !is_added)
      scan->on_total(
          &(TwRow){.trace = (int)call,
                   .powers = get_rows(run, call) + run->frames.n_groups * run->row_length,
                   .gain = 1},
          scan->total_data);
  }
}

/* Without `energies`, this still finds out whether the file has changed. */
static gboolean add_energies(const Run *run, TwSpan done, GError **error) {
  const TwPowerScan *scan = run->scan;
  const TwOrigin *origin = run->origin;
  if (!scan->energies) {
    g_autoptr(TwTraces) traces = tw_traces_new(scan->source, origin->settings.channel, 0, error);
    return traces != NULL;
  }
  gint64 length = origin->window_length;
  gint64 start = done.start > 0 ? get_start(scan, done.start - 1) + length : scan->grid.start;
  gint64 end = get_start(scan, done.start + done.count - 1) + length;
  return tw_kept_audio_add_energies(run->audio, scan->source, &origin->settings,
                                    (TwSpan){start, end - start}, scan->energies, run->cancellable,
                                    error);
}

static gint64 choose_chunk_frames(const Run *run, gint64 n_frames) {
  const TwPowerScan *scan = run->scan;
  TwEngineJob job = describe_job(scan, run->origin, n_frames);
  job.is_resident = TRUE;
  double by_time = n_frames * CHUNK_SECONDS / tw_forecast_seconds(run->plan->device, &job);
  gint64 n_rows = MAX(CHUNK_VALUES / run->row_length / run->origin->n_traces, 1);
  gint64 by_rows = n_rows * (scan->grid.count / scan->n_groups);
  return MIN(by_rows, (gint64)CLAMP(by_time, 1, n_frames));
}

static gboolean run_chunks(Run *run, TwSpan frames, const TwMonitor *monitor, TwSpan *done,
                           GError **error) {
  const TwPowerScan *scan = run->scan;
  gint64 chunk_frames = choose_chunk_frames(run, frames.count);
  run->most_groups = tw_power_scan_count_groups(scan, chunk_frames);
  run->call_length = run->most_groups * run->row_length +
                     (scan->on_total ? tw_bin_count(run->origin->settings.size) : 0);
  size_t n_values = run->origin->n_traces * (run->call_length + run->row_length);
  g_autofree size_t *group_ends = run->group_ends = g_new(size_t, run->most_groups);
  g_autofree float *rows = run->rows = tw_new(float, n_values, error);
  if (!rows)
    return FALSE;
  for (*done = (TwSpan){frames.start, 0}; done->count < frames.count;) {
    gint64 count = MIN(chunk_frames, frames.count - done->count);
    if (!compute_chunk(run, done->start + done->count, count))
      break;
    deliver_chunk(run);
    done->count += count;
    tw_monitor_report(monitor, (double)done->count / scan->grid.count, -1);
  }
  if (g_cancellable_set_error_if_cancelled(run->cancellable, error))
    return FALSE;
  /* The frames that are left meet the failure again if it lasts, and then tell of it. */
  if (run->has_failed)
    tw_residence_abandon(run->audio);
  return done->count == 0 || add_energies(run, *done, error);
}

static TwKeptAudio *find_audio(const TwPowerScan *scan, const TwOrigin *origin, TwSpan *frames) {
  TwKeptAudio *audio = may_be_resident(scan, origin)
                           ? tw_residence_find_audio(scan->source, origin->settings.backend)
                           : NULL;
  *frames = audio ? find_kept_frames(scan, origin, audio->span) : (TwSpan){0};
  return audio;
}

gboolean tw_resident_scan_run(const TwPowerScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                              TwSpan *done, GError **error) {
  *done = (TwSpan){0};
  TwSpan frames;
  g_autoptr(TwKeptAudio) audio = find_audio(scan, origin, &frames);
  if (frames.count == 0)
    return TRUE;
  TwEngineJob job = describe_job(scan, origin, frames.count);
  g_autoptr(TwPlan) plan =
      tw_engine_plan_resident(&job, audio->resident->device, monitor->cancellable);
  if (!plan)
    return TRUE;
  Run run = {.scan = scan,
             .origin = origin,
             .audio = audio,
             .plan = plan,
             .cancellable = monitor->cancellable,
             .row_length = scan->cells ? scan->cells->n_cells : tw_bin_count(job.spec.size)};
  if (!run_chunks(&run, frames, monitor, done, error))
    return FALSE;
  tw_origin_reset_warnings(origin, scan->source);
  origin->device = plan->device;
  return TRUE;
}

gboolean tw_resident_scan_is_quick(const TwPowerScan *scan, const TwOrigin *origin) {
  TwSpan frames;
  g_autoptr(TwKeptAudio) audio = find_audio(scan, origin, &frames);
  TwEngineJob job = describe_job(scan, origin, frames.count);
  return frames.count == scan->grid.count &&
         tw_engine_estimate_resident(&job, audio->resident->device) < QUICK_SECONDS;
}

void tw_resident_scan_invite(const TwPowerScan *scan, const TwOrigin *origin) {
  TwEngineJob job = describe_job(scan, origin, scan->grid.count);
  if (may_be_resident(scan, origin))
    tw_residence_note_scan(scan->source, &job, origin->span, scan->cells != NULL);
}
