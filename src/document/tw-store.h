#pragma once

#include "analysis/tw-settings.h"

/* What lasts from one run to the next. A setting is stored under its option's name and in its
 * option's words, if the schema has such a key. */

/* The program's GSettings, for the main thread. NULL if the schema is not installed. */
GSettings *tw_store_get(void);

/* A stored value that is not valid leaves that setting at its default. */
TwSettings tw_store_load_settings(void);
void tw_store_save_settings(const TwSettings *settings);

/* Paths, the newest first. */
GStrv tw_store_dup_recent_files(void);
void tw_store_add_recent_file(const char *path);
