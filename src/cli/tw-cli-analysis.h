#pragma once

#include "analysis/tw-monitor.h"
#include "cli/tw-cli.h"
#include "document/tw-options.h"
#include "plot/tw-picture.h"

/* What the commands that analyse a recording share. */

/* Checks all that can be checked beforehand, then opens the audio. `output` may be NULL. */
TwSource *tw_cli_open(const char *path, const TwSettings *settings, const char *output,
                      const char *const *extensions, GError **error);

/* Shows progress, and stops on Ctrl+C. */
const TwMonitor *tw_cli_get_monitor(void);

void tw_cli_warn_all(char **sentences);

/* A GOptionEntry's text, if the option was given, as a whole number from 1 to `max`. */
gboolean tw_cli_parse_count(const char *text, const char *what, int max, int *value,
                            GError **error);

/* The texts of --width and --height, either of which may be NULL for its default. */
gboolean tw_cli_parse_size(const char *width_text, const char *height_text, int *width, int *height,
                           GError **error);
