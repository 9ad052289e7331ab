#include "cli/tw-cli-analysis.h"

#include <glib/gi18n.h>

gboolean tw_command_distortion(char **argv, GError **error) {
  return tw_cli_analysis_tabulate(argv,
                                  N_("Measure the distortion and noise of a test tone, or of two."),
                                  TW_RESULT_DISTORTION, tw_report_distortion, error);
}
