#include "ui/live/tw-live-bar.h"

#include "base/tw-clock.h"
#include "base/tw-number.h"
#include "document/live/tw-analyser-live.h"
#include "ui/live/tw-input-menu.h"
#include "ui/live/tw-signal-button.h"
#include "ui/live/tw-take-keeper.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>
#include <math.h>

#define CLIPPING_SHOWN_S 1.0
#define STALL_S 2.0
#define SILENCE_S 1.0

enum {
  REFRESH_MS = 200
};

static const TwName averaging_names[] = {
    {"fast", N_("Fast")}, {"slow", N_("Slow")}, {"endless", N_("Endless")}, {0}};

struct _TwLiveBar {
  GtkBox parent;
  TwListener *listener;
  TwAnalyser *analyser;
  GtkWidget *plots;
  GSimpleActionGroup *actions;
  char *input; /* NULL for the desktop's default */
  guint timer;
  gint64 watched_from; /* clipping before this frame has been dismissed */
  GtkLabel *live_status, *live_alarm;
  GtkWidget *live_controls, *save_take_button;
  GtkMenuButton *averaging_button;
  TwSignalButton *signal;
};

G_DEFINE_FINAL_TYPE(TwLiveBar, tw_live_bar, GTK_TYPE_BOX)

static GSimpleAction *get_action(TwLiveBar *self, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static char *describe_state(TwLiveBar *self) {
  TwListenerState state = tw_listener_get_state(self->listener);
  TwTake *take = tw_listener_get_take(self->listener);
  if (state == TW_LISTENER_PAUSED)
    return g_strdup(_("Paused: not listening. Live goes on with this take."));
  if (state != TW_LISTENER_LISTENING)
    return g_strdup(_("Starting to listen…"));
  g_autofree char *time = tw_number_format_time(
      floor(tw_take_get_state(take).frames / tw_take_get_info(take)->sample_rate), 0);
  const char *path = tw_listener_get_recording(self->listener);
  g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
  g_autofree char *recording = name ? g_strdup_printf(_("recording to “%s”"), name) : NULL;
  g_autofree char *text =
      /* Translators: an input's name, and for how long. */
      g_strdup_printf(_("Listening to “%s” · %s s"), tw_listener_get_input_label(self->listener),
                      time);
  return g_strjoin(" · ", text, recording, NULL);
}

static char *describe_trouble(TwLiveBar *self) {
  TwTake *take = tw_listener_get_take(self->listener);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  if (tw_listener_get_state(self->listener) == TW_LISTENER_LISTENING) {
    TwTakeState state = tw_take_get_state(take);
    double rate = tw_take_get_info(take)->sample_rate;
    double since = (state.frames - state.last_clipped) / rate;
    if (state.last_clipped >= self->watched_from)
      g_strv_builder_add(builder, since < CLIPPING_SHOWN_S ? _("Clipping: turn the input down")
                                                           : _("It has clipped"));
    if (tw_clock_now() - state.appended_at > STALL_S)
      g_strv_builder_add(builder, _("The input sends nothing"));
    else if (state.n_silent > SILENCE_S * rate)
      g_strv_builder_add(builder, _("Silent: is it muted?"));
    if (tw_analyser_is_skipping(self->analyser))
      g_strv_builder_add(builder, _("Too slow: frames are skipped"));
  }
  g_auto(GStrv) troubles = g_strv_builder_end(builder);
  return g_strjoinv(" · ", troubles);
}

static void show_text(GtkLabel *label, const char *text) {
  if (!g_str_equal(text, gtk_label_get_text(label))) {
    gtk_label_set_text(label, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), text);
  }
  gtk_widget_set_visible(GTK_WIDGET(label), *text != '\0');
}

static gboolean refresh(gpointer data) {
  TwLiveBar *self = data;
  g_autofree char *state = describe_state(self);
  g_autofree char *trouble = describe_trouble(self);
  show_text(self->live_status, state);
  show_text(self->live_alarm, trouble);
  return G_SOURCE_CONTINUE;
}

static void restart(TwLiveBar *self) {
  TwTake *take = tw_listener_get_take(self->listener);
  self->watched_from = take ? tw_take_get_state(take).frames : 0;
  tw_analyser_restart_averaging(self->analyser);
}

static void update(TwLiveBar *self) {
  TwListenerState state = tw_listener_get_state(self->listener);
  gboolean is_on = state == TW_LISTENER_STARTING || state == TW_LISTENER_LISTENING;
  gboolean has_plots = gtk_widget_get_mapped(self->plots);
  g_simple_action_set_state(get_action(self, "listen"), g_variant_new_boolean(is_on));
  g_simple_action_set_enabled(get_action(self, "save"), state == TW_LISTENER_PAUSED);
  gtk_widget_set_visible(GTK_WIDGET(self), is_on || (state == TW_LISTENER_PAUSED && has_plots));
  gtk_widget_set_visible(self->live_controls, state == TW_LISTENER_LISTENING && has_plots);
  gtk_widget_set_visible(self->save_take_button, state == TW_LISTENER_PAUSED);
  (is_on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self), "listening");
  tw_analyser_set_resting(self->analyser, !has_plots);
  g_clear_handle_id(&self->timer, g_source_remove);
  if (state == TW_LISTENER_LISTENING)
    self->timer = g_timeout_add(REFRESH_MS, refresh, self);
  refresh(self);
}

void tw_live_bar_choose_input(TwLiveBar *self, const char *name) {
  g_free(self->input);
  self->input = *name ? g_utf8_make_valid(name, -1) : NULL;
  g_simple_action_set_state(get_action(self, "input"), g_variant_new_string(self->input ?: ""));
}

static void listen_now(GtkWidget *widget, gpointer data) {
  TwLiveBar *self = TW_LIVE_BAR(widget);
  g_autofree char *input = data;
  tw_live_bar_choose_input(self, input);
  restart(self);
  if (!tw_listener_continues_with(self->listener, self->input))
    self->watched_from = 0;
  tw_clear_message(widget);
  tw_listener_listen(self->listener, self->input);
}

static void listen_to(TwLiveBar *self, const char *input) {
  if (tw_listener_continues_with(self->listener, *input ? input : NULL))
    listen_now(GTK_WIDGET(self), g_strdup(input));
  else
    tw_take_ask_before(GTK_WIDGET(self), self->listener,
                       (TwDeed){.run = listen_now, .data = g_strdup(input), .free_data = g_free});
}

static void set_listening(GSimpleAction *action, GVariant *state, gpointer data) {
  TwLiveBar *self = data;
  if (g_variant_get_boolean(state))
    listen_to(self, self->input ?: "");
  else
    tw_listener_pause(self->listener);
}

static void set_input(GSimpleAction *action, GVariant *name, gpointer self) {
  listen_to(self, g_variant_get_string(name, NULL));
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_take_save(self, TW_LIVE_BAR(self)->listener);
}

static void give_up(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_take_give_up(TW_LIVE_BAR(self)->listener);
}

static void set_averaging(GSimpleAction *action, GVariant *name, gpointer data) {
  TwLiveBar *self = data;
  int averaging = tw_names_parse(averaging_names, g_variant_get_string(name, NULL), "", NULL);
  if (averaging < 0)
    return;
  g_simple_action_set_state(action, name);
  gtk_menu_button_set_label(self->averaging_button, _(averaging_names[averaging].label));
  tw_analyser_set_averaging(self->analyser, averaging);
}

static void set_hold(GSimpleAction *action, GVariant *state, gpointer self) {
  g_simple_action_set_state(action, state);
  tw_analyser_set_holds_peaks(TW_LIVE_BAR(self)->analyser, g_variant_get_boolean(state));
}

static void activate_restart(GSimpleAction *action, GVariant *parameter, gpointer self) {
  restart(self);
}

static void list_inputs(GtkMenuButton *button, gpointer data) {
  TwLiveBar *self = data;
  TwListenerState state = tw_listener_get_state(self->listener);
  if (state == TW_LISTENER_OFF || state == TW_LISTENER_PAUSED) /* otherwise the list is current */
    tw_inputs_refresh(tw_listener_get_inputs(self->listener));
}

/* Listening ends with the window, even if something keeps the bar alive. */
static void unroot(GtkWidget *widget) {
  TwLiveBar *self = TW_LIVE_BAR(widget);
  g_clear_handle_id(&self->timer, g_source_remove);
  if (self->plots)
    g_signal_handlers_disconnect_by_data(self->plots, self);
  g_object_run_dispose(G_OBJECT(self->listener));
  GTK_WIDGET_CLASS(tw_live_bar_parent_class)->unroot(widget);
}

static void finalize(GObject *object) {
  TwLiveBar *self = TW_LIVE_BAR(object);
  g_clear_weak_pointer(&self->plots);
  g_object_unref(self->listener);
  g_object_unref(self->analyser);
  g_object_unref(self->actions);
  g_free(self->input);
  G_OBJECT_CLASS(tw_live_bar_parent_class)->finalize(object);
}

static void tw_live_bar_class_init(TwLiveBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = finalize;
  widget_class->unroot = unroot;
  g_type_ensure(TW_TYPE_SIGNAL_BUTTON);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/live/tw-live-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, TwLiveBar, live_status);
  gtk_widget_class_bind_template_child(widget_class, TwLiveBar, live_alarm);
  gtk_widget_class_bind_template_child(widget_class, TwLiveBar, live_controls);
  gtk_widget_class_bind_template_child(widget_class, TwLiveBar, save_take_button);
  gtk_widget_class_bind_template_child(widget_class, TwLiveBar, averaging_button);
  gtk_widget_class_bind_template_child(widget_class, TwLiveBar, signal);
  gtk_widget_class_bind_template_callback(widget_class, restart);
}

static void tw_live_bar_init(TwLiveBar *self) {
  static const GActionEntry actions[] = {
      {.name = "listen", .state = "false", .change_state = set_listening},
      {.name = "input", .parameter_type = "s", .state = "''", .change_state = set_input},
      {.name = "save", .activate = save},
      {.name = "give-up", .activate = give_up},
      {.name = "averaging",
       .parameter_type = "s",
       .state = "'fast'",
       .change_state = set_averaging},
      {.name = "hold", .state = "false", .change_state = set_hold},
      {.name = "restart", .activate = activate_restart},
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_label(self->averaging_button, _(averaging_names[TW_AVERAGING_FAST].label));
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
}

void tw_live_bar_connect(TwLiveBar *self, TwAnalyser *analyser, GtkWidget *plots,
                         GtkMenuButton *inputs) {
  self->analyser = g_object_ref(analyser);
  self->listener = tw_listener_new(tw_analyser_get_document(analyser));
  g_set_weak_pointer(&self->plots, plots);
  tw_signal_button_connect(self->signal, self->listener, G_ACTION_MAP(self->actions));
  gtk_widget_insert_action_group(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), "live",
                                 G_ACTION_GROUP(self->actions));

  g_autoptr(GMenu) menu = g_menu_new();
  tw_input_menu_follow(menu, tw_listener_get_inputs(self->listener));
  gtk_menu_button_set_menu_model(inputs, G_MENU_MODEL(menu));
  gtk_menu_button_set_create_popup_func(inputs, list_inputs, self, NULL);

  g_signal_connect_swapped(self->listener, "changed", G_CALLBACK(update), self);
  g_signal_connect_swapped(self->listener, "failed", G_CALLBACK(tw_show_error), self);
  g_signal_connect_data(plots, "map", G_CALLBACK(update), self, NULL,
                        G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_data(plots, "unmap", G_CALLBACK(update), self, NULL,
                        G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  update(self);
}

TwListener *tw_live_bar_get_listener(TwLiveBar *self) {
  return self->listener;
}
