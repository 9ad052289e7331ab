#include "cli/tw-cli.h"

#include "base/tw-clock.h"
#include "base/tw-number.h"
#include "base/tw-output.h"
#include "document/tw-open-options.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

#define MAX_LIST_LENGTH 200
#define PROGRESS_DELAY_S 0.5
#define PROGRESS_INTERVAL_S 0.1

static gboolean is_progress_shown;
static TwOpenOptions open_options;

const char *const tw_cli_table_extensions[] = {".txt", ".csv", ".json", NULL};

static gboolean take_files(char **rest, const TwUsage *usage, GError **error) {
  g_autoptr(GStrvBuilder) files = g_strv_builder_new();
  guint count = 0;
  for (gboolean is_past_options = FALSE; *rest; rest++) {
    if (!is_past_options && g_str_equal(*rest, "--")) {
      is_past_options = TRUE;
    } else if (usage->files && (count == 0 || usage->takes_many)) {
      g_strv_builder_add(files, *rest);
      count++;
    } else {
      g_autofree char *extra = g_filename_display_name(*rest);
      return tw_fail(error, TW_ERROR_USAGE, _("“%s” is one argument too many. See --help."), extra);
    }
  }
  if (!usage->files)
    return TRUE;
  *usage->files = g_strv_builder_end(files);
  return count > 0 || usage->file_is_optional ||
         tw_fail(error, TW_ERROR_USAGE, "%s",
                 usage->file_is_not_audio ? _("Name a file. See --help.")
                                          : _("Name an audio file, or - for standard input."));
}

TwReportFormat tw_cli_choose_format(const char *output, gboolean is_json) {
  return is_json && (!output || tw_output_has_extension(output, ".txt"))
             ? TW_REPORT_JSON
             : tw_report_format_of(output);
}

static gboolean take_report(const char *path, gboolean is_json, const TwUsage *usage,
                            GError **error) {
  if (!usage->report)
    return TRUE;
  usage->report->path = g_intern_string(path); /* a command keeps its path to the end */
  usage->report->format = tw_cli_choose_format(path, is_json);
  for (char **file = usage->files ? *usage->files : NULL; path && file && *file; file++)
    if (!tw_output_check(path, *file, error))
      return FALSE;
  return !path || (tw_output_check(path, NULL, error) &&
                   tw_output_check_extension(path,
                                             usage->report->takes_csv
                                                 ? tw_cli_table_extensions
                                                 : (const char *[]){".txt", ".json", NULL},
                                             error));
}

/* getopt takes "-N8" for "-N 8", and scripts written for it do that; GOption does not. */
static GStrv detach_values(char **argv) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  gboolean is_past_options = FALSE;
  for (; *argv; argv++) {
    const char *word = *argv;
    size_t n_flags = word[0] == '-' && !is_past_options ? 1 + strspn(word + 1, "sp") : 0;
    if (n_flags && word[n_flags] && strchr("Nabfot", word[n_flags]) && word[n_flags + 1]) {
      g_autofree char *flags = g_strndup(word, n_flags + 1);
      g_strv_builder_add(words, flags);
      word += n_flags + 1;
    }
    g_strv_builder_add(words, word);
    is_past_options |= g_str_equal(word, "--");
  }
  return g_strv_builder_end(words);
}

gboolean tw_cli_parse(char **argv, const TwUsage *usage, GError **error) {
  const char *file = usage->file_is_optional ? _("[FILE]")
                     : usage->takes_many     ? _("FILE…")
                                             : _("FILE");
  g_autoptr(GOptionContext) context = g_option_context_new(usage->files ? file : NULL);
  g_option_context_set_summary(context, usage->summary);
  if (usage->group)
    g_option_context_set_main_group(context, usage->group);
  if (usage->entries)
    g_option_context_add_main_entries(context, usage->entries, GETTEXT_PACKAGE);
  g_auto(TwOpenTexts) open_texts = {0};
  if (usage->files && !usage->file_is_not_audio)
    tw_open_texts_add_options(&open_texts, context);
  g_autofree char *report_path = NULL;
  gboolean is_json = FALSE;
  if (usage->report) {
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &is_json, N_("Print JSON"), NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &report_path,
         usage->report->takes_csv ? TW_CLI_TABLE_HELP : N_("Write a .txt or .json file"),
         N_("FILE")},
        {0},
    };
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  }

  g_auto(GStrv) rest = detach_values(argv);
  g_autoptr(GError) cause = NULL;
  gboolean is_parsed = g_option_context_parse_strv(context, &rest, &cause);
  tw_output_claim_stdout(); /* no sooner, since GLib prints --help there */
  if (is_parsed)
    return take_files(rest + 1, usage, error) &&
           tw_open_texts_parse(&open_texts, &open_options, error) &&
           take_report(report_path, is_json, usage, error);
  if (cause->domain == TW_ERROR)
    return tw_fail(error, TW_ERROR_USAGE, "%s", cause->message);
  return tw_fail(error, TW_ERROR_USAGE, _("%s. See --help."), cause->message);
}

TwSource *tw_cli_open(const char *path, GError **error) {
  return tw_source_open_with(path, &open_options, tw_cli_get_cancellable(), error);
}

gboolean tw_cli_parse_count(const char *text, const char *what, int max, int *value,
                            GError **error) {
  gint64 number = *value;
  if (text && !tw_number_parse_integer(text, what, 1, max, &number, error))
    return FALSE;
  *value = (int)number;
  return TRUE;
}

GStrv tw_cli_split_list(const char *list) {
  return g_strsplit(*list ? list : " ", ",", -1);
}

gboolean tw_cli_parse_counts(const char *list, const char *what, size_t max, GArray *counts,
                             GError **error) {
  g_auto(GStrv) items = tw_cli_split_list(list);
  for (char **item = items; *item; item++) {
    if (item != items && (*item)[0] == '0')
      return tw_fail(
          error, TW_ERROR_USAGE,
          _("%s: commas part the values in “%s”. Write each in plain digits, from 1 up."), what,
          list);
    const char *dots = strstr(*item, "..");
    g_autofree char *start = g_strndup(*item, dots ? (size_t)(dots - *item) : strlen(*item));
    gint64 first = 0, last = 0;
    if (!tw_number_parse_integer(start, what, 1, max, &first, error) ||
        !tw_number_parse_integer(dots ? dots + 2 : start, what, first, max, &last, error))
      return FALSE;
    for (size_t count = first; count <= (size_t)last; count *= 2)
      g_array_append_val(counts, count);
  }
  return counts->len <= MAX_LIST_LENGTH ||
         tw_fail(error, TW_ERROR_USAGE, _("%s: give no more than %d values."), what,
                 MAX_LIST_LENGTH);
}

gboolean tw_cli_for_each_file(char **paths, TwCliFileFunc *func, gpointer data, GError **error) {
  guint n_done = 0;
  for (char **path = paths; *path; path++) {
    g_autofree char *name = g_filename_display_name(*path);
    g_autoptr(GError) failure = NULL;
    if (func(*path, name, data, &failure)) {
      n_done++;
    } else if (!paths[1] || tw_error_is_cancelled(failure)) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return FALSE;
    } else {
      g_autofree char *message = g_strdup_printf("%s: %s", name, failure->message);
      tw_cli_report_error(message);
    }
  }
  return n_done > 0 || tw_cli_check_all_done(paths, 0, error);
}

gboolean tw_cli_check_all_done(char **paths, guint n_done, GError **error) {
  guint count = g_strv_length(paths);
  return n_done == count || tw_fail(error, TW_ERROR_AUDIO,
                                    ngettext("%u of the %u files was left out.",
                                             "%u of the %u files were left out.", count - n_done),
                                    count - n_done, count);
}

static void on_progress(double fraction, double seconds_left, gpointer unused) {
  tw_cli_show_progress(fraction, seconds_left);
}

const TwMonitor *tw_cli_get_monitor(void) {
  static TwMonitor monitor = {.on_progress = on_progress};
  monitor.cancellable = tw_cli_get_cancellable();
  return &monitor;
}

GCancellable *tw_cli_get_cancellable(void) {
  static GCancellable *cancellable;
  if (!cancellable)
    cancellable = g_cancellable_new();
  return cancellable;
}

static gboolean write_out(const void *data, size_t size, GError **error) {
  tw_cli_clear_progress();
  if (g_cancellable_set_error_if_cancelled(tw_cli_get_cancellable(), error))
    return FALSE;
  FILE *out = tw_output_claim_stdout();
  if (fwrite(data, 1, size, out) == size && fflush(out) == 0)
    return TRUE;
  return tw_fail(error, TW_ERROR_FILE, _("Could not write to standard output: %s."),
                 g_strerror(errno));
}

gboolean tw_cli_emit(const char *path, GBytes *content, const char *input_path, GError **error) {
  if (!path)
    return write_out(g_bytes_get_data(content, NULL) ?: "", g_bytes_get_size(content), error);
  return !g_cancellable_set_error_if_cancelled(tw_cli_get_cancellable(), error) &&
         tw_output_save(path, content, input_path, error);
}

gboolean tw_cli_print(const char *text, GError **error) {
  return write_out(text, strlen(text), error);
}

void tw_cli_warn(const char *sentence) {
  tw_cli_clear_progress();
  fprintf(stderr, "warning: %s\n", sentence); /* scripts look for this word, so it stays English */
}

void tw_cli_report_error(const char *message) {
  tw_cli_clear_progress();
  fprintf(stderr, "twiddle-cli: %s\n", message);
}

void tw_cli_warn_all(const char *file, char **sentences) {
  for (; *sentences; sentences++) {
    g_autofree char *named = file ? g_strdup_printf("%s: %s", file, *sentences) : NULL;
    tw_cli_warn(named ? named : *sentences);
  }
}

const char *tw_cli_warn_of_option(const char *option) {
  g_autofree char *warning = g_strdup_printf(_("--%s has no effect here, and is ignored."), option);
  tw_cli_warn(warning);
  return g_intern_string(warning);
}

void tw_cli_show_progress(double fraction, double seconds_left) {
  static double next_due;
  double now = tw_clock_now();
  if (next_due == 0)
    next_due = now + PROGRESS_DELAY_S;
  if (now < next_due || !isatty(STDERR_FILENO))
    return;
  next_due = now + PROGRESS_INTERVAL_S;
  is_progress_shown = TRUE;
  fprintf(stderr, "\r\033[K%3.0f%%  ", 100 * fraction);
  if (seconds_left >= 1) {
    g_autofree char *left = tw_number_format_duration((gint64)seconds_left);
    fprintf(stderr, _("about %s left"), left);
  }
}

void tw_cli_clear_progress(void) {
  if (is_progress_shown)
    fputs("\r\033[K", stderr);
  is_progress_shown = FALSE;
}
