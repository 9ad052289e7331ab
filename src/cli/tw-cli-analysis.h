#pragma once

#include "cli/tw-cli.h"
#include "document/tw-findings.h"
#include "document/tw-options.h"
#include "plot/tw-picture.h"

/* What the commands that analyse a recording share. */

/* Checks all that can be checked beforehand, then opens the audio. `output` may be NULL. */
TwSource *tw_cli_open(const char *path, const TwSettings *settings, const char *output,
                      const char *const *extensions, GError **error);

/* Runs the pipeline, and prints its warnings. */
TwFindings *tw_cli_find(const TwQuery *query, TwResults wanted, GError **error);

/* Shows progress, and stops on Ctrl+C. */
const TwMonitor *tw_cli_get_monitor(void);

void tw_cli_warn_all(char **sentences);

/* A GOptionEntry's text, if the option was given, as a whole number from 1 to `max`. */
gboolean tw_cli_parse_count(const char *text, const char *what, int max, int *value,
                            GError **error);

/* The help texts, marked with N_(), of a command that can draw. */
typedef struct {
  const char *summary, *output, *width, *height, *size_placeholder;
} TwCliPictureHelp;

/* What such a command was told. */
typedef struct {
  TwSettings settings;
  const char *path;
  const char *output; /* NULL for standard output */
  int width, height;
} TwCliPictureArguments;

gboolean tw_cli_parse_picture(char **argv, const TwCliPictureHelp *help,
                              TwCliPictureArguments *arguments, GError **error);
