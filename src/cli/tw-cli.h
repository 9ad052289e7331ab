#pragma once

#include "base/tw-error.h"
#include "report/tw-report.h"

/* What the commands share. A command gets the arguments from its own name on. If it fails, main()
 * prints the error and picks the exit status from it. */
typedef gboolean TwCommand(char **argv, GError **error);

TwCommand tw_command_bands, tw_command_bench, tw_command_devices, tw_command_distortion,
    tw_command_generate, tw_command_info, tw_command_kernel, tw_command_lesson, tw_command_levels,
    tw_command_peaks, tw_command_response, tw_command_spectrogram, tw_command_spectrum,
    tw_command_transform, tw_command_window;

extern const char *const tw_cli_table_extensions[];
#define TW_CLI_TABLE_HELP N_("Write a .txt, .csv or .json file")

/* Where a command that prints text or JSON sends it: the options --json and -o. */
typedef struct {
  gboolean takes_csv;
  TwReportFormat format;
  const char *path; /* NULL for standard output */
} TwCliReport;

typedef struct {
  const char *summary;
  const GOptionEntry *entries; /* their texts marked with N_() */
  GOptionGroup *group;         /* more options, or NULL; it is consumed */
  GStrv *files;                /* receives FILE; NULL if the command takes none */
  gboolean file_is_optional, takes_many;
  gboolean file_is_not_audio; /* so the command has no options for opening audio */
  TwCliReport *report;        /* NULL if the command has options of its own for that */
} TwUsage;

gboolean tw_cli_parse(char **argv, const TwUsage *usage, GError **error);

/* Opens a FILE as --track and --time-expansion say, which every command with files takes. */
TwSource *tw_cli_open(const char *path, GError **error);

/* An option's text, if it was given, as a whole number from 1 to `max`. */
gboolean tw_cli_parse_count(const char *text, const char *what, int max, int *value,
                            GError **error);

/* Appends to `counts` the size_t values of a list such as "100,256..4096". */
gboolean tw_cli_parse_counts(const char *list, const char *what, size_t max, GArray *counts,
                             GError **error);

/* The items of a list with commas. Empty text is one item, so that it does not pass unread. */
GStrv tw_cli_split_list(const char *list);

/* The ending of `output`, which may be NULL, comes before --json unless it is plain text's. */
TwReportFormat tw_cli_choose_format(const char *output, gboolean is_json);

/* Calls `func` on each path, with its name for people. Of several files, one that fails is reported
 * and passed over, and this fails only if all do. */
typedef gboolean TwCliFileFunc(const char *path, const char *name, gpointer data, GError **error);
gboolean tw_cli_for_each_file(char **paths, TwCliFileFunc *func, gpointer data, GError **error);

/* Fails if fewer than all were done. */
gboolean tw_cli_check_all_done(char **paths, guint n_done, GError **error);

/* Ctrl+C cancels this. */
GCancellable *tw_cli_get_cancellable(void);

/* Shows progress, and stops on Ctrl+C. */
const TwMonitor *tw_cli_get_monitor(void);

/* Writes data to `path`, whole or not at all, or to standard output if `path` is NULL. */
gboolean tw_cli_emit(const char *path, GBytes *content, const char *input_path, GError **error);
gboolean tw_cli_print(const char *text, GError **error);

void tw_cli_report_error(const char *message);
void tw_cli_warn(const char *sentence);

/* Each after the file's name, unless that is NULL. */
void tw_cli_warn_all(const char *file, char **sentences);

/* Warns that the option is ignored. Returns the sentence, for JSON; it lives as long as the
 * program. */
const char *tw_cli_warn_of_option(const char *option);

/* Shows progress if standard error is a terminal and the work has lasted a moment. Any thread may
 * call it, one at a time. `seconds_left` is negative if unknown. Other output wipes the line. */
void tw_cli_show_progress(double fraction, double seconds_left);
void tw_cli_clear_progress(void);
