#include "ui/analyse/tw-notices.h"

#include "document/tw-advice.h"
#include "document/tw-store.h"

#include <glib/gi18n.h>

struct _TwNotices {
  GtkBox parent;
  TwAnalyser *analyser;
  TwDocument *document;
  char *dismissed;
  gboolean is_held;
  GError *microphone_error;
  GtkWidget *calibration_bar, *warning_bar, *bands_offer, *whole_offer;
  GtkLabel *calibration_text, *warnings;
};

G_DEFINE_FINAL_TYPE(TwNotices, tw_notices, GTK_TYPE_BOX)

static void show_calibration(TwNotices *self) {
  g_autofree char *words =
      tw_scaling_describe_calibration(&tw_document_get_settings(self->document)->scaling);
  /* Translators: %s is as in "0 dBFS = 120.00 dB SPL". */
  g_autofree char *text = words ? g_strdup_printf(_("Calibrated: %s"), words) : NULL;
  g_autofree char *both = g_strjoin(
      "\n", text ?: "", self->microphone_error ? self->microphone_error->message : NULL, NULL);
  gtk_label_set_text(self->calibration_text, g_strstrip(both));
  gtk_widget_set_css_classes(
      self->calibration_bar,
      (const char *[]){"compact", self->microphone_error ? "warning-bar" : "calibration-bar",
                       NULL});
  gtk_widget_set_visible(self->calibration_bar, *both != '\0');
}

static void check_microphone(TwNotices *self) {
  g_clear_error(&self->microphone_error);
  tw_store_check_microphone(tw_document_get_settings(self->document), &self->microphone_error);
  show_calibration(self);
}

static void on_settings_changed(TwNotices *self) {
  if (tw_document_get_settings(self->document)->scaling.microphone)
    g_clear_error(&self->microphone_error);
  show_calibration(self);
}

/* `name` says which of several files it is about, and may be NULL. */
static void add_sentence(GString *text, const char *name, const char *sentence) {
  g_autofree char *named = name && !strstr(sentence, name) ? g_strconcat(name, ": ", sentence, NULL)
                                                           : g_strdup(sentence);
  if (!strstr(text->str, named))
    g_string_append_printf(text, "%s%s", text->len ? " " : "", named);
}

static void add_sentences(GString *text, const char *name, char **sentences) {
  for (; *sentences; sentences++)
    add_sentence(text, name, *sentences);
}

static void add_overlays(TwNotices *self, GString *text, TwResults shown) {
  for (int layer = 1; layer < tw_document_count_layers(self->document); layer++) {
    TwSource *source = tw_document_get_layer(self->document, layer)->source;
    const char *name = tw_source_get_info(source)->name;
    g_auto(GStrv) warnings = tw_source_dup_warnings(source);
    const GError *error = NULL;
    tw_analyser_get_layer_findings(self->analyser, layer, shown, &error);
    add_sentences(text, name, warnings);
    if (error)
      add_sentence(text, name, error->message);
  }
}

static void show_warnings(TwNotices *self) {
  if (self->is_held)
    return;
  TwResults wanted = tw_analyser_get_wanted(self->analyser); /* both, while the views change over */
  TwResults shown = wanted & TW_RESULT_BANDS ?: wanted & TW_RESULT_RESPONSE ?: TW_RESULT_CURVE;
  const TwFindings *spectrum = tw_analyser_get_findings(self->analyser);
  const TwFindings *findings = tw_analyser_get_layer_findings(self->analyser, 0, shown, NULL);
  gboolean is_busy = tw_analyser_get_state(self->analyser) == TW_ANALYSER_BUSY;
  /* Advice that came and went with every draft would make the plots jump. */
  if (spectrum && is_busy && (!findings || spectrum->spectrum->origin.is_draft) &&
      *gtk_label_get_text(self->warnings))
    return;

  gboolean has_advice =
      findings && (shown != TW_RESULT_CURVE || tw_document_get_playhead(self->document) < 0);
  g_autoptr(GString) text = g_string_new(NULL);
  if (spectrum)
    add_sentences(text, NULL, spectrum->spectrum->origin.warnings);
  if (has_advice) {
    g_auto(GStrv) advice = tw_findings_dup_warnings(findings);
    add_sentences(text, NULL, advice);
  }
  add_overlays(self, text, shown);
  has_advice &= shown == TW_RESULT_CURVE;
  gtk_widget_set_visible(self->bands_offer,
                         has_advice && findings->curve->smoothing != TW_SMOOTHING_NONE);
  gtk_widget_set_visible(self->whole_offer,
                         has_advice && tw_advice_wants_whole_frame(findings->spectrum) &&
                             !tw_document_get_settings(self->document)->is_whole);
  gtk_label_set_text(self->warnings, text->str);
  gtk_widget_set_visible(self->warning_bar,
                         text->len > 0 && g_strcmp0(text->str, self->dismissed) != 0);
}

static void dismiss(TwNotices *self) {
  g_free(self->dismissed);
  self->dismissed = g_strdup(gtk_label_get_text(self->warnings));
  gtk_widget_set_visible(self->warning_bar, FALSE);
}

static void on_source_changed(TwNotices *self) {
  g_clear_pointer(&self->dismissed, g_free);
  show_warnings(self);
}

static void finalize(GObject *object) {
  g_free(TW_NOTICES(object)->dismissed);
  g_clear_error(&TW_NOTICES(object)->microphone_error);
  G_OBJECT_CLASS(tw_notices_parent_class)->finalize(object);
}

static void tw_notices_class_init(TwNoticesClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-notices.ui");
  gtk_widget_class_bind_template_child(widget_class, TwNotices, calibration_bar);
  gtk_widget_class_bind_template_child(widget_class, TwNotices, calibration_text);
  gtk_widget_class_bind_template_child(widget_class, TwNotices, warning_bar);
  gtk_widget_class_bind_template_child(widget_class, TwNotices, warnings);
  gtk_widget_class_bind_template_child(widget_class, TwNotices, bands_offer);
  gtk_widget_class_bind_template_child(widget_class, TwNotices, whole_offer);
  gtk_widget_class_bind_template_callback(widget_class, dismiss);
}

static void tw_notices_init(TwNotices *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void tw_notices_set_analyser(TwNotices *self, TwAnalyser *analyser) {
  self->analyser = analyser;
  self->document = tw_analyser_get_document(analyser);
  g_signal_connect_object(analyser, "activity", G_CALLBACK(show_warnings), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "source-changed", G_CALLBACK(on_source_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "settings-changed", G_CALLBACK(on_settings_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(tw_store_get(), "changed::microphone", G_CALLBACK(check_microphone), self,
                          G_CONNECT_SWAPPED);
  check_microphone(self);
}

void tw_notices_hold(TwNotices *self, gboolean is_held) {
  self->is_held = is_held;
  show_warnings(self);
}
