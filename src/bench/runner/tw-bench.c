#include "bench/runner/tw-bench.h"

#include "audio/tw-reader.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "bench/runner/tw-bench-timer.h"
#include "bench/runner/tw-device-limits.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_RANDOM_POINTS ((size_t)1 << 20)
#define DEFAULT_AUDIO_POINTS ((size_t)1 << 24)
#define TURN_POLL_US 5000

typedef struct {
  const TwBenchRequest *request;
  const TwBenchListener *listener;
  GCancellable *cancellable;
  TwBenchReport *report;
  GPtrArray *timers;
  GHashTable *limits; /* TwDeviceLimits, by tw_device_limits_key() */
  float *audio;
  size_t points;
  guint n_cases, n_cases_done;
} Race;

/* The stages of one case. Each counts as an equal part of its progress. */
typedef enum {
  STAGE_PLAN,
  STAGE_CHECK,
  STAGE_TIME,
  N_STAGES,
} Stage;

static TwBenchTaskSpec describe_redraw(const TwBenchRequest *request, TwBenchTaskSpec spec) {
  const TwSourceInfo *info = tw_source_get_info(request->source);
  size_t size = spec.work.size;
  spec.work.workload = TW_WORKLOAD_REDRAW;
  spec.work.batch = ((MAX((size_t)info->frames, size) - size) / spec.hop + 1) * info->channels;
  spec.source = request->source;
  spec.settings = tw_default_settings;
  spec.settings.size = size;
  spec.settings.overlap = request->overlap;
  spec.settings.average = request->average;
  spec.settings.threads = request->threads;
  return spec;
}

static TwBenchTaskSpec describe_case(const Race *race, guint index) {
  const TwBenchRequest *request = race->request;
  size_t size = g_array_index(request->sizes, size_t, index % request->sizes->len);
  TwBenchTaskSpec spec = tw_bench_describe_task(request, size, 1);
  if (request->workload == TW_WORKLOAD_TRANSFORM)
    return spec;
  if (request->workload == TW_WORKLOAD_REDRAW)
    return describe_redraw(request, spec);
  spec.work.batch = request->batches->len
                        ? g_array_index(request->batches, size_t, index % request->batches->len)
                        : (MAX(race->points, size) - size) / spec.hop + 1;
  spec.audio = race->audio;
  spec.audio_length = race->points;
  return spec;
}

static gboolean check_cases(const Race *race, GError **error) {
  if (race->request->sizes->len > 1 && race->request->batches->len > 1)
    return tw_fail(error, TW_ERROR_USAGE, _("Give several sizes or several batches, not both."));
  if (race->request->workload == TW_WORKLOAD_REDRAW)
    return race->request->source ||
           tw_fail(error, TW_ERROR_USAGE, _("A redraw is timed on a recording. Choose a file."));
  for (guint i = 0; i < race->n_cases; i++) {
    TwBenchTaskSpec spec = describe_case(race, i);
    if ((double)(spec.work.batch - 1) * spec.hop + spec.work.size > TW_BENCH_MAX_POINTS)
      return tw_fail(error, TW_ERROR_USAGE,
                     _("A batch of %zu at N = %zu is more than the limit of %zu points. Choose a "
                       "smaller batch or N."),
                     spec.work.batch, spec.work.size, TW_BENCH_MAX_POINTS);
  }
  return TRUE;
}

static gboolean check_kernels(const TwBenchRequest *request, GError **error) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < request->kernels->len; i++) {
    TwKernelFile *file = request->kernels->pdata[i];
    if (!tw_bench_request_check_kernel(request, file, error))
      return FALSE;
    if (!g_hash_table_add(names, file->name))
      return tw_fail(error, TW_ERROR_USAGE, _("Two kernels are named “%s”. Rename one."),
                     file->name);
  }
  return TRUE;
}

/* The squares of very large or small samples do not fit a float. A power of two changes no digit.
 */
static void normalise(float *samples, size_t count) {
  float peak = 0;
  int exponent = 0;
  for (size_t i = 0; i < count; i++)
    peak = fabsf(samples[i]) > peak && isfinite(samples[i]) ? fabsf(samples[i]) : peak;
  frexpf(peak, &exponent);
  double factor = ldexp(1, -exponent);
  for (size_t i = 0; i < count; i++)
    samples[i] = (float)(samples[i] * factor);
}

static gboolean read_audio(Race *race, GError **error) {
  const TwBenchRequest *request = race->request;
  const TwSourceInfo *info = tw_source_get_info(request->source);
  race->points =
      MIN(request->points ? request->points : DEFAULT_AUDIO_POINTS, (size_t)info->frames);
  g_autoptr(TwReader) reader = tw_reader_new(request->source, error);
  if (!reader || !(race->audio = tw_new(float, race->points, error)))
    return FALSE;
  g_autofree float **channels = g_new0(float *, info->channels);
  channels[0] = race->audio;
  if (!tw_reader_read(reader, 0, race->points, channels, race->cancellable, error))
    return FALSE;
  normalise(race->audio, race->points);
  return TRUE;
}

static void add_timers(Race *race) {
  g_autoptr(GArray) contenders = tw_bench_request_list_contenders(race->request);
  for (guint i = 0; i < contenders->len; i++)
    g_ptr_array_add(race->timers, tw_bench_timer_new(&g_array_index(contenders, TwContender, i),
                                                     race->request, race->cancellable));
}

/* Reading finds damage, so there may be more to say at the end than at the start. */
static void note_audio(const TwBenchRequest *request, TwBenchReport *report) {
  TwSource *source = tw_workload_has_frames(request->workload) ? request->source : NULL;
  g_free(report->audio);
  g_strfreev(report->warnings);
  report->audio = g_strdup(source ? tw_source_get_info(source)->name : "");
  report->warnings = source ? tw_source_dup_warnings(source) : g_new0(char *, 1);
}

static TwBenchReport *begin_report(const Race *race) {
  const TwBenchRequest *request = race->request;
  TwBenchReport *report = tw_bench_report_new();
  tw_bench_report_stamp(report);
  report->workload = request->workload;
  if (race->n_cases > 1)
    report->sweep = request->sizes->len > 1 ? TW_SWEEP_SIZE : TW_SWEEP_BATCH;
  report->threads = tw_parallel_workers(request->threads, TW_MAX_THREADS);
  report->overlap = request->overlap;
  report->average = request->average;
  note_audio(request, report);
  return report;
}

/* Reports progress, and frees `step`. `part` is how much of the stage is done. */
static void announce(const Race *race, Stage stage, double part, char *step) {
  double fraction = (race->n_cases_done + (stage + part) / N_STAGES) / race->n_cases;
  if (race->listener->progress)
    race->listener->progress(fraction, step, race->listener->data);
  g_free(step);
}

static gboolean plan_timers(Race *race, const TwBenchTaskSpec *spec) {
  gboolean any_runs = FALSE;
  for (guint i = 0; i < race->timers->len; i++) {
    TwBenchTimer *timer = race->timers->pdata[i];
    g_autofree char *who = tw_contender_describe(tw_bench_timer_get_contender(timer));
    announce(race, STAGE_PLAN, (double)i / race->timers->len,
             g_strdup_printf(_("Planning %s for N = %zu…"), who, spec->work.size));
    tw_bench_timer_prepare(timer, spec);
    any_runs |= tw_bench_timer_wants_run(timer);
  }
  return any_runs;
}

static void warm_up_timers(Race *race, TwBenchTask *task) {
  for (guint i = 0; i < race->timers->len; i++) {
    TwBenchTimer *timer = race->timers->pdata[i];
    if (!tw_bench_timer_wants_run(timer))
      continue;
    g_autofree char *who = tw_contender_describe(tw_bench_timer_get_contender(timer));
    announce(race, STAGE_CHECK, (double)i / race->timers->len,
             g_strdup_printf(_("Checking %s…"), who));
    tw_bench_timer_warm_up(timer, task);
  }
}

/* Contenders take turns, so that a slow spell of the machine falls on all of them alike. */
static void time_timers(Race *race, TwBenchTask *task, size_t size) {
  for (guint round = 0; round < race->request->repeats; round++) {
    announce(race, STAGE_TIME, (double)round / race->request->repeats,
             g_strdup_printf(_("Timing N = %zu…"), size));
    for (guint i = 0; i < race->timers->len; i++)
      if (tw_bench_timer_wants_run(race->timers->pdata[i]))
        tw_bench_timer_run(race->timers->pdata[i], task);
  }
}

static void measure_case(Race *race, const TwBenchTaskSpec *spec) {
  if (!plan_timers(race, spec))
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(TwBenchTask) task = tw_bench_task_new(spec, race->cancellable, &error);
  if (task) {
    warm_up_timers(race, task);
    time_timers(race, task, spec->work.size);
    return;
  }
  for (guint i = 0; i < race->timers->len; i++)
    tw_bench_timer_skip(race->timers->pdata[i], error->message);
}

static void add_limits(Race *race, TwBenchResult *result) {
  if (!race->request->measures_limits || !tw_bench_result_is_ranked(result))
    return;
  const TwBenchDevice *device = result->contender.device;
  gconstpointer key = tw_device_limits_key(device);
  if (!g_hash_table_contains(race->limits, key)) {
    announce(race, STAGE_TIME, 1, g_strdup_printf(_("Measuring the limits of %s…"), device->label));
    TwDeviceLimits limits =
        tw_device_limits_measure(device, race->request->threads, race->cancellable);
    g_hash_table_insert(race->limits, (gpointer)key, g_memdup2(&limits, sizeof limits));
  }
  result->limits = *(const TwDeviceLimits *)g_hash_table_lookup(race->limits, key);
}

static gboolean run_race(Race *race, GError **error) {
  const TwBenchListener *listener = race->listener;
  gboolean uses_audio = race->request->source && race->request->workload == TW_WORKLOAD_SPECTRUM;
  if ((uses_audio && !read_audio(race, error)) || !check_cases(race, error) ||
      !check_kernels(race->request, error))
    return FALSE;
  add_timers(race);
  race->report = begin_report(race);
  if (listener->begun)
    listener->begun(race->report, listener->data);

  for (; race->n_cases_done < race->n_cases; race->n_cases_done++) {
    TwBenchTaskSpec spec = describe_case(race, race->n_cases_done);
    measure_case(race, &spec);
    if (g_cancellable_set_error_if_cancelled(race->cancellable, error))
      return FALSE;
    for (guint i = 0; i < race->timers->len; i++) {
      TwBenchResult *result = tw_bench_timer_finish(race->timers->pdata[i]);
      add_limits(race, result);
      g_ptr_array_add(race->report->results, result);
      if (listener->measured)
        listener->measured(result, listener->data);
    }
  }
  note_audio(race->request, race->report);
  return TRUE;
}

TwBenchReport *tw_bench_run(const TwBenchRequest *request, const TwBenchListener *listener,
                            GCancellable *cancellable, GError **error) {
  g_return_val_if_fail(request->sizes->len > 0 && request->repeats > 0 && request->budget > 0,
                       NULL);
  /* Polled, because a thread that blocks on a mutex cannot be cancelled. */
  static GMutex turn;
  while (!g_mutex_trylock(&turn)) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    g_usleep(TURN_POLL_US);
  }

  static const TwBenchListener nobody = {0};
  guint n_batches = tw_workload_has_batches(request->workload) ? request->batches->len : 0;
  Race race = {
      .request = request,
      .listener = listener ? listener : &nobody,
      .cancellable = cancellable,
      .timers = g_ptr_array_new_with_free_func((GDestroyNotify)tw_bench_timer_free),
      .limits = g_hash_table_new_full(NULL, NULL, NULL, g_free),
      .points = request->points ? request->points : DEFAULT_RANDOM_POINTS,
      .n_cases = MAX(request->sizes->len, n_batches),
  };
  if (!run_race(&race, error))
    g_clear_pointer(&race.report, tw_bench_report_unref);
  g_ptr_array_unref(race.timers);
  g_hash_table_unref(race.limits);
  g_free(race.audio);
  g_mutex_unlock(&turn);
  return race.report;
}
