#include "cli/tw-cli-analysis.h"

#include <glib/gi18n.h>

gboolean tw_command_bands(char **argv, GError **error) {
  const TwCliAnalysisUsage usage = {
      .summary =
          N_("Print the level in each octave band, or part of an octave, as CSV, or save it."),
      .results = TW_RESULT_BANDS,
      .extensions = (const char *[]){".csv", ".json", NULL},
      .output_help = N_("Write a .csv, .json, .png, .svg or .pdf file"),
      .width_help = N_("A picture’s width (1200)"),
      .height_help = N_("A picture’s height (512)"),
      .takes_many = TRUE,
      .can_overlay = TRUE,
  };
  g_auto(TwCliAnalysis) analysis = {0};
  return tw_cli_analysis_begin(&analysis, argv, &usage, error) &&
         tw_cli_analysis_run(&analysis, (TwQuery){0}, usage.results, error) &&
         tw_cli_analysis_end(&analysis, tw_report_bands(&analysis.report, error), error);
}
