#include "ui/tw-open-menu.h"

#include "audio/tw-generator.h"
#include "document/tw-store.h"

#include <glib/gi18n.h>

static void append(GMenu *menu, const char *text, const char *action, GVariant *target) {
  /* A single underscore would be taken for a mnemonic. */
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target_value(item, action, target);
  g_menu_append_item(menu, item);
}

static void list_recent_files(GMenu *menu) {
  g_menu_remove_all(menu);
  g_auto(GStrv) paths = tw_store_dup_recent_files();
  for (char **path = paths; *path; path++) {
    g_autofree char *name = g_filename_display_basename(*path);
    append(menu, name, "win.open-file", g_variant_new_bytestring(*path));
  }
}

GMenuModel *tw_open_menu_new_recent_files(void) {
  GMenu *menu = g_menu_new();
  g_signal_connect_object(tw_store_get(), "changed::recent-files", G_CALLBACK(list_recent_files),
                          menu, G_CONNECT_SWAPPED);
  list_recent_files(menu);
  return G_MENU_MODEL(menu);
}

GMenuModel *tw_open_menu_new_signals(void) {
  GMenu *menu = g_menu_new();
  for (const TwName *signal = tw_signal_names; signal->name; signal++)
    append(menu, _(signal->label), "win.open-signal", g_variant_new_string(signal->name));
  return G_MENU_MODEL(menu);
}
