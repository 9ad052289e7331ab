#pragma once

#include <gio/gio.h>

/* Menus of things to open. Their items activate the window's actions. */

/* Keeps itself up to date. */
GMenuModel *tw_open_menu_new_recent_files(void);
GMenuModel *tw_open_menu_new_signals(void);
