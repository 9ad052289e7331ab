#include "ui/tw-open-menu.h"

#include "audio/tw-generator.h"
#include "document/tw-store.h"

#include <glib/gi18n.h>

enum {
  LONGEST_NAME_CHARS = 40
};

/* A menu cannot ellipsize. The end of a name stays, since takes often differ only there. */
static char *shorten(const char *name) {
  long length = g_utf8_strlen(name, -1), half = LONGEST_NAME_CHARS / 2;
  if (length <= LONGEST_NAME_CHARS)
    return g_strdup(name);
  g_autofree char *head = g_utf8_substring(name, 0, half - 1);
  return g_strconcat(head, "…", g_utf8_offset_to_pointer(name, length - half), NULL);
}

GMenuItem *tw_menu_item_new(const char *text, const char *action, GVariant *target) {
  /* A single underscore would be taken for a mnemonic. */
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "_", "__", 0);
  GMenuItem *item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target_value(item, action, target);
  return item;
}

static void append(GListStore *items, const char *text, const char *action, GVariant *target) {
  g_autoptr(GMenuItem) item = tw_menu_item_new(text, action, target);
  g_list_store_append(items, item);
}

static void read_recent_files(GListStore *items) {
  g_list_store_remove_all(items);
  g_auto(GStrv) paths = tw_store_dup_recent_files();
  for (char **path = paths; *path; path++) {
    g_autofree char *name = g_filename_display_basename(*path);
    g_autofree char *label = shorten(name);
    append(items, label, "win.open-file", g_variant_new_bytestring(*path));
  }
}

GListModel *tw_open_menu_list_recent_files(void) {
  GListStore *items = g_list_store_new(G_TYPE_MENU_ITEM);
  g_signal_connect_object(tw_store_get(), "changed::recent-files", G_CALLBACK(read_recent_files),
                          items, G_CONNECT_SWAPPED);
  read_recent_files(items);
  return G_LIST_MODEL(items);
}

GListModel *tw_open_menu_list_signals(void) {
  GListStore *items = g_list_store_new(G_TYPE_MENU_ITEM);
  for (const TwName *signal = tw_signal_names; signal->name; signal++)
    append(items, _(signal->label), "win.open-signal", g_variant_new_string(signal->name));
  return G_LIST_MODEL(items);
}

static void on_items_changed(GListModel *items, guint position, guint n_removed, guint n_added,
                             GMenu *menu) {
  for (guint i = 0; i < n_removed; i++)
    g_menu_remove(menu, position);
  for (guint i = position; i < position + n_added; i++) {
    g_autoptr(GMenuItem) item = g_list_model_get_item(items, i);
    g_menu_insert_item(menu, i, item);
  }
}

GMenuModel *tw_open_menu_new(GListModel *items) {
  GMenu *menu = g_menu_new();
  g_object_set_data_full(G_OBJECT(menu), "items", items, g_object_unref);
  g_signal_connect_object(items, "items-changed", G_CALLBACK(on_items_changed), menu, 0);
  on_items_changed(items, 0, 0, g_list_model_get_n_items(items), menu);
  return G_MENU_MODEL(menu);
}

void tw_open_menu_fill_file_choices(GMenu *menu, const TwSourceInfo *info) {
  g_menu_remove_all(menu);
  if (!info->path) /* standard input cannot be opened again */
    return;
  if (info->tagged_expansion > 0)
    g_menu_append(menu, _("_True Frequencies"), "win.true-frequencies");
  if (info->n_tracks < 2)
    return;

  GListStore *items = g_list_store_new(G_TYPE_MENU_ITEM);
  for (int i = 0; i < info->n_tracks; i++) {
    g_autofree char *description = tw_track_describe(&info->tracks[i]);
    g_autofree char *numbered = g_strdup_printf("%d. %s", i + 1, description);
    g_autofree char *label = shorten(numbered);
    append(items, label, "win.track", g_variant_new_int32(i + 1));
  }
  g_autoptr(GMenuModel) tracks = tw_open_menu_new(G_LIST_MODEL(items));
  g_menu_append_section(menu, _("Sound Track"), tracks);
}
