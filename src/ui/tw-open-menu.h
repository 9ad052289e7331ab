#pragma once

#include "audio/tw-source.h"

/* Things to open, as lists of GMenuItem that activate the window's actions. */

/* Keeps itself up to date. */
GListModel *tw_open_menu_list_recent_files(void);
GListModel *tw_open_menu_list_signals(void);

/* A menu that follows such a list, and takes it over. */
GMenuModel *tw_open_menu_new(GListModel *items);

/* Fills `menu` with the other ways to read the open file: its sound tracks and its true
 * frequencies. For most files there are none. */
void tw_open_menu_fill_file_choices(GMenu *menu, const TwSourceInfo *info);

/* Its label is `text` as it stands, with no mnemonic. */
GMenuItem *tw_menu_item_new(const char *text, const char *action, GVariant *target);
