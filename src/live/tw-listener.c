#include "live/tw-listener.h"

#include "base/tw-error.h"
#include "document/tw-job.h"
#include "live/tw-capture.h"
#include "live/tw-recorder.h"

#include <glib/gi18n.h>

enum {
  TICK_MS = 25
};

struct _TwListener {
  GObject parent;
  TwDocument *document;
  TwInputs *inputs;
  TwJobSlot *starter;
  gboolean awaits_inputs;
  char *wanted, *chosen; /* as asked for: now, and when the take began */
  TwInputDevice *input;  /* that is being started or heard */
  TwCapture *capture;
  guint ticker;
  TwTake *take;
  TwSource *source; /* of the take, in the document */
  char *record_path;
  TwRecorder *recorder;
};

typedef struct {
  TwInputDevice *input;
  TwTake *take;
} Start;

G_DEFINE_FINAL_TYPE(TwListener, tw_listener, G_TYPE_OBJECT)

enum {
  CHANGED,
  FAILED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void finish_recording(TwListener *self) {
  if (!self->recorder)
    return;
  g_autoptr(GError) error = NULL;
  g_clear_pointer(&self->record_path, g_free);
  if (!tw_recorder_finish(g_steal_pointer(&self->recorder), &error))
    g_signal_emit(self, signals[FAILED], 0, error);
}

static void drop_take(TwListener *self) {
  finish_recording(self);
  g_clear_pointer(&self->source, tw_source_unref);
  g_clear_pointer(&self->take, tw_take_unref);
}

static void stop_capture(TwListener *self) {
  self->awaits_inputs = FALSE;
  tw_job_slot_cancel(self->starter);
  g_clear_handle_id(&self->ticker, g_source_remove);
  g_clear_pointer(&self->capture, tw_capture_free);
  g_clear_pointer(&self->input, tw_input_device_free);
}

static void grow(TwListener *self) {
  const TwSourceInfo *shown = self->source ? tw_source_get_info(self->source) : NULL;
  if (shown && shown->offset + shown->frames == tw_take_get_state(self->take).frames)
    return;
  g_autoptr(TwSource) previous = self->source;
  self->source = tw_take_new_source(self->take);
  tw_document_grow(self->document, self->source);
}

static void fail(gpointer self, const GError *error) {
  tw_listener_pause(self);
  g_signal_emit(self, signals[FAILED], 0, error);
}

static gboolean tick(gpointer data) {
  TwListener *self = data;
  g_autoptr(GError) error = NULL;
  if (self->recorder && !tw_recorder_check(self->recorder, NULL)) {
    finish_recording(self);
    g_signal_emit(self, signals[CHANGED], 0);
  }
  if (tw_capture_check(self->capture, &error))
    grow(self);
  else
    fail(self, error);
  return G_SOURCE_CONTINUE;
}

static void start_free(gpointer data) {
  Start *start = data;
  tw_input_device_free(start->input);
  g_clear_pointer(&start->take, tw_take_unref);
  g_free(start);
}

static gpointer start_capture(TwJob *job, gpointer request, GError **error) {
  const Start *start = request;
  return tw_capture_start(start->input, start->take, TW_TAKE_SECONDS, tw_job_get_cancellable(job),
                          error);
}

static void on_started(gpointer owner, gpointer capture, gboolean is_final) {
  TwListener *self = owner;
  self->capture = capture;
  if (tw_capture_get_take(capture) != self->take) {
    drop_take(self);
    self->take = tw_take_ref(tw_capture_get_take(capture));
    g_free(self->chosen);
    self->chosen = g_strdup(self->wanted);
    if (self->record_path)
      self->recorder = tw_recorder_start(self->take, self->record_path);
  }
  self->ticker = g_timeout_add(TICK_MS, tick, self);
  grow(self);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void on_inputs_refreshed(TwListener *self) {
  if (!self->awaits_inputs)
    return;
  self->awaits_inputs = FALSE;
  g_autoptr(GError) error = NULL;
  const TwInputDevice *input = tw_inputs_find(self->inputs, self->wanted, &error);
  if (!input) {
    fail(self, error);
    return;
  }
  self->input = tw_input_device_copy(input);
  Start start = {.input = tw_input_device_copy(input)};
  if (tw_listener_continues_with(self, self->wanted))
    start.take = tw_take_ref(self->take);
  tw_job_slot_run(self->starter, g_memdup2(&start, sizeof start));
}

static void on_inputs_changed(TwListener *self) {
  if (!self->input || tw_inputs_find(self->inputs, self->input->id, NULL))
    return;
  g_autoptr(GError) error = g_error_new(
      TW_ERROR, TW_ERROR_UNAVAILABLE,
      _("“%s” is gone, so listening has paused. Connect it and press Live again, or choose another "
        "input."),
      self->input->label);
  fail(self, error);
}

static gboolean is_overlaid(TwListener *self) {
  for (int layer = 1; layer < tw_document_count_layers(self->document); layer++)
    if (tw_document_get_layer(self->document, layer)->source == self->source)
      return TRUE;
  return FALSE;
}

static void on_source_changed(TwListener *self) {
  if (tw_document_get_source(self->document) == self->source ||
      tw_listener_get_state(self) == TW_LISTENER_OFF)
    return;
  stop_capture(self);
  if (!is_overlaid(self))
    drop_take(self);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void dispose(GObject *object) {
  stop_capture(TW_LISTENER(object));
  drop_take(TW_LISTENER(object));
  G_OBJECT_CLASS(tw_listener_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  TwListener *self = TW_LISTENER(object);
  tw_job_slot_free(self->starter);
  g_object_unref(self->inputs);
  g_object_unref(self->document);
  g_free(self->wanted);
  g_free(self->chosen);
  g_free(self->record_path);
  G_OBJECT_CLASS(tw_listener_parent_class)->finalize(object);
}

static void tw_listener_class_init(TwListenerClass *klass) {
  static const char *const names[] = {"changed", "failed"};
  G_OBJECT_CLASS(klass)->dispose = dispose;
  G_OBJECT_CLASS(klass)->finalize = finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], TW_TYPE_LISTENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, i == FAILED, G_TYPE_ERROR);
}

static void tw_listener_init(TwListener *self) {
  static const TwJobClass starter = {
      .run = start_capture,
      .free_request = start_free,
      .free_result = (GDestroyNotify)tw_capture_free,
      .deliver = on_started,
      .fail = fail,
      .starts_sound = TRUE,
  };
  self->starter = tw_job_slot_new(&starter, self);
  self->inputs = tw_inputs_new();
  g_signal_connect_object(self->inputs, "changed", G_CALLBACK(on_inputs_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->inputs, "refreshed", G_CALLBACK(on_inputs_refreshed), self,
                          G_CONNECT_SWAPPED);
}

TwListener *tw_listener_new(TwDocument *document) {
  TwListener *self = g_object_new(TW_TYPE_LISTENER, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "source-changed", G_CALLBACK(on_source_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

TwInputs *tw_listener_get_inputs(TwListener *self) {
  return self->inputs;
}

TwListenerState tw_listener_get_state(TwListener *self) {
  if (self->capture)
    return TW_LISTENER_LISTENING;
  if (self->awaits_inputs || self->input)
    return TW_LISTENER_STARTING;
  return self->take ? TW_LISTENER_PAUSED : TW_LISTENER_OFF;
}

TwTake *tw_listener_get_take(TwListener *self) {
  return self->take;
}

const char *tw_listener_get_input_label(TwListener *self) {
  return self->input ? self->input->label : NULL;
}

void tw_listener_listen(TwListener *self, const char *input) {
  g_autofree char *previous = self->wanted;
  self->wanted = g_strdup(input);
  tw_listener_pause(self);
  self->awaits_inputs = TRUE;
  tw_inputs_refresh(self->inputs);
  g_signal_emit(self, signals[CHANGED], 0);
}

void tw_listener_pause(TwListener *self) {
  gboolean was_listening = self->capture != NULL;
  stop_capture(self);
  if (was_listening) {
    grow(self);
    tw_document_settle(self->document);
  }
  g_signal_emit(self, signals[CHANGED], 0);
}

gboolean tw_listener_continues_with(TwListener *self, const char *input) {
  return self->take && g_strcmp0(input, self->chosen) == 0;
}

void tw_listener_record_to(TwListener *self, const char *path) {
  g_return_if_fail(!self->recorder);
  g_free(self->record_path);
  self->record_path = g_strdup(path);
}

const char *tw_listener_get_recording(TwListener *self) {
  return self->recorder && tw_recorder_check(self->recorder, NULL) ? self->record_path : NULL;
}
