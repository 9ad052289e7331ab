#pragma once

#include "analysis/tw-settings.h"

/* What lasts from one run to the next. A setting is stored under its option's name and in its
 * option's words, if the schema has such a key. */

/* The program's GSettings, for the main thread. NULL if the schema is not installed. */
GSettings *tw_store_get(void);

/* A stored value that is not valid leaves that setting at its default. */
TwSettings tw_store_load_settings(void);
void tw_store_save_settings(const TwSettings *settings);

/* The calibration is not saved with the rest, but where it changes, and only the parts that do. So
 * neither an older window that closes nor a microphone's file that is away for a day loses it. */
void tw_store_save_calibration(const TwSettings *before, const TwSettings *now);

/* Fails if a microphone's file is stored, but is not in those settings because it cannot be read.
 */
gboolean tw_store_check_microphone(const TwSettings *settings, GError **error);

/* Paths, the newest first. */
GStrv tw_store_dup_recent_files(void);
void tw_store_add_recent_file(const char *path);
