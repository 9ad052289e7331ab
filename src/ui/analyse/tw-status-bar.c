#include "ui/analyse/tw-status-bar.h"

#include "base/tw-clock.h"
#include "base/tw-number.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHOW_AFTER_S 0.4

enum {
  POLL_MS = 100
};

struct _TwStatusBar {
  GtkBox parent;
  TwAnalyser *analyser;
  guint timer;
  double quiet_until;
  char *status;
  double fraction;
  gboolean is_busy;
};

G_DEFINE_FINAL_TYPE(TwStatusBar, tw_status_bar, GTK_TYPE_BOX)

enum {
  PROP_ANALYSER = 1,
  PROP_STATUS,
  PROP_FRACTION,
  PROP_BUSY,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static void show_status(TwStatusBar *self, gboolean is_busy, const char *status) {
  g_free(self->status);
  self->status = g_strdup(status);
  self->is_busy = is_busy;
  for (guint id = PROP_STATUS; id <= PROP_BUSY; id++)
    g_object_notify_by_pspec(G_OBJECT(self), properties[id]);
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

static gboolean show_progress(gpointer data) {
  TwStatusBar *self = data;
  if (tw_clock_now() < self->quiet_until)
    return G_SOURCE_CONTINUE;
  double seconds_left = 0;
  tw_analyser_get_progress(self->analyser, &self->fraction, &seconds_left);
  g_autofree char *left = tw_number_format_duration(ceil(seconds_left));
  g_autofree char *estimate = g_strdup_printf(_("Analysing: about %s left"), left);
  show_status(self, TRUE, seconds_left > 1 ? estimate : _("Analysing…"));
  return G_SOURCE_CONTINUE;
}

static void on_activity(TwStatusBar *self) {
  TwAnalyserState state = tw_analyser_get_state(self->analyser);
  if (state == TW_ANALYSER_BUSY && self->timer)
    return;
  g_clear_handle_id(&self->timer, g_source_remove);
  /* Hiding it even for a moment would lose a click on Try Again that is under way. */
  gtk_widget_set_visible(GTK_WIDGET(self), state == TW_ANALYSER_HALTED);
  if (state == TW_ANALYSER_BUSY) {
    self->quiet_until = tw_clock_now() + SHOW_AFTER_S;
    self->timer = g_timeout_add(POLL_MS, show_progress, self);
  } else if (state == TW_ANALYSER_HALTED) {
    show_status(self, FALSE, _("The plots are not up to date"));
  }
}

/* Drags and playback keep the analyser busy with one short job after another; that is not slow. */
static void on_change(TwStatusBar *self) {
  self->quiet_until = tw_clock_now() + SHOW_AFTER_S;
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  TwStatusBar *self = TW_STATUS_BAR(object);
  TwAnalyser *analyser = g_value_get_object(value);
  TwDocument *document = tw_analyser_get_document(analyser);
  self->analyser = analyser; /* the page owns both */
  g_signal_connect_object(analyser, "activity", G_CALLBACK(on_activity), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(on_change), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "playhead-moved", G_CALLBACK(on_change), self,
                          G_CONNECT_SWAPPED);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  TwStatusBar *self = TW_STATUS_BAR(object);
  if (id == PROP_ANALYSER)
    g_value_set_object(value, self->analyser);
  else if (id == PROP_STATUS)
    g_value_set_string(value, self->status);
  else if (id == PROP_FRACTION)
    g_value_set_double(value, self->fraction);
  else
    g_value_set_boolean(value, self->is_busy);
}

/* The bar may outlive its page, and with it the analyser that the timer asks. */
static void unroot(GtkWidget *widget) {
  TwStatusBar *self = TW_STATUS_BAR(widget);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_signal_handlers_disconnect_by_data(self->analyser, self);
  GTK_WIDGET_CLASS(tw_status_bar_parent_class)->unroot(widget);
}

static void dispose(GObject *object) {
  g_clear_pointer(&TW_STATUS_BAR(object)->status, g_free);
  G_OBJECT_CLASS(tw_status_bar_parent_class)->dispose(object);
}

static void tw_status_bar_class_init(TwStatusBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  widget_class->unroot = unroot;
  properties[PROP_ANALYSER] = g_param_spec_object("analyser", NULL, NULL, TW_TYPE_ANALYSER,
                                                  G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY);
  properties[PROP_STATUS] = g_param_spec_string("status", NULL, NULL, NULL, G_PARAM_READABLE);
  properties[PROP_FRACTION] =
      g_param_spec_double("fraction", NULL, NULL, 0, 1, 0, G_PARAM_READABLE);
  properties[PROP_BUSY] = g_param_spec_boolean("busy", NULL, NULL, FALSE, G_PARAM_READABLE);
  g_object_class_install_properties(object_class, N_PROPS, properties);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-status-bar.ui");
}

static void tw_status_bar_init(TwStatusBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
