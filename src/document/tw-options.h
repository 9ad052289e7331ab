#pragma once

#include "analysis/tw-settings.h"
#include "document/tw-results.h"

/* The one table that ties each setting to its text. Command lines, the window's controls, stored
 * settings and the notes in exported files all go through it. */

/* The long names, such as "size", of the options that affect those results. Free the array only. */
const char **tw_options_list(TwResults results);

/* The results that a change from one to the other makes stale. */
TwResults tw_options_compare(const TwSettings *a, const TwSettings *b);

/* Fails with TW_ERROR_USAGE and then leaves the settings as they were. */
gboolean tw_options_set(TwSettings *settings, const char *name, const char *text, GError **error);

/* Text that tw_options_set() reads back exactly, in any locale; empty for a setting left open. */
char *tw_options_get(const TwSettings *settings, const char *name);

/* The choices of an option that has a fixed list of them, or NULL. */
const TwName *tw_options_get_choices(const char *name);

/* A group that parses the options of those results into `settings`, which must outlive it. */
GOptionGroup *tw_options_new_group(TwSettings *settings, TwResults results);

/* A twiddle-cli line for a shell, with each option that differs from its default. */
char *tw_options_format_command(const char *command, const char *path, const TwSettings *settings,
                                TwResults results);
