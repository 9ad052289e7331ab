#include "analysis/tw-one-pass.h"
#include "document/tw-analyser-private.h"
#include "document/tw-options.h"

enum {
  OVERVIEW_EXTENTS = 1 << 16, /* over all traces */
  FEWEST_OVERVIEW_COLUMNS = 2048,
  DETAIL_VIEWS = 3, /* the view and as much again on each side, to scroll into */
};

G_DEFINE_FINAL_TYPE(TwAnalyser, tw_analyser, G_TYPE_OBJECT)

enum {
  SPECTRUM_CHANGED,
  TIMELINE_CHANGED,
  MEASUREMENT_CHANGED,
  PEAKS_CHANGED,
  ACTIVITY,
  FAILED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void announce(TwAnalyser *self, int signal) {
  g_signal_emit(self, signals[signal], 0);
  g_signal_emit(self, signals[ACTIVITY], 0);
}

static void on_peaks_found(gpointer self) {
  announce(self, PEAKS_CHANGED);
}

void tw_analyser_update_visible_peaks(TwAnalyser *self) {
  if (self->findings)
    tw_visible_peaks_update(self->visible_peaks,
                            self->are_findings_current ? tw_document_get_source(self->document)
                                                       : NULL,
                            self->findings, tw_document_get_settings(self->document));
}

static void take_findings(gpointer owner, gpointer findings, gboolean is_final) {
  Task *task = owner;
  TwAnalyser *self = task->analyser;
  g_clear_pointer(&self->findings, tw_findings_free);
  self->findings = findings;
  self->are_findings_current = is_final && !tw_job_slot_is_busy(task->slot);
  tw_analyser_update_visible_peaks(self);
  announce(self, SPECTRUM_CHANGED);
  announce(self, PEAKS_CHANGED);
}

static void take_spectrogram(gpointer owner, gpointer spectrogram, gboolean is_final) {
  TwAnalyser *self = ((Task *)owner)->analyser;
  g_clear_pointer(&self->spectrogram, tw_spectrogram_unref);
  self->spectrogram = spectrogram;
  announce(self, TIMELINE_CHANGED);
}

static void take_waveform(gpointer owner, gpointer waveform, gboolean is_final) {
  TwAnalyser *self = ((Task *)owner)->analyser;
  TwWaveform **kept = owner == &self->tasks[OVERVIEW] ? &self->overview : &self->detail;
  g_free(*kept);
  *kept = waveform;
  announce(self, TIMELINE_CHANGED);
}

static void on_failed(gpointer owner, const GError *error) {
  Task *task = owner;
  task->is_halted = TRUE;
  g_signal_emit(task->analyser, signals[FAILED], 0, error);
  g_signal_emit(task->analyser, signals[ACTIVITY], 0);
}

void tw_task_ask(Task *task, const TwAnalysisRequest *request) {
  task->asked = *request;
  task->is_halted = FALSE;
  tw_job_slot_run(task->slot, tw_analysis_request_copy(request));
  g_signal_emit(task->analyser, signals[ACTIVITY], 0);
}

TwResults tw_task_find_stale(const Task *task, const TwQuery *query) {
  const TwQuery *before = &task->asked.query;
  if (query->source != before->source)
    return TW_RESULT_ALL;
  return tw_options_compare(&before->settings, &query->settings) |
         (query->reference != before->reference ? TW_RESULT_CURVE : 0) |
         (query->stimulus != before->stimulus ? TW_RESULT_RESPONSE : 0);
}

gboolean tw_analyser_select_playhead(TwAnalyser *self, TwSettings *settings) {
  gint64 playhead = tw_document_get_playhead(self->document), size = settings->size;
  if (playhead < 0)
    return FALSE;
  const TwSourceInfo *info = tw_source_get_info(tw_document_get_source(self->document));
  settings->is_whole = FALSE;
  settings->start =
      (double)CLAMP(playhead - size / 2, 0, MAX(info->frames - size, 0)) / info->sample_rate;
  settings->duration = (double)size / info->sample_rate;
  return TRUE;
}

/* Whether a task is better begun again, as part of the spectrogram's pass. */
static gboolean is_worth_joining(const Task *task) {
  double fraction = 0, seconds_left = 0;
  tw_job_slot_get_progress(task->slot, &fraction, &seconds_left);
  return tw_job_slot_is_busy(task->slot) && (task->asked.pass || fraction < 0.5);
}

/* `spectrogram` is the request that is about to be made, or NULL; here and below. */
static void update_spectrum(TwAnalyser *self, TwAnalysisRequest request,
                            TwAnalysisRequest *spectrogram) {
  Task *task = &self->tasks[SPECTRUM];
  const TwSourceInfo *info = tw_source_get_info(request.query.source);
  TwSettings *settings = &request.query.settings;
  tw_analyser_select_playhead(self, settings);
  request.query.reference = self->reference;
  request.query.n_peaks = TW_LISTED_PEAKS;
  request.wanted = TW_RESULT_SPECTRUM | TW_RESULT_CURVE | TW_RESULT_PEAKS;

  TwResults stale = tw_task_find_stale(task, &request.query);
  if (spectrogram &&
      (stale & TW_RESULT_SPECTRUM || (!self->are_findings_current && is_worth_joining(task))) &&
      tw_one_pass_gives_spectrum(info, &spectrogram->query.settings, settings)) {
    stale |= TW_RESULT_SPECTRUM;
    request.pass = spectrogram->pass;
    spectrogram->shared.has_spectrum = TRUE;
    spectrogram->shared.spectrum = *settings;
  }
  if (!(stale & request.wanted))
    return;
  g_autoptr(TwFindings) known =
      self->are_findings_current ? tw_findings_copy(self->findings) : NULL;
  if (known)
    tw_findings_forget(known, stale | TW_RESULT_CURVE); /* it may be from two changes ago */
  self->are_findings_current &= !(stale & (TW_RESULT_SPECTRUM | TW_RESULT_PEAKS));
  request.known = known;
  tw_task_ask(task, &request);
}

/* Makes it the spectrogram's request, and returns whether that differs from the last. */
static gboolean fit_spectrogram(TwAnalyser *self, TwAnalysisRequest *request) {
  const Task *task = &self->tasks[SPECTROGRAM];
  request->query.settings =
      tw_spectrogram_fit_view(&request->query.settings, tw_source_get_info(request->query.source),
                              self->view, self->n_columns);
  request->n_columns = self->n_columns;
  request->n_rows = self->n_rows;
  return tw_task_find_stale(task, &request->query) & TW_RESULT_SPECTROGRAM ||
         request->n_columns != task->asked.n_columns || request->n_rows != task->asked.n_rows;
}

/* Whether `n_columns` over `span` hold the view, with a column a pixel or every sample. */
static gboolean serves_view(TwAnalyser *self, TwSpan span, int n_columns) {
  TwSpan view = self->view;
  return span.start <= view.start && span.start + span.count >= view.start + view.count &&
         (n_columns >= span.count ||
          (double)view.count * n_columns / span.count >= self->n_columns);
}

static void update_waveforms(TwAnalyser *self, TwAnalysisRequest request,
                             TwAnalysisRequest *spectrogram) {
  const TwSourceInfo *info = tw_source_get_info(request.query.source);
  Task *overview = &self->tasks[OVERVIEW], *detail = &self->tasks[DETAIL];
  request.span = (TwSpan){0, info->frames};
  request.n_columns =
      MAX(OVERVIEW_EXTENTS / tw_settings_count_traces(&request.query.settings, info),
          FEWEST_OVERVIEW_COLUMNS);
  gboolean is_stale = (tw_task_find_stale(overview, &request.query) & TW_RESULT_WAVEFORM) != 0;
  if (is_stale) {
    tw_job_slot_cancel(detail->slot);
    detail->asked.query.source = NULL;
    g_clear_pointer(&self->detail, g_free);
  }
  if (spectrogram && (is_stale || is_worth_joining(overview)) &&
      tw_one_pass_gives_waveform(info, &spectrogram->query.settings, request.span)) {
    request.pass = spectrogram->pass;
    spectrogram->shared.waveform_columns = request.n_columns;
  }
  if (is_stale || request.pass)
    tw_task_ask(overview, &request);
  request.pass = NULL;
  if (serves_view(self, request.span, request.n_columns) ||
      (detail->asked.query.source &&
       serves_view(self, detail->asked.span, detail->asked.n_columns)))
    return;
  request.span.start = MAX(0, self->view.start - self->view.count * (DETAIL_VIEWS / 2));
  request.span.count = MIN(DETAIL_VIEWS * self->view.count, info->frames - request.span.start);
  request.n_columns = 2 * DETAIL_VIEWS * self->n_columns;
  tw_task_ask(detail, &request);
}

static void update(TwAnalyser *self) {
  TwAnalysisRequest request = {.query = {.source = tw_document_get_source(self->document),
                                         .settings = *tw_document_get_settings(self->document)}};
  if (!request.query.source)
    return;
  if (tw_document_is_live(self->document)) {
    tw_live_analysis_update(self->live);
    return;
  }
  if (!self->residence)
    self->residence = tw_residence_new(request.query.source);
  /* The spectrum's job reports settings that do not fit the audio. */
  gboolean has_timeline =
      self->view.count > 0 &&
      tw_settings_check(&request.query.settings, tw_source_get_info(request.query.source), NULL);
  TwAnalysisRequest spectrogram = request;
  g_autoptr(TwSharedPass) pass = spectrogram.pass =
      has_timeline && fit_spectrogram(self, &spectrogram) ? tw_shared_pass_new() : NULL;
  update_spectrum(self, request, pass ? &spectrogram : NULL);
  tw_analyser_update_visible_peaks(self);
  tw_analyser_update_measurements(self);
  if (has_timeline)
    update_waveforms(self, request, pass ? &spectrogram : NULL);
  if (pass)
    tw_task_ask(&self->tasks[SPECTROGRAM], &spectrogram);
}

static void on_source_changed(TwAnalyser *self) {
  for (Task *task = self->tasks; task < self->tasks + N_TASKS; task++) {
    tw_job_slot_cancel(task->slot);
    task->asked.query.source = NULL;
    task->is_halted = FALSE;
    tw_task_forget_measurement(task);
  }
  tw_live_analysis_forget(self->live);
  self->view = (TwSpan){0};
  self->are_findings_current = FALSE;
  tw_visible_peaks_forget(self->visible_peaks);
  g_clear_pointer(&self->findings, tw_findings_free);
  g_clear_pointer(&self->spectrogram, tw_spectrogram_unref);
  g_clear_pointer(&self->residence, tw_residence_free);
  g_clear_pointer(&self->overview, g_free);
  g_clear_pointer(&self->detail, g_free);
}

static void on_layers_changed(TwAnalyser *self) {
  tw_analyser_update_measurements(self);
  announce(self, MEASUREMENT_CHANGED);
  if (self->findings)
    announce(self, SPECTRUM_CHANGED);
}

static void finalize(GObject *object) {
  TwAnalyser *self = TW_ANALYSER(object);
  on_source_changed(self);
  for (int id = 0; id < N_TASKS; id++)
    tw_job_slot_free(self->tasks[id].slot);
  tw_visible_peaks_free(self->visible_peaks);
  tw_live_analysis_free(self->live);
  g_clear_pointer(&self->reference, tw_spectrum_unref);
  g_clear_pointer(&self->stimulus, tw_source_unref);
  g_object_unref(self->document);
  G_OBJECT_CLASS(tw_analyser_parent_class)->finalize(object);
}

static void tw_analyser_class_init(TwAnalyserClass *klass) {
  static const char *const names[] = {"spectrum-changed", "timeline-changed", "measurement-changed",
                                      "peaks-changed",    "activity",         "failed"};
  G_OBJECT_CLASS(klass)->finalize = finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], TW_TYPE_ANALYSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, i == FAILED, G_TYPE_ERROR);
}

static void tw_analyser_init(TwAnalyser *self) {
  static const TwJobClass spectrum = {
      .run = tw_run_findings_job,
      .free_request = tw_analysis_request_free,
      .free_result = (GDestroyNotify)tw_findings_free,
      .deliver = take_findings,
      .fail = on_failed,
      .grace_ms = GRACE_MS,
  };
  static const TwJobClass spectrogram = {
      .run = tw_run_spectrogram_job,
      .free_request = tw_analysis_request_free,
      .free_result = (GDestroyNotify)tw_spectrogram_unref,
      .deliver = take_spectrogram,
      .fail = on_failed,
      .grace_ms = GRACE_MS,
  };
  static const TwJobClass waveform = {
      .run = tw_run_waveform_job,
      .free_request = tw_analysis_request_free,
      .free_result = g_free,
      .deliver = take_waveform,
      .fail = on_failed,
  };
  static const TwJobClass *const classes[FIRST_MEASUREMENT] = {&spectrum, &spectrogram, &waveform,
                                                               &waveform};
  for (int id = 0; id < N_TASKS; id++)
    self->tasks[id] = (Task){
        .analyser = self,
        .slot = tw_job_slot_new(id < FIRST_MEASUREMENT ? classes[id] : &tw_measurement_job_class,
                                &self->tasks[id])};
}

TwAnalyser *tw_analyser_new(TwDocument *document) {
  TwAnalyser *self = g_object_new(TW_TYPE_ANALYSER, NULL);
  self->document = g_object_ref(document);
  self->visible_peaks = tw_visible_peaks_new(on_peaks_found, self);
  self->live = tw_live_analysis_new(self);
  g_signal_connect_object(document, "source-grown", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "source-changed", G_CALLBACK(on_source_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "playhead-moved", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "layers-changed", G_CALLBACK(on_layers_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

TwDocument *tw_analyser_get_document(TwAnalyser *self) {
  return self->document;
}

void tw_analyser_set_viewport(TwAnalyser *self, TwSpan span, int n_columns, int n_rows) {
  self->view = span;
  self->n_columns = n_columns;
  self->n_rows = n_rows;
  update(self);
}

const TwFindings *tw_analyser_get_findings(TwAnalyser *self) {
  return self->findings;
}

GArray *tw_analyser_get_visible_peaks(TwAnalyser *self) {
  return tw_visible_peaks_get(self->visible_peaks, self->findings);
}

TwSpectrogram *tw_analyser_get_spectrogram(TwAnalyser *self) {
  return self->spectrogram;
}

const TwWaveform *tw_analyser_get_waveform(TwAnalyser *self) {
  const TwWaveform *detail = self->detail;
  gboolean is_detail_right = detail && detail->n_filled == detail->n_columns &&
                             serves_view(self, detail->span, detail->n_columns);
  return is_detail_right ? detail : self->overview;
}

void tw_analyser_set_pinned(TwAnalyser *self, gboolean is_pinned) {
  g_autoptr(TwSpectrum) previous = self->reference;
  self->reference = is_pinned && self->findings ? tw_spectrum_ref(self->findings->spectrum) : NULL;
  update(self);
}

TwAnalyserState tw_analyser_get_state(TwAnalyser *self) {
  if (tw_document_is_live(self->document)) /* its work has no end to wait for */
    return self->tasks[SPECTRUM].is_halted ? TW_ANALYSER_HALTED : TW_ANALYSER_DONE;
  if (tw_visible_peaks_is_busy(self->visible_peaks))
    return TW_ANALYSER_BUSY;
  TwAnalyserState state = TW_ANALYSER_DONE;
  for (Task *task = self->tasks; task < self->tasks + N_TASKS; task++) {
    if (tw_job_slot_is_busy(task->slot))
      return TW_ANALYSER_BUSY;
    if (task->is_halted)
      state = TW_ANALYSER_HALTED;
  }
  return state;
}

void tw_analyser_get_progress(TwAnalyser *self, double *fraction, double *seconds_left) {
  *fraction = 1;
  *seconds_left = -1;
  for (Task *task = self->tasks; task < self->tasks + N_TASKS; task++)
    if (tw_job_slot_is_busy(task->slot)) {
      double own_fraction = 0, own_left = 0;
      tw_job_slot_get_progress(task->slot, &own_fraction, &own_left);
      *fraction = MIN(*fraction, own_fraction);
      *seconds_left = MAX(*seconds_left, own_left);
    }
}

void tw_analyser_stop(TwAnalyser *self) {
  tw_visible_peaks_cancel(self->visible_peaks);
  for (Task *task = self->tasks; task < self->tasks + N_TASKS; task++) {
    task->is_halted |= tw_job_slot_is_busy(task->slot);
    tw_job_slot_cancel(task->slot);
  }
  g_signal_emit(self, signals[ACTIVITY], 0);
}

void tw_analyser_resume(TwAnalyser *self) {
  for (Task *task = self->tasks; task < self->tasks + N_TASKS; task++)
    if (task->is_halted) {
      task->asked.query.source = NULL;
      task->is_halted = FALSE;
    }
  update(self);
  g_signal_emit(self, signals[ACTIVITY], 0);
}
