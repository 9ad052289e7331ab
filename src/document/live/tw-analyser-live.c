#include "document/live/tw-analyser-live.h"

#include "base/tw-clock.h"
#include "document/live/tw-rolling-timeline.h"
#include "document/tw-analyser-private.h"
#include "document/tw-options.h"

#include <math.h>

#define SKIPPING_SHOWN_S 2.0
#define ROLLING_S 0.1
#define MEASURING_INTERVAL_S 0.2
#define REST_PER_WORK 3.0 /* a measurement leaves most of the time to the pictures */
#define LONGEST_REST_S 0.5
#define FAST_MEASURED_S 1.0
#define SLOW_MEASURED_S 4.0

/* What one step hands to the next. Steps run one after another, and only they touch it. Counted. */
typedef struct {
  TwSettings settings;
  guint epoch;
  TwRunningSpectrum spectrum;
  TwRollingTimeline timeline;
} Memory;

typedef struct {
  Memory *memory;
  TwAnalysisRequest *analysis;
  TwAveraging averaging;
  gboolean holds_peaks;
  guint epoch;
  TwRollingView view;
} Step;

typedef struct {
  TwSource *source;
  TwFindings *findings;
  TwSpectrogram *spectrogram;
  TwWaveform *waveform;
  gboolean has_skipped;
} Picture;

struct TwLiveAnalysis {
  TwAnalyser *analyser;
  TwJobSlot *slot;
  Memory *memory;
  TwSource *asked, *shown;
  TwSettings settings; /* of the last step */
  TwAveraging averaging;
  gboolean holds_peaks, is_resting;
  guint epoch;          /* counts the restarts */
  gint64 averaged_from; /* in the take; −1 until the next update */
  double shown_at, skipped_at;
};

static void clear_memory(gpointer data) {
  Memory *memory = data;
  tw_running_spectrum_restart(&memory->spectrum);
  tw_rolling_timeline_clear(&memory->timeline);
}

static void memory_unref(Memory *memory) {
  g_atomic_rc_box_release_full(memory, clear_memory);
}

static void step_free(gpointer data) {
  Step *step = data;
  memory_unref(step->memory);
  tw_analysis_request_free(step->analysis);
  g_free(step);
}

static void picture_free(gpointer data) {
  Picture *picture = data;
  g_clear_pointer(&picture->source, tw_source_unref);
  g_clear_pointer(&picture->findings, tw_findings_free);
  g_clear_pointer(&picture->spectrogram, tw_spectrogram_unref);
  g_free(picture->waveform);
  g_free(picture);
}

static gboolean have_same_cost(const TwSettings *a, const TwSettings *b) {
  return a->size == b->size && a->algorithm == b->algorithm && a->method == b->method &&
         a->channel == b->channel && g_str_equal(a->backend, b->backend);
}

static gpointer run_step(TwJob *job, gpointer data, GError **error) {
  const Step *step = data;
  const TwQuery *query = &step->analysis->query;
  const TwMonitor monitor = {.cancellable = tw_job_get_cancellable(job)};
  Memory *memory = step->memory;
  TwRollingTimeline *timeline = &memory->timeline;
  TwResults stale = tw_options_compare(&memory->settings, &query->settings);
  if (stale & TW_RESULT_SPECTRUM || step->epoch != memory->epoch)
    tw_running_spectrum_restart(&memory->spectrum);
  if (!have_same_cost(&memory->settings, &query->settings))
    memory->spectrum.pace = timeline->pace = (TwPace){0};
  memory->settings = query->settings;
  memory->epoch = step->epoch;

  if (!tw_settings_check(&query->settings, tw_source_get_info(query->source), error) ||
      (step->view.frames > 0 && !tw_rolling_timeline_step(timeline, query->source, &query->settings,
                                                          stale, step->view, &monitor, error))) {
    tw_rolling_timeline_clear(timeline);
    return NULL;
  }
  TwFindings *findings = tw_running_spectrum_step(&memory->spectrum, query, step->averaging,
                                                  step->holds_peaks, &monitor, error);
  if (!findings)
    return NULL;
  Picture picture = {
      .source = tw_source_ref(query->source),
      .findings = findings,
      .spectrogram = timeline->spectrogram ? tw_spectrogram_ref(timeline->spectrogram) : NULL,
      .waveform = timeline->waveform ? tw_waveform_copy(timeline->waveform) : NULL,
      .has_skipped = timeline->has_skipped || memory->spectrum.has_skipped,
  };
  return g_memdup2(&picture, sizeof picture);
}

#define SWAP(a, b)                                                                                 \
  do {                                                                                             \
    gpointer first = (a);                                                                          \
    (a) = (b);                                                                                     \
    (b) = first;                                                                                   \
  } while (0)

static void take_picture(gpointer owner, gpointer result, gboolean is_final) {
  TwLiveAnalysis *self = owner;
  TwAnalyser *analyser = self->analyser;
  Picture *picture = result;
  SWAP(self->shown, picture->source);
  SWAP(analyser->findings, picture->findings);
  SWAP(analyser->spectrogram, picture->spectrogram);
  SWAP(analyser->overview, picture->waveform);
  self->shown_at = tw_clock_now();
  if (picture->has_skipped)
    self->skipped_at = self->shown_at;
  picture_free(picture);
  tw_analyser_update_visible_peaks(analyser);
  for (const char **name = (const char *[]){"timeline-changed", "spectrum-changed", "peaks-changed",
                                            "activity", NULL};
       *name; name++)
    g_signal_emit_by_name(analyser, *name);
}

static void on_failed(gpointer owner, const GError *error) {
  TwAnalyser *analyser = ((TwLiveAnalysis *)owner)->analyser;
  analyser->tasks[SPECTRUM].is_halted = TRUE;
  g_signal_emit_by_name(analyser, "failed", error);
  g_signal_emit_by_name(analyser, "activity");
}

TwLiveAnalysis *tw_live_analysis_new(TwAnalyser *analyser) {
  static const TwJobClass stepper = {
      .run = run_step,
      .free_request = step_free,
      .free_result = picture_free,
      .deliver = take_picture,
      .fail = on_failed,
  };
  TwLiveAnalysis *self = g_new(TwLiveAnalysis, 1);
  *self = (TwLiveAnalysis){.analyser = analyser, .slot = tw_job_slot_new(&stepper, self)};
  tw_live_analysis_forget(self);
  return self;
}

void tw_live_analysis_free(TwLiveAnalysis *self) {
  tw_live_analysis_forget(self);
  tw_job_slot_free(self->slot);
  g_free(self);
}

void tw_live_analysis_forget(TwLiveAnalysis *self) {
  tw_job_slot_cancel(self->slot);
  g_clear_pointer(&self->memory, memory_unref);
  g_clear_pointer(&self->asked, tw_source_unref);
  g_clear_pointer(&self->shown, tw_source_unref);
  self->averaged_from = -1;
  self->shown_at = self->skipped_at = -INFINITY;
}

static void start_step(TwLiveAnalysis *self, TwSource *source, const TwSettings *settings) {
  TwAnalyser *analyser = self->analyser;
  TwAnalysisRequest request = {.query = {.source = source,
                                         .settings = *settings,
                                         .reference = analyser->reference,
                                         .n_peaks = TW_LISTED_PEAKS}};
  request.query.settings.is_whole = FALSE;
  if (!self->memory) {
    self->memory = g_atomic_rc_box_new0(Memory);
    self->memory->settings = request.query.settings;
  }
  Step step = {
      .memory = g_atomic_rc_box_acquire(self->memory),
      .analysis = tw_analysis_request_copy(&request),
      .averaging = self->averaging,
      .holds_peaks = self->holds_peaks,
      .epoch = self->epoch,
      .view = {analyser->view.count, analyser->n_columns, analyser->n_rows},
  };
  g_clear_pointer(&self->asked, tw_source_unref);
  self->asked = tw_source_ref(source);
  self->settings = *settings;
  tw_job_slot_run(self->slot, g_memdup2(&step, sizeof step));
}

/* Only new audio starts a step, so that a drag adds no work. */
void tw_live_analysis_update(TwLiveAnalysis *self) {
  TwAnalyser *analyser = self->analyser;
  TwSource *source = tw_document_get_source(analyser->document);
  const TwSettings *settings = tw_document_get_settings(analyser->document);
  Task *task = &analyser->tasks[SPECTRUM];
  if (self->averaged_from < 0)
    self->averaged_from = tw_source_get_info(source)->offset + tw_source_get_info(source)->frames;
  if (self->asked && !have_same_cost(&self->settings, settings))
    tw_job_slot_cancel(self->slot); /* a slow algorithm's frame may take minutes */
  if (task->is_halted && tw_options_compare(&self->settings, settings))
    task->is_halted = FALSE;
  if (!self->is_resting && !task->is_halted && source != self->asked &&
      !tw_job_slot_is_busy(self->slot))
    start_step(self, source, settings);
  tw_analyser_update_measurements(analyser);
}

/* In seconds of the source; negative while too little has been heard. */
static double find_measured_start(TwLiveAnalysis *self, const TwAnalysisRequest *request) {
  const TwSourceInfo *info = tw_source_get_info(request->query.source);
  double length = info->frames / info->sample_rate;
  double since = MAX(self->averaged_from - info->offset, 0) / info->sample_rate;
  gboolean is_fast = self->averaging == TW_AVERAGING_FAST && request->wanted != TW_RESULT_RESPONSE;
  if (self->averaged_from < 0 || length - since < FAST_MEASURED_S)
    return -1;
  if (self->averaging == TW_AVERAGING_ENDLESS)
    return since;
  return MAX(since, length - (is_fast ? FAST_MEASURED_S : SLOW_MEASURED_S));
}

/* A reading stays until the next is ready, unless the settings have made it wrong. */
gboolean tw_live_analysis_update_measurement(TwLiveAnalysis *self, Task *task,
                                             const TwAnalysisRequest *request, gboolean is_wanted) {
  TwAnalysisRequest next = *request;
  gboolean had_outcome = task->measured || task->error;
  double start = find_measured_start(self, request), now = tw_clock_now();
  next.query.settings.is_whole = FALSE;
  next.query.settings.start = task->asked.query.settings.start;
  if (task->asked.query.source &&
      (!is_wanted || start < 0 ||
       tw_options_compare(&task->asked.query.settings, &next.query.settings) & request->wanted)) {
    tw_task_forget_measurement(task);
    tw_job_slot_cancel(task->slot);
    task->asked.query.source = NULL;
  }

  if (tw_job_slot_is_busy(task->slot)) {
    task->due = MAX(task->due, now + MIN(REST_PER_WORK * (now - task->asked_at), LONGEST_REST_S));
  } else if (is_wanted && start >= 0 && !self->is_resting &&
             (!task->asked.query.source || now >= task->due)) {
    next.query.settings.start = start;
    task->asked_at = now;
    task->due = now + MEASURING_INTERVAL_S;
    tw_task_ask(task, &next);
  }
  return had_outcome && !task->measured && !task->error;
}

void tw_analyser_restart_averaging(TwAnalyser *self) {
  self->live->epoch++;
  self->live->averaged_from = -1;
}

void tw_analyser_set_averaging(TwAnalyser *self, TwAveraging averaging) {
  self->live->averaging = averaging;
  tw_analyser_restart_averaging(self);
}

void tw_analyser_set_holds_peaks(TwAnalyser *self, gboolean holds_peaks) {
  self->live->holds_peaks = holds_peaks;
}

void tw_analyser_set_resting(TwAnalyser *self, gboolean is_resting) {
  self->live->is_resting = is_resting;
}

gboolean tw_analyser_is_rolling(TwAnalyser *self) {
  return tw_clock_now() < self->live->shown_at + ROLLING_S;
}

gboolean tw_analyser_is_skipping(TwAnalyser *self) {
  /* While a step is late, it is already clear that its successor will skip. */
  const TwLiveAnalysis *live = self->live;
  if (!live->asked || live->is_resting)
    return FALSE;
  const TwSourceInfo *asked = tw_source_get_info(live->asked);
  const TwSourceInfo *now = tw_source_get_info(tw_document_get_source(self->document));
  gint64 behind = now->offset + now->frames - asked->offset - asked->frames;
  return tw_clock_now() < live->skipped_at + SKIPPING_SHOWN_S ||
         (tw_job_slot_is_busy(live->slot) && behind > now->sample_rate);
}

TwSource *tw_analyser_get_live_source(TwAnalyser *self) {
  return self->live->shown;
}
