/* Reads a command's arguments. */
#include "base/tw-number.h"
#include "base/tw-output.h"
#include "cli/tw-cli.h"
#include "document/tw-open-options.h"

#include <glib/gi18n.h>

#define MAX_LIST_LENGTH 200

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
  if (is_json && usage->report->format != TW_REPORT_JSON)
    tw_cli_warn_of_option("json");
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
    return tw_fail(error, cause->code, "%s", cause->message);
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
