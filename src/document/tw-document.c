#include "document/tw-document.h"

#include "document/tw-options.h"

struct _TwDocument {
  GObject parent;
  TwSource *source;
  TwSettings settings;
  gint64 playhead;
};

G_DEFINE_FINAL_TYPE(TwDocument, tw_document, G_TYPE_OBJECT)

enum {
  SOURCE_CHANGED,
  SETTINGS_CHANGED,
  PLAYHEAD_MOVED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void finalize(GObject *object) {
  g_clear_pointer(&TW_DOCUMENT(object)->source, tw_source_unref);
  G_OBJECT_CLASS(tw_document_parent_class)->finalize(object);
}

static void tw_document_class_init(TwDocumentClass *klass) {
  static const char *const names[] = {"source-changed", "settings-changed", "playhead-moved"};
  G_OBJECT_CLASS(klass)->finalize = finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], TW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void tw_document_init(TwDocument *self) {
  self->playhead = -1;
}

TwDocument *tw_document_new(const TwSettings *settings) {
  TwDocument *self = g_object_new(TW_TYPE_DOCUMENT, NULL);
  self->settings = *settings;
  return self;
}

TwSource *tw_document_get_source(TwDocument *self) {
  return self->source;
}

void tw_document_set_source(TwDocument *self, TwSource *source) {
  TwSettings *settings = &self->settings;
  /* The first audio keeps what the command line chose, and the analysis says if that is wrong. */
  if (self->source) {
    int n_channels = tw_source_get_info(source)->channels;
    settings->start = settings->duration = 0;
    if (settings->channel > n_channels || (settings->channel < 0 && n_channels < 2))
      settings->channel = TW_CHANNEL_ALL;
  }
  g_autoptr(TwSource) previous = self->source;
  self->source = tw_source_ref(source);
  self->playhead = -1;
  g_signal_emit(self, signals[SOURCE_CHANGED], 0);
  g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
}

const TwSettings *tw_document_get_settings(TwDocument *self) {
  return &self->settings;
}

gboolean tw_document_set_settings(TwDocument *self, const TwSettings *settings, GError **error) {
  if (!tw_settings_check(settings, self->source ? tw_source_get_info(self->source) : NULL, error))
    return FALSE;
  self->settings = *settings;
  g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
  return TRUE;
}

gboolean tw_document_set_option(TwDocument *self, const char *name, const char *text,
                                GError **error) {
  TwSettings settings = self->settings;
  return tw_options_set(&settings, name, text, error) &&
         tw_document_set_settings(self, &settings, error);
}

void tw_document_set_view(TwDocument *self, const TwView *view) {
  self->settings.view = *view;
  g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
}

void tw_document_select(TwDocument *self, TwSpan span) {
  double sample_rate = tw_source_get_info(self->source)->sample_rate;
  self->settings.start = span.count ? span.start / sample_rate : 0;
  self->settings.duration = span.count / sample_rate;
  tw_document_set_playhead(self, -1);
  g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
}

gint64 tw_document_get_playhead(TwDocument *self) {
  return self->playhead;
}

void tw_document_set_playhead(TwDocument *self, gint64 frame) {
  if (frame == self->playhead)
    return;
  self->playhead = frame;
  g_signal_emit(self, signals[PLAYHEAD_MOVED], 0);
}
