#include "document/tw-analysis-jobs.h"

#include "analysis/tw-one-pass.h"
#include "base/tw-clock.h"

#define POST_INTERVAL_S 0.25 /* each repaint takes a core from the work */
#define DRAG_PAUSE_MS 30

/* Passes progress on to the job and, now and then, a copy of the growing result. */
typedef struct {
  TwJob *job;
  TwMonitor monitor;
  gconstpointer growing;
  gpointer (*copy)(gconstpointer growing);
  double next_post;
  TwSharedPass *pass;         /* that this job runs, or NULL */
  const TwWaveform *waveform; /* which that fills, or NULL */
} Watch;

static void post_copy(Watch *watch) {
  gpointer copy = watch->copy(watch->growing);
  if (copy)
    tw_job_post(watch->job, copy);
  if (watch->waveform && watch->waveform->n_filled > 0)
    tw_shared_pass_set_waveform(watch->pass, watch->waveform);
  watch->next_post = tw_clock_now() + POST_INTERVAL_S;
}

static void on_progress(double fraction, double seconds_left, gpointer data) {
  Watch *watch = data;
  tw_job_set_progress(watch->job, fraction, seconds_left);
  if (watch->pass && watch->growing)
    tw_shared_pass_set_progress(watch->pass, fraction, seconds_left);
  if (watch->growing && tw_clock_now() >= watch->next_post)
    post_copy(watch);
}

static const TwMonitor *start_watch(Watch *watch, TwJob *job) {
  watch->job = job;
  watch->monitor = (TwMonitor){tw_job_get_cancellable(job), on_progress, watch};
  watch->next_post = tw_clock_now() + POST_INTERVAL_S;
  return &watch->monitor;
}

/* In a drag the next change comes at once, and exact work begun now would only slow its draft. */
static void await_next_change(TwJob *job) {
  for (int ms = 0; ms < DRAG_PAUSE_MS && !g_cancellable_is_cancelled(tw_job_get_cancellable(job));
       ms++)
    g_usleep(1000);
}

TwAnalysisRequest *tw_analysis_request_copy(const TwAnalysisRequest *request) {
  TwAnalysisRequest *copy = g_memdup2(request, sizeof *request);
  tw_source_ref(copy->query.source);
  if (copy->query.reference)
    tw_spectrum_ref(copy->query.reference);
  if (copy->query.stimulus)
    tw_source_ref(copy->query.stimulus);
  if (copy->known)
    copy->known = tw_findings_copy(copy->known);
  if (copy->pass)
    tw_shared_pass_ref(copy->pass);
  return copy;
}

void tw_analysis_request_free(gpointer data) {
  TwAnalysisRequest *request = data;
  tw_source_unref(request->query.source);
  g_clear_pointer(&request->query.reference, tw_spectrum_unref);
  g_clear_pointer(&request->query.stimulus, tw_source_unref);
  g_clear_pointer(&request->known, tw_findings_free);
  if (request->shared.has_spectrum || request->shared.waveform_columns > 0)
    tw_shared_pass_end(request->pass); /* in case the job never ran */
  g_clear_pointer(&request->pass, tw_shared_pass_unref);
  g_free(request);
}

gpointer tw_run_findings_job(TwJob *job, gpointer data, GError **error) {
  const TwAnalysisRequest *request = data;
  Watch watch = {0};
  const TwMonitor *monitor = start_watch(&watch, job);
  g_autoptr(TwFindings) findings =
      request->known ? tw_findings_copy(request->known) : tw_findings_new();
  if (request->pass)
    findings->spectrum = tw_shared_pass_await_spectrum(request->pass, TRUE, monitor);
  TwQuery draft = request->query;
  draft.is_draft = TRUE;
  if (!tw_findings_complete(findings, &draft, request->wanted, monitor, error))
    return NULL;
  if (!findings->spectrum->origin.is_draft)
    return g_steal_pointer(&findings);

  tw_job_post(job, tw_findings_copy(findings));
  await_next_change(job);
  tw_findings_forget(findings, TW_RESULT_SPECTRUM);
  if (request->pass)
    findings->spectrum = tw_shared_pass_await_spectrum(request->pass, FALSE, monitor);
  return tw_findings_complete(findings, &request->query, request->wanted, monitor, error)
             ? g_steal_pointer(&findings)
             : NULL;
}

gpointer tw_run_measurement_job(TwJob *job, gpointer data, GError **error) {
  const TwAnalysisRequest *request = data;
  Watch watch = {0};
  g_autoptr(TwFindings) findings = tw_findings_new();
  await_next_change(job);
  return tw_findings_complete(findings, &request->query, request->wanted, start_watch(&watch, job),
                              error)
             ? g_steal_pointer(&findings)
             : NULL;
}

static gpointer copy_spectrogram(gconstpointer spectrogram) {
  return tw_spectrogram_copy(spectrogram, NULL);
}

static void before_draft(gpointer data) {
  const Watch *watch = data;
  if (watch->pass)
    tw_shared_pass_set_progress(watch->pass, 0, -1);
}

static void after_draft(const TwSpectrogram *spectrogram, gpointer data) {
  Watch *watch = data;
  watch->growing = spectrogram;
  post_copy(watch);
  if (!watch->waveform) /* which comes with new audio, and not in a drag */
    await_next_change(watch->job);
}

static void hand_over(TwSharedPass *shared, const TwByproducts *byproducts) {
  if (byproducts->spectrum)
    tw_shared_pass_set_spectrum(shared, byproducts->spectrum);
  if (byproducts->waveform && byproducts->waveform->n_filled > 0)
    tw_shared_pass_set_waveform(shared, byproducts->waveform);
  tw_shared_pass_end(shared);
}

gpointer tw_run_spectrogram_job(TwJob *job, gpointer data, GError **error) {
  const TwAnalysisRequest *request = data;
  const TwSettings *settings = &request->query.settings;
  const TwSourceInfo *info = tw_source_get_info(request->query.source);
  g_autofree TwWaveform *waveform =
      request->shared.waveform_columns > 0
          ? tw_waveform_new(info, settings->channel, tw_settings_get_span(settings, info),
                            request->shared.waveform_columns)
          : NULL;
  Watch watch = {.copy = copy_spectrogram, .pass = request->pass, .waveform = waveform};
  TwOnePass pass = {
      .source = request->query.source,
      .settings = *settings,
      .most_columns = request->n_columns,
      .most_rows = request->n_rows,
      .byproducts = {.spectrum_settings =
                         request->shared.has_spectrum ? &request->shared.spectrum : NULL,
                     .waveform = waveform},
      .before_draft = before_draft,
      .after_draft = after_draft,
      .data = &watch,
  };
  TwSpectrogram *spectrogram = tw_one_pass_run(&pass, start_watch(&watch, job), error);
  if (request->pass)
    hand_over(request->pass, &pass.byproducts);
  g_clear_pointer(&pass.byproducts.spectrum, tw_spectrum_unref);
  return spectrogram;
}

static gpointer copy_waveform(gconstpointer waveform) {
  return tw_waveform_copy(waveform);
}

/* NULL unless the pass finishes it. */
static TwWaveform *follow_pass(TwJob *job, TwSharedPass *pass) {
  Watch watch = {0};
  const TwMonitor *monitor = start_watch(&watch, job);
  TwWaveform *waveform = NULL;
  while ((waveform = tw_shared_pass_await_waveform(pass, monitor)) &&
         waveform->n_filled < waveform->n_columns)
    tw_job_post(job, waveform);
  return waveform;
}

gpointer tw_run_waveform_job(TwJob *job, gpointer data, GError **error) {
  const TwAnalysisRequest *request = data;
  TwWaveform *shared = request->pass ? follow_pass(job, request->pass) : NULL;
  if (shared)
    return shared;
  g_autofree TwWaveform *waveform =
      tw_waveform_new(tw_source_get_info(request->query.source), request->query.settings.channel,
                      request->span, request->n_columns);
  Watch watch = {.growing = waveform, .copy = copy_waveform};
  return tw_waveform_fill(waveform, request->query.source, start_watch(&watch, job), error)
             ? g_steal_pointer(&waveform)
             : NULL;
}
