#include "ui/analyse/tw-status-bar.h"

#include "base/tw-clock.h"
#include "base/tw-number.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHOW_AFTER_S 0.4

enum {
  POLL_MS = 100
};

#define TW_TYPE_STATUS_BAR (tw_status_bar_get_type())
G_DECLARE_FINAL_TYPE(TwStatusBar, tw_status_bar, TW, STATUS_BAR, GtkBox)

struct _TwStatusBar {
  GtkBox parent;
  TwAnalyser *analyser;
  guint timer;
  double quiet_until;
  GtkLabel *status;
  GtkProgressBar *progress;
  GtkWidget *stop_button, *resume_button;
};

G_DEFINE_FINAL_TYPE(TwStatusBar, tw_status_bar, GTK_TYPE_BOX)

static void show_as(TwStatusBar *self, gboolean is_busy, const char *text) {
  gtk_label_set_text(self->status, text);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), is_busy);
  gtk_widget_set_visible(self->stop_button, is_busy);
  gtk_widget_set_visible(self->resume_button, !is_busy);
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

static gboolean show_progress(gpointer data) {
  TwStatusBar *self = data;
  if (tw_clock_now() < self->quiet_until)
    return G_SOURCE_CONTINUE;
  double fraction = 0, seconds_left = 0;
  tw_analyser_get_progress(self->analyser, &fraction, &seconds_left);
  g_autofree char *left = tw_number_format_duration(ceil(seconds_left));
  g_autofree char *estimate = g_strdup_printf(_("Analysing: about %s left"), left);
  gtk_progress_bar_set_fraction(self->progress, fraction);
  show_as(self, TRUE, seconds_left > 1 ? estimate : _("Analysing…"));
  return G_SOURCE_CONTINUE;
}

static void on_activity(TwStatusBar *self) {
  TwAnalyserState state = tw_analyser_get_state(self->analyser);
  if (state == TW_ANALYSER_BUSY && self->timer)
    return;
  g_clear_handle_id(&self->timer, g_source_remove);
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
  if (state == TW_ANALYSER_BUSY) {
    self->quiet_until = tw_clock_now() + SHOW_AFTER_S;
    self->timer = g_timeout_add(POLL_MS, show_progress, self);
  } else if (state == TW_ANALYSER_HALTED) {
    show_as(self, FALSE, _("The plots are not up to date"));
  }
}

/* Drags and playback keep the analyser busy with one short job after another; that is not slow. */
static void on_change(TwStatusBar *self) {
  self->quiet_until = tw_clock_now() + SHOW_AFTER_S;
}

static void dispose(GObject *object) {
  g_clear_handle_id(&TW_STATUS_BAR(object)->timer, g_source_remove);
  G_OBJECT_CLASS(tw_status_bar_parent_class)->dispose(object);
}

static void tw_status_bar_class_init(TwStatusBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-status-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, TwStatusBar, status);
  gtk_widget_class_bind_template_child(widget_class, TwStatusBar, progress);
  gtk_widget_class_bind_template_child(widget_class, TwStatusBar, stop_button);
  gtk_widget_class_bind_template_child(widget_class, TwStatusBar, resume_button);
}

static void tw_status_bar_init(TwStatusBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *tw_status_bar_new(TwAnalyser *analyser) {
  TwStatusBar *self = g_object_new(TW_TYPE_STATUS_BAR, NULL);
  TwDocument *document = tw_analyser_get_document(analyser);
  self->analyser = analyser;
  g_signal_connect_object(analyser, "activity", G_CALLBACK(on_activity), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(on_change), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "playhead-moved", G_CALLBACK(on_change), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
