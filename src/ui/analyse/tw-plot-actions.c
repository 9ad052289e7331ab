#include "ui/analyse/tw-plot-actions.h"

#include "ui/tw-page.h"

static void add_action(GActionMap *actions, const char *name, GCallback activate, gpointer view) {
  g_autoptr(GSimpleAction) action = g_simple_action_new(name, NULL);
  g_signal_connect_object(action, "activate", activate, view, G_CONNECT_SWAPPED);
  g_action_map_add_action(actions, G_ACTION(action));
}

void tw_plot_actions_add(GActionMap *actions, TwTimelineView *timeline, TwSpectrumView *spectrum) {
  add_action(actions, "mark-cursor", G_CALLBACK(tw_spectrum_view_mark_cursor), spectrum);
  add_action(actions, "clear-cursors", G_CALLBACK(tw_spectrum_view_clear_cursors), spectrum);
  add_action(actions, "box-view", G_CALLBACK(tw_timeline_view_box_view), timeline);
  tw_add_property_action(actions, "harmonic-ruler", spectrum, "harmonic-ruler");
  g_object_bind_property(spectrum, "harmonic-ruler", timeline, "harmonic-ruler", G_BINDING_DEFAULT);
}
