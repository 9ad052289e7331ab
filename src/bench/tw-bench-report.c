#include "bench/tw-bench-report.h"

#include "base/tw-parallel.h"
#include "config.h"

#include <glib/gi18n.h>
#include <sys/utsname.h>
#include <unistd.h>

const TwName tw_sweep_names[TW_N_SWEEPS + 1] = {
    {"none", N_("Bars")},
    {"size", N_("Sweep N")},
    {"batch", N_("Sweep Batch")},
};

TwBenchReport *tw_bench_report_new(void) {
  TwBenchReport *report = g_atomic_rc_box_new0(TwBenchReport);
  report->results = g_ptr_array_new_with_free_func((GDestroyNotify)tw_bench_result_unref);
  return report;
}

TwBenchReport *tw_bench_report_ref(TwBenchReport *report) {
  return g_atomic_rc_box_acquire(report);
}

static void report_clear(gpointer data) {
  TwBenchReport *report = data;
  g_free(report->machine.processor);
  g_free(report->machine.system);
  g_free(report->program);
  g_free(report->date);
  g_free(report->audio);
  g_strfreev(report->warnings);
  g_ptr_array_unref(report->results);
}

void tw_bench_report_unref(TwBenchReport *report) {
  g_atomic_rc_box_release_full(report, report_clear);
}

TwBenchReport *tw_bench_report_copy_heading(const TwBenchReport *report) {
  TwBenchReport *copy = tw_bench_report_new();
  GPtrArray *no_results = copy->results;
  *copy = *report;
  copy->machine.processor = g_strdup(report->machine.processor);
  copy->machine.system = g_strdup(report->machine.system);
  copy->program = g_strdup(report->program);
  copy->date = g_strdup(report->date);
  copy->audio = g_strdup(report->audio);
  copy->warnings = g_strdupv(report->warnings);
  copy->results = no_results;
  return copy;
}

static gboolean matches(const TwBenchCase *work, const TwBenchCase *pattern) {
  return work->workload == pattern->workload && (!pattern->size || work->size == pattern->size) &&
         (!pattern->batch || work->batch == pattern->batch);
}

TwBenchReport *tw_bench_report_select(const TwBenchReport *report, TwSweep sweep,
                                      const TwBenchCase *pattern) {
  if (sweep != TW_SWEEP_NONE && sweep != report->sweep)
    return NULL;
  for (guint i = report->results->len; sweep == TW_SWEEP_NONE && i-- > 0;)
    if (matches(&tw_bench_report_at(report, i)->work, pattern)) {
      pattern = &tw_bench_report_at(report, i)->work;
      break;
    }
  g_autoptr(TwBenchReport) part = tw_bench_report_copy_heading(report);
  part->sweep = sweep;
  for (guint i = 0; i < report->results->len; i++) {
    TwBenchResult *result = tw_bench_report_at(report, i);
    if (matches(&result->work, pattern))
      g_ptr_array_add(part->results, tw_bench_result_ref(result));
  }
  return part->results->len ? g_steal_pointer(&part) : NULL;
}

TwBenchCase tw_bench_report_get_pattern(const TwBenchReport *report) {
  TwBenchCase pattern = tw_bench_report_at(report, 0)->work;
  for (guint i = 1; i < report->results->len; i++) {
    const TwBenchCase *work = &tw_bench_report_at(report, i)->work;
    pattern.size = work->size == pattern.size ? work->size : 0;
    pattern.batch = work->batch == pattern.batch ? work->batch : 0;
  }
  return pattern;
}

gboolean tw_bench_report_has_awkward_sizes(const TwBenchReport *report) {
  for (guint i = 0; i < report->results->len && report->sweep == TW_SWEEP_SIZE; i++)
    if (!tw_is_power_of_two(tw_bench_report_at(report, i)->work.size))
      return TRUE;
  return FALSE;
}

/* Reports are made to be shared, so they hold no host or user name. */
static TwMachine describe_machine(void) {
  struct utsname kernel = {0};
  uname(&kernel);
  g_autofree char *distribution = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
  TwDevice *cpu = tw_device_find("cpu", NULL);
  return (TwMachine){
      .processor = g_strdup(cpu ? cpu->name : kernel.machine),
      .system =
          g_strdup_printf("%s, %s", distribution ? distribution : kernel.sysname, kernel.machine),
      .cores = tw_parallel_workers(0, TW_MAX_THREADS),
      .memory = (guint64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE),
  };
}

void tw_bench_report_stamp(TwBenchReport *report) {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  report->machine = describe_machine();
  report->program = g_strdup("Twiddle " TW_VERSION);
  report->date = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
}

const char *tw_bench_report_get_machine_name(const TwBenchReport *report) {
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    if (result->contender.device->kind == TW_DEVICE_GPU && !result->contender.device->is_peer)
      return result->contender.device->name;
  }
  return report->machine.processor;
}

size_t tw_bench_report_position(const TwBenchReport *report, const TwBenchCase *work) {
  return report->sweep == TW_SWEEP_BATCH ? work->batch : work->size;
}

char *tw_bench_report_describe_position(const TwBenchReport *report, const TwBenchCase *work) {
  /* Translators: a number of transforms, to follow “from” or “at”. */
  return g_strdup_printf(report->sweep == TW_SWEEP_BATCH ? _("batch = %zu") : "N = %zu",
                         tw_bench_report_position(report, work));
}

char *tw_bench_report_qualify(const TwBenchReport *report, const char *name) {
  /* Translators: a backend or library, in the legend of a plot. */
  return report->is_recorded ? g_strdup_printf(_("%s, recorded"), name) : g_strdup(name);
}

const TwBenchResult *tw_bench_report_find_fastest(const TwBenchReport *report,
                                                  const TwBenchCase *work, const char *device_id,
                                                  gboolean with_transfers) {
  const TwBenchResult *fastest = NULL;
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    if (tw_bench_case_equal(&result->work, work) && tw_bench_result_is_ranked(result) &&
        g_str_equal(result->contender.device->id, device_id) &&
        (!fastest || tw_bench_result_time(result, with_transfers) <
                         tw_bench_result_time(fastest, with_transfers)))
      fastest = result;
  }
  return fastest;
}
