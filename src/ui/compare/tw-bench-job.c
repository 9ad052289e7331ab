#include "ui/compare/tw-bench-job.h"

#include "base/tw-clock.h"

/* Each step redraws a little of the window, which competes with the timing for a core. */
#define SECONDS_BETWEEN_STEPS 0.1

typedef struct {
  TwJob *job;
  double last_step;
} Courier;

void tw_bench_news_free(gpointer data) {
  TwBenchNews *news = data;
  g_clear_pointer(&news->begun, tw_bench_report_unref);
  g_clear_pointer(&news->measured, tw_bench_result_unref);
  g_free(news->step);
  g_free(news);
}

static void post(const Courier *courier, TwBenchNews news) {
  tw_job_post(courier->job, g_memdup2(&news, sizeof news));
}

static void on_begun(const TwBenchReport *report, gpointer courier) {
  post(courier, (TwBenchNews){.begun = tw_bench_report_copy_heading(report)});
}

static void on_progress(double fraction, const char *step, gpointer data) {
  Courier *courier = data;
  if (tw_clock_now() - courier->last_step >= SECONDS_BETWEEN_STEPS) {
    courier->last_step = tw_clock_now();
    post(courier, (TwBenchNews){.step = g_strdup(step), .fraction = fraction});
  }
}

static void on_measured(TwBenchResult *result, gpointer courier) {
  post(courier, (TwBenchNews){.measured = tw_bench_result_ref(result)});
}

gpointer tw_bench_job_run(TwJob *job, gpointer request, GError **error) {
  TwBenchListener listener = {on_begun, on_progress, on_measured, &(Courier){.job = job}};
  g_autoptr(TwBenchReport) report =
      tw_bench_run(request, &listener, tw_job_get_cancellable(job), error);
  return report ? g_new0(TwBenchNews, 1) : NULL;
}
