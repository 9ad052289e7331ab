#include "ui/compare/tw-bench-job.h"

#include "base/tw-clock.h"

/* Each step redraws a little of the window, which competes with the timing for a core. */
#define SECONDS_BETWEEN_STEPS 0.1

typedef struct {
  TwJob *job;
  double last_step;
} Reporter;

void tw_bench_update_free(gpointer data) {
  TwBenchUpdate *update = data;
  g_clear_pointer(&update->begun, tw_bench_report_unref);
  g_clear_pointer(&update->measured, tw_bench_result_unref);
  g_free(update->step);
  g_free(update);
}

static void post(const Reporter *reporter, TwBenchUpdate update) {
  tw_job_post(reporter->job, g_memdup2(&update, sizeof update));
}

static void on_begun(const TwBenchReport *report, gpointer reporter) {
  post(reporter, (TwBenchUpdate){.begun = tw_bench_report_copy_heading(report)});
}

static void on_progress(double fraction, const char *step, gpointer data) {
  Reporter *reporter = data;
  if (tw_clock_now() - reporter->last_step >= SECONDS_BETWEEN_STEPS) {
    reporter->last_step = tw_clock_now();
    post(reporter, (TwBenchUpdate){.step = g_strdup(step), .fraction = fraction});
  }
}

static void on_measured(TwBenchResult *result, gpointer reporter) {
  post(reporter, (TwBenchUpdate){.measured = tw_bench_result_ref(result)});
}

gpointer tw_bench_job_run(TwJob *job, gpointer request, GError **error) {
  TwBenchListener listener = {on_begun, on_progress, on_measured, &(Reporter){.job = job}};
  g_autoptr(TwBenchReport) report =
      tw_bench_run(request, &listener, tw_job_get_cancellable(job), error);
  return report ? g_new0(TwBenchUpdate, 1) : NULL;
}
