#include "ui/tw-shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* A row with no keys starts a group. */
static const struct {
  const char *title, *keys;
} shortcuts[] = {
    {N_("General"), NULL},
    {N_("Open a file"), "<Control>o"},
    {N_("Listen, or pause"), "<Control>m"},
    {N_("Save the paused take"), "<Control>s"},
    {N_("Overlay files"), "<Control><Shift>o"},
    {N_("Export"), "<Control>e"},
    {N_("Go to a page"), "<Alt>1...3"},
    {N_("Show or hide the side panel"), "F9"},
    {N_("User guide"), "F1"},
    {N_("Keyboard shortcuts"), "<Control>question"},
    {N_("Quit"), "<Control>q"},

    {N_("Analyse"), NULL},
    {N_("Play or stop"), "space"},
    {N_("Select everything"), "<Control>a"},
    {N_("Zoom to the selection"), "<Control>1"},
    {N_("Show everything"), "<Control>0"},
    {N_("Logarithmic frequency axis"), "<Control>l"},
    {N_("Fill the page with a plot"), "<Control>2 <Control>3"},
    {N_("Reassigned spectrogram"), "<Control>j"},
    {N_("Pin a reference"), "<Control>r"},
    {N_("Copy the lower plot as a command"), "<Control><Shift>c"},
    {N_("Stop a long analysis"), "Escape"},

    {N_("In a Plot"), NULL},
    {N_("Zoom across"), "plus minus"},
    {N_("Zoom up and down"), "Page_Up Page_Down"},
    {N_("Pan across"), "Left Right"},
    {N_("Pan up and down"), "Up Down"},
    {N_("Move the cursor or playhead"), "<Control>Left <Control>Right"},
    {N_("Reset the view"), "Home"},
    {N_("Explain this bin"), "Return"},

    {N_("Measuring in a Plot"), NULL},
    {N_("Move the cursor to the next peak"), "<Control><Shift>Left <Control><Shift>Right"},
    {N_("Measure from the cursor"), "m"},
    {N_("Clear the cursors"), "Delete"},
    {N_("Harmonic ruler"), "h"},
    {N_("Box what is in view"), "b"},
    {N_("Play in a loop"), "l"},
    {N_("Zoom the difference"), "<Shift>Page_Up <Shift>Page_Down"},

    {N_("Compare"), NULL},
    {N_("Run the comparison"), "<Control>r"},
    {N_("Cancel it"), "Escape"},
    {N_("Present"), "F5"},

    {N_("Learn"), NULL},
    {N_("Previous or next part"), "Page_Up Page_Down"},
    {N_("Play or pause"), "space p"},
    {N_("Step"), "Left Right"},
    {N_("Go to the start or end"), "Home End"},
    {N_("Next or previous idea"), "n b"},
    {N_("Hear it"), "h"},
    {N_("Reset the lesson"), "r"},
    {N_("Present"), "F5"},
};

void tw_shortcuts_show(GtkWindow *parent) {
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
  AdwPreferencesGroup *group = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    const char *title = _(shortcuts[i].title);
    if (shortcuts[i].keys) {
      AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL);
      adw_action_row_add_suffix(row,
                                g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                             shortcuts[i].keys, "valign", GTK_ALIGN_CENTER, NULL));
      adw_preferences_group_add(group, GTK_WIDGET(row));
    } else {
      group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
      adw_preferences_page_add(page, group);
    }
  }
  AdwPreferencesWindow *window =
      g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "name", "shortcuts", "title",
                   _("Keyboard Shortcuts"), "transient-for", parent, "destroy-with-parent", TRUE,
                   "default-width", 680, "default-height", 560, NULL);
  adw_preferences_window_add(window, page);
  gtk_window_present(GTK_WINDOW(window));
}
