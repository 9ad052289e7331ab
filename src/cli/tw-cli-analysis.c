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

gboolean tw_cli_parse_size(const char *width_text, const char *height_text, int *width, int *height,
                           GError **error) {
  *width = DEFAULT_WIDTH;
  *height = DEFAULT_HEIGHT;
  return tw_cli_parse_count(width_text, _("Width"), LONGEST_SIDE, width, error) &&
         tw_cli_parse_count(height_text, _("Height"), LONGEST_SIDE, height, error);
}
