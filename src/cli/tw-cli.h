#pragma once

#include "audio/tw-source.h"
#include "base/tw-error.h"

/* What the commands share. A command gets the arguments from its own name on. If it fails, main()
 * prints the error and picks the exit status from it. */
typedef gboolean TwCommand(char **argv, GError **error);

TwCommand tw_command_bench, tw_command_devices, tw_command_info, tw_command_peaks,
    tw_command_spectrogram, tw_command_spectrum, tw_command_transform, tw_command_window;

/* Where a command that prints text or JSON sends it: the options --json and -o. */
typedef struct {
  gboolean is_json;
  const char *path; /* NULL for standard output */
} TwCliReport;

typedef struct {
  const char *summary;
  const GOptionEntry *entries; /* their texts marked with N_() */
  GOptionGroup *group;         /* from tw_options_new_group(), or NULL; it is consumed */
  const char **file;           /* receives FILE; NULL if the command takes none */
  gboolean file_is_optional;
  TwCliReport *report; /* NULL if the command has options of its own for that */
} TwUsage;

gboolean tw_cli_parse(char **argv, const TwUsage *usage, GError **error);

/* Ctrl+C cancels this. */
GCancellable *tw_cli_get_cancellable(void);

/* Writes data to `path`, whole or not at all, or to standard output if `path` is NULL. */
gboolean tw_cli_emit(const char *path, GBytes *content, const char *input_path, GError **error);
gboolean tw_cli_print(const char *text, GError **error);

void tw_cli_warn(const char *sentence);

/* Shows progress if standard error is a terminal and the work has lasted a moment. Any thread may
 * call it, one at a time. `seconds_left` is negative if unknown. Other output wipes the line. */
void tw_cli_show_progress(double fraction, double seconds_left);
void tw_cli_clear_progress(void);
