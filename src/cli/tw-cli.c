#include "cli/tw-cli.h"

#include "base/tw-clock.h"
#include "base/tw-number.h"
#include "base/tw-output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

#define PROGRESS_DELAY_S 0.5
#define PROGRESS_INTERVAL_S 0.1

static gboolean is_progress_shown;

/* Interned, because a command keeps its paths to the end. */
static gboolean take_file(char **rest, const TwUsage *usage, GError **error) {
  if (rest[0] && g_str_equal(rest[0], "--"))
    rest++;
  if (usage->file && rest[0])
    *usage->file = g_intern_string(*rest++);
  else if (usage->file && !usage->file_is_optional)
    return tw_fail(error, TW_ERROR_USAGE, _("Name an audio file, or - for standard input."));
  if (!rest[0])
    return TRUE;
  g_autofree char *extra = g_filename_display_name(rest[0]);
  return tw_fail(error, TW_ERROR_USAGE, _("“%s” is one argument too many. See --help."), extra);
}

static gboolean take_report_path(const char *path, const TwUsage *usage, GError **error) {
  if (!path)
    return TRUE;
  usage->report->path = g_intern_string(path);
  usage->report->is_json |= tw_output_has_extension(path, ".json");
  return tw_output_check(path, usage->file ? *usage->file : NULL, error) &&
         tw_output_check_extension(path, (const char *[]){".txt", ".json", NULL}, error);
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
  const char *file = usage->file_is_optional ? _("[FILE]") : _("FILE");
  g_autoptr(GOptionContext) context = g_option_context_new(usage->file ? file : NULL);
  g_option_context_set_summary(context, usage->summary);
  if (usage->group)
    g_option_context_set_main_group(context, usage->group);
  if (usage->entries)
    g_option_context_add_main_entries(context, usage->entries, GETTEXT_PACKAGE);
  g_autofree char *report_path = NULL;
  if (usage->report) {
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &usage->report->is_json, N_("Print JSON"), NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &report_path, N_("Write a .txt or .json file"),
         N_("FILE")},
        {0},
    };
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  }

  g_auto(GStrv) rest = detach_values(argv);
  g_autoptr(GError) cause = NULL;
  if (g_option_context_parse_strv(context, &rest, &cause))
    return take_file(rest + 1, usage, error) && take_report_path(report_path, usage, error);
  if (cause->domain == TW_ERROR)
    return tw_fail(error, TW_ERROR_USAGE, "%s", cause->message);
  return tw_fail(error, TW_ERROR_USAGE, _("%s. See --help."), cause->message);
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
  if (fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0)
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
