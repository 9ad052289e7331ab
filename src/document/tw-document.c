#include "document/tw-document.h"

#include "document/tw-options.h"

struct _TwDocument {
  GObject parent;
  TwLayer layers[TW_MAX_LAYERS];
  int n_layers;
  gboolean shows_difference;
  TwWindowKind window_before_whole;
  TwSettings settings;
  gint64 playhead;
  gboolean is_live;
  TwBand box; /* empty if there is none */
};

G_DEFINE_FINAL_TYPE(TwDocument, tw_document, G_TYPE_OBJECT)

enum {
  SOURCE_CHANGED,
  SETTINGS_CHANGED,
  PLAYHEAD_MOVED,
  LAYERS_CHANGED,
  SOURCE_GROWN,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void finalize(GObject *object) {
  TwDocument *self = TW_DOCUMENT(object);
  for (int i = 0; i < self->n_layers; i++)
    tw_source_unref(self->layers[i].source);
  G_OBJECT_CLASS(tw_document_parent_class)->finalize(object);
}

static void tw_document_class_init(TwDocumentClass *klass) {
  static const char *const names[] = {"source-changed", "settings-changed", "playhead-moved",
                                      "layers-changed", "source-grown"};
  G_OBJECT_CLASS(klass)->finalize = finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], TW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void tw_document_init(TwDocument *self) {
  self->playhead = -1;
  self->shows_difference = TRUE;
}

TwDocument *tw_document_new(const TwSettings *settings) {
  TwDocument *self = g_object_new(TW_TYPE_DOCUMENT, NULL);
  self->settings = *settings;
  self->window_before_whole = settings->window.kind;
  return self;
}

TwSource *tw_document_get_source(TwDocument *self) {
  return self->layers[0].source;
}

static void fit_settings(TwSettings *settings, const TwSourceInfo *info) {
  settings->start = settings->duration = 0;
  if (settings->channel > info->channels || (settings->channel < 0 && info->channels < 2))
    settings->channel = TW_CHANNEL_ALL;
}

static void announce_source(TwDocument *self, gboolean is_live) {
  self->is_live = is_live;
  self->playhead = -1;
  self->box = (TwBand){0};
  g_signal_emit(self, signals[SOURCE_CHANGED], 0);
  g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
  g_signal_emit(self, signals[LAYERS_CHANGED], 0);
}

void tw_document_set_source(TwDocument *self, TwSource *source) {
  /* The first audio keeps what the command line chose, and the analysis says if that is wrong. */
  if (self->n_layers > 0)
    fit_settings(&self->settings, tw_source_get_info(source));
  g_autoptr(GPtrArray) previous = g_ptr_array_new_with_free_func((GDestroyNotify)tw_source_unref);
  for (int i = 0; i < self->n_layers; i++)
    g_ptr_array_add(previous, self->layers[i].source);
  self->layers[0] = (TwLayer){.source = tw_source_ref(source)};
  self->n_layers = 1;
  announce_source(self, FALSE);
}

void tw_document_grow(TwDocument *self, TwSource *source) {
  g_autoptr(TwSource) previous = self->layers[0].source;
  self->layers[0].source = tw_source_ref(source);
  if (self->is_live) {
    g_signal_emit(self, signals[SOURCE_GROWN], 0);
    return;
  }
  self->n_layers = MAX(self->n_layers, 1);
  fit_settings(&self->settings, tw_source_get_info(source));
  announce_source(self, TRUE);
}

void tw_document_settle(TwDocument *self) {
  if (self->is_live)
    announce_source(self, FALSE);
}

gboolean tw_document_is_live(TwDocument *self) {
  return self->is_live;
}

int tw_document_count_layers(TwDocument *self) {
  return self->n_layers;
}

const TwLayer *tw_document_get_layer(TwDocument *self, int index) {
  return &self->layers[index];
}

void tw_document_set_layer_hidden(TwDocument *self, int index, gboolean is_hidden) {
  self->layers[index].is_hidden = is_hidden;
  g_signal_emit(self, signals[LAYERS_CHANGED], 0);
}

void tw_document_set_layer_matched(TwDocument *self, int index, gboolean is_matched) {
  self->layers[index].is_matched = is_matched && index > 0;
  g_signal_emit(self, signals[LAYERS_CHANGED], 0);
}

void tw_document_add_layer(TwDocument *self, TwSource *source) {
  g_return_if_fail(self->n_layers > 0 && self->n_layers < TW_MAX_LAYERS);
  self->layers[self->n_layers++] = (TwLayer){.source = tw_source_ref(source)};
  g_signal_emit(self, signals[LAYERS_CHANGED], 0);
}

void tw_document_remove_layer(TwDocument *self, int index) {
  g_return_if_fail(index > 0 && index < self->n_layers);
  g_autoptr(TwSource) removed = self->layers[index].source;
  self->n_layers--;
  for (int i = index; i < self->n_layers; i++)
    self->layers[i] = self->layers[i + 1];
  self->layers[0].is_hidden &= self->n_layers > 1;
  g_signal_emit(self, signals[LAYERS_CHANGED], 0);
}

void tw_document_replace_source(TwDocument *self, TwSource *source) {
  g_autoptr(TwSource) previous = self->layers[0].source;
  fit_settings(&self->settings, tw_source_get_info(source));
  self->layers[0].source = tw_source_ref(source);
  announce_source(self, FALSE);
}

void tw_document_raise_layer(TwDocument *self, int index) {
  TwLayer raised = self->layers[index];
  self->layers[index] = self->layers[0];
  self->layers[index].is_matched = raised.is_matched;
  self->layers[0] = (TwLayer){.source = raised.source};
  if (!tw_settings_check(&self->settings, tw_source_get_info(raised.source), NULL))
    fit_settings(&self->settings, tw_source_get_info(raised.source));
  announce_source(self, FALSE);
}

gboolean tw_document_get_shows_difference(TwDocument *self) {
  return self->shows_difference;
}

void tw_document_set_shows_difference(TwDocument *self, gboolean shows_difference) {
  self->shows_difference = shows_difference;
  g_signal_emit(self, signals[LAYERS_CHANGED], 0);
}

const TwSettings *tw_document_get_settings(TwDocument *self) {
  return &self->settings;
}

gboolean tw_document_set_settings(TwDocument *self, const TwSettings *settings, GError **error) {
  TwSource *source = tw_document_get_source(self);
  if (!tw_settings_check(settings, source ? tw_source_get_info(source) : NULL, error))
    return FALSE;
  self->settings = *settings;
  if (self->is_live)
    self->settings.start = self->settings.duration = 0;
  g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
  return TRUE;
}

gboolean tw_document_set_option(TwDocument *self, const char *name, const char *text,
                                GError **error) {
  TwSettings settings = self->settings;
  if (!tw_options_set(&settings, name, text, error))
    return FALSE;
  if (settings.is_whole && !self->settings.is_whole) {
    self->window_before_whole = settings.window.kind;
    settings.window.kind = TW_WINDOW_RECTANGULAR;
  } else if (!settings.is_whole && self->settings.is_whole &&
             settings.window.kind == TW_WINDOW_RECTANGULAR) {
    settings.window.kind = self->window_before_whole;
  }
  return tw_document_set_settings(self, &settings, error);
}

void tw_document_set_view(TwDocument *self, const TwView *view) {
  self->settings.view = *view;
  g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
}

void tw_document_select(TwDocument *self, TwSpan span) {
  tw_document_select_box(self, span, (TwBand){0});
}

const TwBand *tw_document_get_box(TwDocument *self) {
  return self->box.low < self->box.high ? &self->box : NULL;
}

void tw_document_select_box(TwDocument *self, TwSpan span, TwBand band) {
  if (self->is_live)
    return;
  self->box = band;
  double sample_rate = tw_source_get_info(self->layers[0].source)->sample_rate;
  self->settings.start = span.count ? span.start / sample_rate : 0;
  self->settings.duration = span.count / sample_rate;
  tw_document_set_playhead(self, -1);
  g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
}

gint64 tw_document_get_playhead(TwDocument *self) {
  return self->playhead;
}

void tw_document_set_playhead(TwDocument *self, gint64 frame) {
  if (frame == self->playhead || self->is_live)
    return;
  self->playhead = frame;
  g_signal_emit(self, signals[PLAYHEAD_MOVED], 0);
}
