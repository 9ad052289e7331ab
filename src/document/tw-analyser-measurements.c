#include "document/tw-analyser-private.h"

/* Each layer has a task for each of these. The first layer's curve comes from the spectrum's task.
 */
static const TwResults kinds[MEASUREMENTS_PER_LAYER] = {
    TW_RESULT_CURVE, TW_RESULT_LEVELS, TW_RESULT_BANDS, TW_RESULT_DISTORTION, TW_RESULT_RESPONSE};

static Task *get_task(TwAnalyser *self, int layer, TwResults which) {
  int kind = 0;
  while (kinds[kind] != which)
    kind++;
  return &self->tasks[FIRST_MEASUREMENT + layer * MEASUREMENTS_PER_LAYER + kind];
}

/* The overlaid curves and their gains are part of what the spectrum shows. */
static void announce(TwAnalyser *self) {
  g_signal_emit_by_name(self, "measurement-changed");
  if (self->findings && tw_document_count_layers(self->document) > 1)
    g_signal_emit_by_name(self, "spectrum-changed");
  g_signal_emit_by_name(self, "activity");
}

void tw_task_forget_measurement(Task *task) {
  g_clear_pointer(&task->measured, tw_findings_free);
  g_clear_error(&task->error);
}

static void take_result(gpointer owner, gpointer findings, gboolean is_final) {
  Task *task = owner;
  tw_task_forget_measurement(task);
  task->measured = findings;
  announce(task->analyser);
}

static void take_error(gpointer owner, const GError *error) {
  Task *task = owner;
  tw_task_forget_measurement(task);
  task->error = g_error_copy(error);
  announce(task->analyser);
}

const TwJobClass tw_measurement_job_class = {
    .run = tw_run_measurement_job,
    .free_request = tw_analysis_request_free,
    .free_result = (GDestroyNotify)tw_findings_free,
    .deliver = take_result,
    .fail = take_error,
    .grace_ms = GRACE_MS,
};

/* Returns whether a result or an error has gone. */
static gboolean update_task(Task *task, const TwAnalysisRequest *usual, gboolean is_wanted) {
  TwAnalysisRequest request = *usual;
  gboolean is_curve = request.wanted == TW_RESULT_CURVE;
  gboolean is_at_playhead =
      is_curve && tw_analyser_select_playhead(task->analyser, &request.query.settings);
  TwResults rests_on = request.wanted | (is_curve ? TW_RESULT_SPECTRUM : 0);
  gboolean is_unfinished = tw_job_slot_is_busy(task->slot) || task->is_halted;
  gboolean had_outcome = task->measured || task->error;
  if (task->asked.query.source &&
      (tw_task_find_stale(task, &request.query) & rests_on || (is_unfinished && !is_wanted))) {
    /* A curve stays until the next is ready, or it would flicker all through a drag. */
    gboolean is_same_audio = task->asked.query.source == request.query.source;
    if (!is_same_audio || !is_curve || (task->error && !is_at_playhead))
      tw_task_forget_measurement(task);
    if (!is_same_audio || !is_at_playhead) /* in playback no frame would ever be finished */
      tw_job_slot_cancel(task->slot);
    task->asked.query.source = NULL;
    task->is_halted = FALSE;
  }
  if (!request.query.source)
    tw_task_forget_measurement(task);
  else if (!task->asked.query.source && is_wanted)
    tw_task_ask(task, &request);
  return had_outcome && !task->measured && !task->error;
}

static TwResults find_wanted(TwAnalyser *self, int layer) {
  TwResults wanted = layer == 0
                         ? self->wanted
                         : TW_RESULT_CURVE | (self->wanted & (TW_RESULT_LEVELS | TW_RESULT_BANDS));
  for (int other = 1; other < tw_document_count_layers(self->document); other++)
    if (tw_document_get_layer(self->document, other)->is_matched && (layer == 0 || layer == other))
      wanted |= TW_RESULT_LEVELS;
  return wanted;
}

static TwQuery make_query(TwAnalyser *self, int layer) {
  TwQuery query = {.settings = *tw_document_get_settings(self->document),
                   .stimulus = tw_analyser_get_stimulus(self)};
  if (layer < tw_document_count_layers(self->document))
    query.source = tw_document_get_layer(self->document, layer)->source;
  /* A mono file stands against whichever channel of the first is chosen. */
  if (layer > 0 && query.source && tw_source_get_info(query.source)->channels == 1)
    query.settings.channel = TW_CHANNEL_ALL;
  return query;
}

void tw_analyser_update_measurements(TwAnalyser *self) {
  gboolean has_changed = FALSE;
  for (int layer = 0; layer < TW_MAX_LAYERS; layer++) {
    TwAnalysisRequest request = {.query = make_query(self, layer)};
    TwResults wanted = find_wanted(self, layer);
    for (int kind = 0; kind < MEASUREMENTS_PER_LAYER; kind++) {
      request.wanted = kinds[kind];
      Task *task = get_task(self, layer, kinds[kind]);
      gboolean is_wanted = (wanted & kinds[kind]) != 0;
      has_changed |=
          layer == 0 && tw_document_is_live(self->document)
              ? tw_live_analysis_update_measurement(self->live, task, &request, is_wanted)
              : update_task(task, &request, is_wanted);
    }
  }
  if (has_changed)
    announce(self);
}

void tw_analyser_set_wanted(TwAnalyser *self, TwResults wanted) {
  self->wanted = wanted & TW_RESULT_MEASUREMENTS;
  tw_analyser_update_measurements(self);
  announce(self);
}

TwResults tw_analyser_get_wanted(TwAnalyser *self) {
  return self->wanted;
}

void tw_analyser_set_stimulus(TwAnalyser *self, TwSource *stimulus) {
  g_autoptr(TwSource) previous = self->stimulus;
  self->stimulus = stimulus ? tw_source_ref(stimulus) : NULL;
  tw_analyser_update_measurements(self);
}

TwSource *tw_analyser_get_stimulus(TwAnalyser *self) {
  TwSource *source = tw_document_get_source(self->document);
  return self->stimulus || !source ? self->stimulus : tw_source_get_info(source)->played;
}

const TwFindings *tw_analyser_get_layer_findings(TwAnalyser *self, int layer, TwResults which,
                                                 const GError **error) {
  const Task *task = get_task(self, layer, which);
  if (error)
    *error = task->error;
  return layer == 0 && which == TW_RESULT_CURVE ? self->findings : task->measured;
}

const TwFindings *tw_analyser_get_measurement(TwAnalyser *self, TwResults which,
                                              const GError **error) {
  return tw_analyser_get_layer_findings(self, 0, which, error);
}

static double find_gain(TwAnalyser *self, int layer) {
  const TwFindings *first = get_task(self, 0, TW_RESULT_LEVELS)->measured;
  const TwFindings *own = get_task(self, layer, TW_RESULT_LEVELS)->measured;
  gboolean is_matched = tw_document_get_layer(self->document, layer)->is_matched;
  return is_matched && first && own ? tw_levels_match(first->levels, own->levels) : 0;
}

int tw_analyser_list_layers(TwAnalyser *self, TwResults which,
                            TwLayerResult layers[TW_MAX_LAYERS]) {
  int count = 0;
  for (int index = 0; index < tw_document_count_layers(self->document); index++) {
    const TwFindings *findings = tw_analyser_get_layer_findings(self, index, which, NULL);
    if (findings)
      layers[count++] =
          (TwLayerResult){.index = index,
                          .findings = findings,
                          .gain_db = find_gain(self, index),
                          .is_hidden = tw_document_get_layer(self->document, index)->is_hidden};
    else if (index == 0)
      break;
  }
  return count;
}
