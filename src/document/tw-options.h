#pragma once

#include "analysis/tw-settings.h"

/* The one table that ties each setting to its text. Command lines, the window's controls, stored
 * settings and the notes in exported files all go through it. */

typedef enum {
  TW_OPTIONS_WINDOW = 1 << 0,   /* size, backend, window, beta */
  TW_OPTIONS_ANALYSIS = 1 << 1, /* what else the frames' transforms depend on */
  TW_OPTIONS_SPECTRUM = 1 << 2, /* average, smoothing */
  TW_OPTIONS_VIEW = 1 << 3,
  TW_OPTIONS_ALL = (1 << 4) - 1,
} TwOptionSet;

/* The long names, such as "size", of the options in those sets. Free the array only. */
const char **tw_options_list(TwOptionSet sets);

/* Fails with TW_ERROR_USAGE and then leaves the settings as they were. */
gboolean tw_options_set(TwSettings *settings, const char *name, const char *text, GError **error);

/* Text that tw_options_set() reads back exactly, in any locale; empty for a setting left open. */
char *tw_options_get(const TwSettings *settings, const char *name);

/* The choices of an option that has a fixed list of them, or NULL. */
const TwName *tw_options_get_choices(const char *name);

/* A group that parses those options into `settings`, which must outlive it. */
GOptionGroup *tw_options_new_group(TwSettings *settings, TwOptionSet sets);

/* A twiddle-cli line for a shell, with each option that differs from its default. */
char *tw_options_format_command(const char *command, const char *path, const TwSettings *settings,
                                TwOptionSet sets);
