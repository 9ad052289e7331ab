#include "ui/learn/tw-released-actions.h"

/* It started on the first. */
static const char *const released_parts[] = {"sum",         "trace",   "build",    "edit",
                                             "seams",       "window",  "aliasing", "resolution",
                                             "butterflies", "threads", NULL};

/* Of the released actions, "scene" and "sidebar" do not depend on the part on show. */
static const char *const on_part[] = {"reset", "set", "set-signal", "turn-page", NULL};
static const char *const on_figure[] = {"export", "hear", "play", "step", NULL};

typedef struct {
  char *name;
  GVariant *value; /* may be NULL */
  gboolean changes_state;
} Call;

struct _TwReleasedActions {
  GSimpleActionGroup parent;
  TwSceneView *view; /* weak */
  gboolean is_over, has_named_part, is_calling;
  GQueue calls; /* the first waits for its figure, and the others for their turn */
};

static GActionGroupInterface *parent_iface;
static guint whole_figure_signal;

static void action_group_init(GActionGroupInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(TwReleasedActions, tw_released_actions, G_TYPE_SIMPLE_ACTION_GROUP,
                              G_IMPLEMENT_INTERFACE(G_TYPE_ACTION_GROUP, action_group_init))

static void call_free(gpointer data) {
  Call *call = data;
  g_free(call->name);
  g_clear_pointer(&call->value, g_variant_unref);
  g_free(call);
}

static gboolean is_on_one_of(TwReleasedActions *self, const char *const *parts) {
  g_autoptr(GVariant) part = g_action_group_get_action_state(G_ACTION_GROUP(self), "scene");
  return g_strv_contains(parts, g_variant_get_string(part, NULL));
}

/* Returns FALSE if the action must wait until the figure has been computed. */
static gboolean prepare(TwReleasedActions *self, const char *name) {
  self->has_named_part |= g_str_equal(name, "scene");
  if (self->is_over || !self->view || g_str_equal(name, "scene") || g_str_equal(name, "sidebar"))
    return TRUE;
  gboolean needs_figure = g_strv_contains(on_figure, name);
  gboolean is_released = needs_figure || g_strv_contains(on_part, name);
  const char *const first_part[] = {tw_lessons[0]->scenes[0]->name, NULL};
  if (is_released && !self->has_named_part && is_on_one_of(self, first_part))
    parent_iface->activate_action(G_ACTION_GROUP(self), "scene",
                                  g_variant_new_string(released_parts[0]));
  self->is_over = !is_released || !is_on_one_of(self, released_parts);
  if (self->is_over)
    return TRUE;

  g_signal_emit(self, whole_figure_signal, 0);
  return !needs_figure || tw_scene_view_get_result(self->view) ||
         !tw_scene_view_is_busy(self->view);
}

static void make_calls(TwReleasedActions *self) {
  if (self->is_calling)
    return;
  self->is_calling = TRUE;
  for (Call *call; (call = g_queue_peek_head(&self->calls)) && prepare(self, call->name);) {
    if (call->changes_state)
      parent_iface->change_action_state(G_ACTION_GROUP(self), call->name, call->value);
    else
      parent_iface->activate_action(G_ACTION_GROUP(self), call->name, call->value);
    call_free(g_queue_pop_head(&self->calls));
  }
  self->is_calling = FALSE;
}

static void add_call(GActionGroup *group, const char *name, GVariant *value,
                     gboolean changes_state) {
  Call call = {.name = g_strdup(name),
               .value = value ? g_variant_ref_sink(value) : NULL,
               .changes_state = changes_state};
  g_queue_push_tail(&TW_RELEASED_ACTIONS(group)->calls, g_memdup2(&call, sizeof call));
  make_calls(TW_RELEASED_ACTIONS(group));
}

static void activate_action(GActionGroup *group, const char *name, GVariant *parameter) {
  add_call(group, name, parameter, FALSE);
}

static void change_action_state(GActionGroup *group, const char *name, GVariant *state) {
  add_call(group, name, state, TRUE);
}

static void action_group_init(GActionGroupInterface *iface) {
  parent_iface = g_type_interface_peek_parent(iface);
  iface->activate_action = activate_action;
  iface->change_action_state = change_action_state;
}

static gboolean on_event(TwReleasedActions *self, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  self->is_over |= type == GDK_KEY_PRESS || type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN;
  return GDK_EVENT_PROPAGATE;
}

static void watch_window(TwReleasedActions *self, GParamSpec *property, GtkWidget *view) {
  if (!gtk_widget_get_root(view))
    return;
  GtkEventController *events = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
  g_signal_connect_object(events, "event", G_CALLBACK(on_event), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(view)), events);
}

static void finalize(GObject *object) {
  TwReleasedActions *self = TW_RELEASED_ACTIONS(object);
  g_clear_weak_pointer(&self->view);
  g_queue_clear_full(&self->calls, call_free);
  G_OBJECT_CLASS(tw_released_actions_parent_class)->finalize(object);
}

static void tw_released_actions_class_init(TwReleasedActionsClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  whole_figure_signal = g_signal_new("needs-whole-figure", TW_TYPE_RELEASED_ACTIONS,
                                     G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void tw_released_actions_init(TwReleasedActions *self) {
}

TwReleasedActions *tw_released_actions_new(GSimpleActionGroup *actions, TwSceneView *view) {
  TwReleasedActions *self = g_object_new(TW_TYPE_RELEASED_ACTIONS, NULL);
  g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(actions));
  for (char **name = names; *name; name++)
    g_action_map_add_action(G_ACTION_MAP(self),
                            g_action_map_lookup_action(G_ACTION_MAP(actions), *name));
  g_set_weak_pointer(&self->view, view);
  g_signal_connect_object(view, "changed", G_CALLBACK(make_calls), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(view, "notify::root", G_CALLBACK(watch_window), self, G_CONNECT_SWAPPED);
  return self;
}
