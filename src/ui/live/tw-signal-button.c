#include "ui/live/tw-signal-button.h"

#include "analysis/tw-stimulus.h"
#include "audio/live/tw-loop.h"
#include "document/tw-job.h"
#include "ui/tw-player.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIRST_LEVEL_DB (-40.0)
#define HIGHEST_SINE_HZ 20000.0
#define PERIOD_S 8.0 /* longer than the delays that a response looks for; any whole Hz fits it */

struct _TwSignalButton {
  AdwBin parent;
  TwListener *listener;
  GSimpleAction *action;
  TwJobSlot *maker;
  TwPlayer *player;
  int kind; /* a TwStimulusKind, or −1 */
  GtkMenuButton *signal_button;
  GtkBox *kinds;
  GtkSpinButton *signal_level, *signal_frequency;
  GtkCheckButton *is_reference;
};

G_DEFINE_FINAL_TYPE(TwSignalButton, tw_signal_button, ADW_TYPE_BIN)

static guint changed_signal;

static gpointer make_loop(TwJob *job, gpointer request, GError **error) {
  const TwStimulus *stimulus = request;
  size_t count = 0;
  float *samples = tw_stimulus_make(stimulus, &count, tw_job_get_cancellable(job), error);
  return samples ? tw_loop_new(_(tw_stimulus_names[stimulus->kind].label), samples, count,
                               stimulus->sample_rate)
                 : NULL;
}

static void play(gpointer owner, gpointer result, gboolean is_final) {
  TwSignalButton *self = owner;
  g_autoptr(TwSource) loop = result;
  tw_player_play(self->player,
                 &(TwClip){.source = loop, .span = {0, tw_source_get_info(loop)->frames}});
  tw_take_set_played(tw_listener_get_take(self->listener),
                     gtk_check_button_get_active(self->is_reference) ? loop : NULL);
  g_signal_emit(self, changed_signal, 0);
}

static void start(TwSignalButton *self) {
  if (self->kind < 0)
    return;
  TwStimulus stimulus = {
      .kind = self->kind,
      .sample_rate = tw_take_get_info(tw_listener_get_take(self->listener))->sample_rate,
      .duration = PERIOD_S,
      .level_db = gtk_spin_button_get_value(self->signal_level),
  };
  if (self->kind == TW_STIMULUS_SINE)
    stimulus.frequencies[0] = gtk_spin_button_get_value_as_int(self->signal_frequency);
  tw_job_slot_run(self->maker, g_memdup2(&stimulus, sizeof stimulus));
}

static void set_kind(TwSignalButton *self, int kind) {
  tw_job_slot_cancel(self->maker);
  tw_player_stop(self->player);
  self->kind = -1;
  gtk_spin_button_set_value(self->signal_level, FIRST_LEVEL_DB);
  self->kind = kind;
  g_simple_action_set_state(self->action,
                            g_variant_new_string(kind < 0 ? "none" : tw_stimulus_names[kind].name));
  gtk_menu_button_set_label(self->signal_button,
                            kind < 0 ? _("Test Signal") : _(tw_stimulus_names[kind].label));
  gtk_widget_set_sensitive(GTK_WIDGET(self->signal_level), kind >= 0);
  gtk_widget_set_sensitive(GTK_WIDGET(self->signal_frequency), kind == TW_STIMULUS_SINE);
  /* A paused take keeps what was played, so that its response can still be measured. */
  if (tw_listener_get_state(self->listener) == TW_LISTENER_LISTENING) {
    tw_take_set_played(tw_listener_get_take(self->listener), NULL);
    g_signal_emit(self, changed_signal, 0);
  }
  start(self);
}

static void choose_kind(TwSignalButton *self, GVariant *name) {
  set_kind(self, tw_names_parse(tw_stimulus_names, g_variant_get_string(name, NULL), "", NULL));
}

static void on_failed(gpointer self, const GError *error) {
  set_kind(self, -1);
  tw_show_error(self, error);
}

/* A sine that is too high would fail, and its frequency can be lowered only while it plays. */
static void limit_frequency(TwSignalButton *self) {
  double nyquist = tw_take_get_info(tw_listener_get_take(self->listener))->sample_rate / 2;
  double lowest = 0;
  gtk_spin_button_get_range(self->signal_frequency, &lowest, NULL);
  gtk_spin_button_set_range(self->signal_frequency, lowest,
                            MIN(HIGHEST_SINE_HZ, ceil(nyquist) - 1));
}

static void on_listener_changed(TwSignalButton *self) {
  gboolean is_listening = tw_listener_get_state(self->listener) == TW_LISTENER_LISTENING;
  if (is_listening == g_action_get_enabled(G_ACTION(self->action)))
    return;
  g_simple_action_set_enabled(self->action, is_listening);
  set_kind(self, -1);
  if (is_listening)
    limit_frequency(self);
}

static void dispose(GObject *object) {
  TwSignalButton *self = TW_SIGNAL_BUTTON(object);
  self->kind = -1;
  g_clear_pointer(&self->maker, tw_job_slot_free);
  g_clear_object(&self->player);
  g_clear_object(&self->action);
  G_OBJECT_CLASS(tw_signal_button_parent_class)->dispose(object);
}

static void tw_signal_button_class_init(TwSignalButtonClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  changed_signal = g_signal_new("changed", TW_TYPE_SIGNAL_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/live/tw-signal-button.ui");
  gtk_widget_class_bind_template_child(widget_class, TwSignalButton, signal_button);
  gtk_widget_class_bind_template_child(widget_class, TwSignalButton, kinds);
  gtk_widget_class_bind_template_child(widget_class, TwSignalButton, signal_level);
  gtk_widget_class_bind_template_child(widget_class, TwSignalButton, signal_frequency);
  gtk_widget_class_bind_template_child(widget_class, TwSignalButton, is_reference);
  gtk_widget_class_bind_template_callback(widget_class, start);
}

/* The arrow keys move only within a group. */
static void add_choice(TwSignalButton *self, const char *name, const char *label) {
  GtkWidget *group = gtk_widget_get_last_child(GTK_WIDGET(self->kinds));
  gtk_box_append(self->kinds, g_object_new(GTK_TYPE_CHECK_BUTTON, "name", name, "label", label,
                                           "group", group, "action-name", "live.signal",
                                           "action-target", g_variant_new_string(name), NULL));
}

static void tw_signal_button_init(TwSignalButton *self) {
  static const TwJobClass maker = {
      .run = make_loop,
      .free_request = g_free,
      .free_result = (GDestroyNotify)tw_source_unref,
      .deliver = play,
      .fail = on_failed,
  };
  self->kind = -1;
  gtk_widget_init_template(GTK_WIDGET(self));
  self->maker = tw_job_slot_new(&maker, self);
  self->player = tw_player_new();
  g_signal_connect_swapped(self->player, "failed", G_CALLBACK(on_failed), self);
  add_choice(self, "none", _("No signal"));
  for (const TwName *kind = tw_stimulus_names; kind->name; kind++)
    add_choice(self, kind->name, _(kind->label));
}

void tw_signal_button_connect(TwSignalButton *self, TwListener *listener, GActionMap *actions) {
  self->listener = listener; /* the bar owns both */
  self->action =
      g_simple_action_new_stateful("signal", G_VARIANT_TYPE_STRING, g_variant_new_string("none"));
  g_action_map_add_action(actions, G_ACTION(self->action));
  g_signal_connect_object(self->action, "change-state", G_CALLBACK(choose_kind), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(listener, "changed", G_CALLBACK(on_listener_changed), self,
                          G_CONNECT_SWAPPED);
  on_listener_changed(self);
}
