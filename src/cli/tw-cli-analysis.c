#include "cli/tw-cli-analysis.h"

#include "base/tw-number.h"
#include "base/tw-output.h"

#include <glib/gi18n.h>

enum {
  DEFAULT_WIDTH = 1200,
  DEFAULT_HEIGHT = 512,
  LONGEST_SIDE = 1 << 24
};

TwSource *tw_cli_open(const char *path, const TwSettings *settings, const char *output,
                      const char *const *extensions, GError **error) {
  if (!tw_settings_check(settings, NULL, error))
    return NULL;
  if (output && !(tw_output_check(output, path, error) &&
                  tw_output_check_extension(output, extensions, error)))
    return NULL;
  return tw_source_open(path, tw_cli_get_cancellable(), error);
}

static void show_progress(double fraction, double seconds_left, gpointer unused) {
  tw_cli_show_progress(fraction, seconds_left);
}

const TwMonitor *tw_cli_get_monitor(void) {
  static TwMonitor monitor = {.on_progress = show_progress};
  monitor.cancellable = tw_cli_get_cancellable();
  return &monitor;
}

void tw_cli_warn_all(char **sentences) {
  for (; *sentences; sentences++)
    tw_cli_warn(*sentences);
}

gboolean tw_cli_parse_count(const char *text, const char *what, int max, int *value,
                            GError **error) {
  gint64 number = *value;
  if (text && !tw_number_parse_integer(text, what, 1, max, &number, error))
    return FALSE;
  *value = (int)number;
  return TRUE;
}

TwFindings *tw_cli_find(const TwQuery *query, TwResults wanted, GError **error) {
  g_autoptr(TwFindings) findings = tw_findings_new();
  if (!tw_findings_complete(findings, query, wanted, tw_cli_get_monitor(), error))
    return NULL;
  tw_cli_warn_all(findings->spectrum->origin.warnings);
  return g_steal_pointer(&findings);
}

gboolean tw_cli_parse_picture(char **argv, const TwCliPictureHelp *help,
                              TwCliPictureArguments *arguments, GError **error) {
  *arguments = (TwCliPictureArguments){
      .settings = tw_default_settings, .width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
  g_autofree char *output = NULL;
  g_autofree char *width = NULL;
  g_autofree char *height = NULL;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, help->output, N_("FILE")},
      {"width", 0, 0, G_OPTION_ARG_FILENAME, &width, help->width, help->size_placeholder},
      {"height", 0, 0, G_OPTION_ARG_FILENAME, &height, help->height, help->size_placeholder},
      {0},
  };
  TwUsage usage = {
      .summary = _(help->summary),
      .entries = entries,
      .group = tw_options_new_group(&arguments->settings, TW_RESULT_ALL),
      .file = &arguments->path,
  };
  if (!tw_cli_parse(argv, &usage, error))
    return FALSE;
  arguments->output = g_intern_string(output);
  return tw_cli_parse_count(width, _("Width"), LONGEST_SIDE, &arguments->width, error) &&
         tw_cli_parse_count(height, _("Height"), LONGEST_SIDE, &arguments->height, error);
}
