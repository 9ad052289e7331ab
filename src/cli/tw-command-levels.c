#include "cli/tw-cli-analysis.h"

#include <glib/gi18n.h>

gboolean tw_command_levels(char **argv, GError **error) {
  return tw_cli_analysis_tabulate(
      argv, N_("Measure RMS levels, peaks, clipping, loudness and bandwidth."), TW_RESULT_LEVELS,
      tw_report_levels, error);
}
