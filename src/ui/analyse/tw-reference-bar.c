#include "ui/analyse/tw-reference-bar.h"

#include "document/tw-job.h"
#include "plot/tw-text.h"
#include "ui/analyse/tw-option-binding.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>
#include <math.h>

struct _TwReferenceBar {
  GtkBox parent;
  TwAnalyser *analyser;
  TwJobSlot *opener;
  GtkLabel *reference_name;
  GtkWidget *clear_reference_button;
  TwValueEntry *delay_entry;
};

G_DEFINE_FINAL_TYPE(TwReferenceBar, tw_reference_bar, GTK_TYPE_BOX)

static void show_reference(TwReferenceBar *self) {
  TwSource *source = tw_analyser_get_stimulus(self->analyser);
  g_autofree char *channel = tw_channel_dup_label(1);
  gtk_label_set_text(self->reference_name, source ? tw_source_get_info(source)->name : channel);
}

static void set_reference(TwReferenceBar *self, TwSource *source) {
  gtk_widget_set_visible(self->clear_reference_button, source != NULL);
  tw_analyser_set_stimulus(self->analyser, source);
  show_reference(self);
}

static gpointer open_reference(TwJob *job, gpointer path, GError **error) {
  return tw_source_open(path, tw_job_get_cancellable(job), error);
}

static void on_opened(gpointer self, gpointer result, gboolean is_final) {
  g_autoptr(TwSource) source = result;
  set_reference(self, source);
}

static void on_failed(gpointer self, const GError *error) {
  tw_show_error(self, error);
}

static void on_chosen(GtkWidget *self, const char *path) {
  tw_job_slot_run(TW_REFERENCE_BAR(self)->opener, g_strdup(path));
}

static void choose_reference(GtkWidget *self) {
  tw_choose_file(self, _("Open the Reference"), tw_audio_filter_new(), on_chosen);
}

static void clear_reference(TwReferenceBar *self) {
  tw_job_slot_cancel(self->opener);
  set_reference(self, NULL);
}

/* While the field is empty, it shows the delay that was found. */
static void show_delay(TwReferenceBar *self) {
  const TwFindings *findings =
      tw_analyser_get_measurement(self->analyser, TW_RESULT_RESPONSE, NULL);
  double delay = findings ? findings->response->delay : NAN;
  g_autofree char *text = isnan(delay) ? g_strdup(_("auto")) : tw_text_format("%.6f", delay);
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->delay_entry), text);
}

static void dispose(GObject *object) {
  g_clear_pointer(&TW_REFERENCE_BAR(object)->opener, tw_job_slot_free);
  G_OBJECT_CLASS(tw_reference_bar_parent_class)->dispose(object);
}

static void tw_reference_bar_class_init(TwReferenceBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(TW_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-reference-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, TwReferenceBar, reference_name);
  gtk_widget_class_bind_template_child(widget_class, TwReferenceBar, clear_reference_button);
  gtk_widget_class_bind_template_child(widget_class, TwReferenceBar, delay_entry);
  gtk_widget_class_bind_template_callback(widget_class, choose_reference);
  gtk_widget_class_bind_template_callback(widget_class, clear_reference);
}

static void tw_reference_bar_init(TwReferenceBar *self) {
  static const TwJobClass opener = {
      .run = open_reference,
      .free_request = g_free,
      .free_result = (GDestroyNotify)tw_source_unref,
      .deliver = on_opened,
      .fail = on_failed,
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->opener = tw_job_slot_new(&opener, self);
}

void tw_reference_bar_set_analyser(TwReferenceBar *self, TwAnalyser *analyser) {
  self->analyser = analyser;
  tw_bind_entry(self->delay_entry, tw_analyser_get_document(analyser), "delay");
  g_signal_connect_object(analyser, "measurement-changed", G_CALLBACK(show_delay), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(analyser, "measurement-changed", G_CALLBACK(show_reference), self,
                          G_CONNECT_SWAPPED);
  set_reference(self, NULL);
  show_delay(self);
}
