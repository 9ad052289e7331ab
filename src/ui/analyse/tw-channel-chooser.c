#include "ui/analyse/tw-channel-chooser.h"

#include <glib/gi18n.h>

static void on_chosen(GtkDropDown *list, GParamSpec *spec, TwTimelineView *timeline) {
  TwTimelinePanels panels = tw_timeline_view_get_panels(timeline);
  tw_timeline_view_show_trace(timeline, (int)gtk_drop_down_get_selected(list) * panels.count);
}

static void fill(GtkDropDown *list, TwTimelineView *timeline) {
  TwTimelinePanels panels = tw_timeline_view_get_panels(timeline);
  gtk_widget_set_visible(GTK_WIDGET(list), panels.count < panels.n_traces);
  g_autoptr(GtkStringList) groups = gtk_string_list_new(NULL);
  for (int next = 0; next < panels.n_traces; next += panels.count) {
    int first = MIN(next, panels.n_traces - panels.count); /* the last group is full too */
    gtk_string_list_take(groups, g_strdup_printf("%d–%d", first + 1, first + panels.count));
  }
  g_signal_handlers_block_by_func(list, on_chosen, timeline);
  gtk_drop_down_set_model(list, G_LIST_MODEL(groups));
  gtk_drop_down_set_selected(list, (panels.first + panels.count - 1) / panels.count);
  g_signal_handlers_unblock_by_func(list, on_chosen, timeline);
}

GtkWidget *tw_channel_chooser_new(TwTimelineView *timeline) {
  GtkWidget *list = g_object_new(GTK_TYPE_DROP_DOWN, "name", "channel-chooser", "visible", FALSE,
                                 "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, "margin-end",
                                 4, "tooltip-text", _("Channels on show"), NULL);
  gtk_widget_add_css_class(list, "channel-chooser");
  gtk_accessible_update_property(GTK_ACCESSIBLE(list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Channels on show"), -1);
  g_signal_connect_object(list, "notify::selected", G_CALLBACK(on_chosen), timeline, 0);
  g_signal_connect_object(timeline, "panels-changed", G_CALLBACK(fill), list, G_CONNECT_SWAPPED);
  return list;
}
