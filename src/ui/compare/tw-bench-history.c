#include "ui/compare/tw-bench-history.h"

#include "base/tw-clock.h"
#include "document/tw-job.h"

#define MOST_REPORTS 32
/* Each step redraws a little of the window, which competes with the timing for a core. */
#define SECONDS_BETWEEN_STEPS 0.1

struct TwBenchHistory {
  const TwBenchHistoryListener *listener;
  gpointer owner;
  TwJobSlot *slot;
  GPtrArray *reports;
  guint change_idle;
  char *step; /* the newest, which waits for step_timeout */
  double fraction;
  guint step_timeout;
};

/* One of these is set, and in the job's last update none. */
typedef struct {
  TwBenchReport *begun; /* with no results, for the main thread to fill */
  TwBenchResult *measured;
  char *step;
  double fraction; /* with the step */
} Update;

typedef struct {
  TwJob *job;
  double last_step;
  guint last_hash; /* of its words */
} Reporter;

static void update_free(gpointer data) {
  Update *update = data;
  g_clear_pointer(&update->begun, tw_bench_report_unref);
  g_clear_pointer(&update->measured, tw_bench_result_unref);
  g_free(update->step);
  g_free(update);
}

static void post(const Reporter *reporter, Update update) {
  tw_job_post(reporter->job, g_memdup2(&update, sizeof update));
}

static void on_begun(const TwBenchReport *report, gpointer reporter) {
  post(reporter, (Update){.begun = tw_bench_report_copy_heading(report)});
}

static void on_progress(double fraction, const char *step, gpointer data) {
  Reporter *reporter = data;
  /* New words always go, since theirs may be the step that lasts. */
  if (g_str_hash(step) != reporter->last_hash ||
      tw_clock_now() - reporter->last_step >= SECONDS_BETWEEN_STEPS) {
    reporter->last_hash = g_str_hash(step);
    reporter->last_step = tw_clock_now();
    post(reporter, (Update){.step = g_strdup(step), .fraction = fraction});
  }
}

static void on_measured(TwBenchResult *result, gpointer reporter) {
  post(reporter, (Update){.measured = tw_bench_result_ref(result)});
}

static gpointer measure(TwJob *job, gpointer request, GError **error) {
  TwBenchListener listener = {on_begun, on_progress, on_measured, &(Reporter){.job = job}};
  g_autoptr(TwBenchReport) report =
      tw_bench_run(request, &listener, tw_job_get_cancellable(job), error);
  return report ? g_new0(Update, 1) : NULL;
}

static void tell_of_change(gpointer data) {
  TwBenchHistory *self = data;
  self->change_idle = 0;
  self->listener->changed(self->owner);
}

static void tell_of_step(gpointer data) {
  TwBenchHistory *self = data;
  self->step_timeout = 0;
  self->listener->progress(self->owner, self->fraction, self->step);
}

static void on_update(gpointer owner, gpointer data, gboolean is_final) {
  TwBenchHistory *self = owner;
  Update *update = data;
  if (update->begun) {
    g_ptr_array_insert(self->reports, 0, g_steal_pointer(&update->begun));
    g_ptr_array_set_size(self->reports, MIN(self->reports->len, MOST_REPORTS));
  } else if (update->step) {
    g_free(self->step);
    self->step = g_steal_pointer(&update->step);
    self->fraction = update->fraction;
    if (!self->step_timeout)
      self->step_timeout = g_timeout_add_once(1000 * SECONDS_BETWEEN_STEPS, tell_of_step, self);
  } else if (update->measured) {
    TwBenchReport *report = self->reports->pdata[0];
    g_ptr_array_add(report->results, g_steal_pointer(&update->measured));
    /* The results of one case come all at once. */
    if (!self->change_idle)
      self->change_idle = g_idle_add_once(tell_of_change, self);
  } else {
    self->listener->changed(self->owner);
  }
  update_free(update);
}

static void on_failed(gpointer owner, const GError *error) {
  const TwBenchHistory *self = owner;
  self->listener->failed(self->owner, error);
}

TwBenchHistory *tw_bench_history_new(const TwBenchHistoryListener *listener, gpointer owner) {
  static const TwJobClass benchmark = {
      .run = measure,
      .free_request = (GDestroyNotify)tw_bench_request_free,
      .free_result = update_free,
      .deliver = on_update,
      .fail = on_failed,
      .is_timing = TRUE,
  };
  TwBenchHistory *self = g_new0(TwBenchHistory, 1);
  self->listener = listener;
  self->owner = owner;
  self->slot = tw_job_slot_new(&benchmark, self);
  self->reports = g_ptr_array_new_with_free_func((GDestroyNotify)tw_bench_report_unref);
  return self;
}

void tw_bench_history_free(TwBenchHistory *self) {
  tw_job_slot_free(self->slot);
  g_clear_handle_id(&self->change_idle, g_source_remove);
  g_clear_handle_id(&self->step_timeout, g_source_remove);
  g_free(self->step);
  g_ptr_array_unref(self->reports);
  g_free(self);
}

void tw_bench_history_run(TwBenchHistory *self, TwBenchRequest *request) {
  g_clear_handle_id(&self->step_timeout, g_source_remove);
  tw_job_slot_run(self->slot, request);
}

void tw_bench_history_cancel(TwBenchHistory *self) {
  tw_job_slot_cancel(self->slot);
}

gboolean tw_bench_history_is_running(const TwBenchHistory *self) {
  return tw_job_slot_is_busy(self->slot);
}

const GPtrArray *tw_bench_history_get_reports(const TwBenchHistory *self) {
  return self->reports;
}

void tw_bench_history_forget_kernels(TwBenchHistory *self) {
  tw_job_slot_cancel(self->slot);
  for (guint r = 0; r < self->reports->len; r++) {
    TwBenchReport *report = self->reports->pdata[r];
    for (guint i = report->results->len; i-- > 0;)
      if (tw_bench_report_at(report, i)->contender.method->is_kernel)
        g_ptr_array_remove_index(report->results, i);
  }
}
