#pragma once

#include <gtk/gtk.h>

/* One of the window's pages. The window inserts a page's actions under the page's name ("analyse",
 * "compare", "learn"), so that the header bar reaches them too. Every page has an action "export",
 * which Ctrl+E activates, and a menu for the header bar's Export button. */
#define TW_TYPE_PAGE (tw_page_get_type())
G_DECLARE_INTERFACE(TwPage, tw_page, TW, PAGE, GtkWidget)

struct _TwPageInterface {
  GTypeInterface parent;
  GActionGroup *(*get_actions)(TwPage *self);
  GMenuModel *(*get_export_menu)(TwPage *self);
};

GActionGroup *tw_page_get_actions(TwPage *self);
GMenuModel *tw_page_get_export_menu(TwPage *self);

/* Enables or disables one of a page's actions. */
void tw_page_enable_action(TwPage *self, const char *name, gboolean enabled);

/* Makes a control's property an action, so that it can be set and read by name. */
void tw_add_property_action(GActionMap *actions, const char *name, gpointer control,
                            const char *property);
