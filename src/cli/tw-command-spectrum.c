#include "cli/tw-cli-analysis.h"
#include "plot/tw-spectrum-plot.h"

#include <glib/gi18n.h>

static GBytes *draw(const TwCliAnalysis *analysis, GError **error) {
  const TwReport *report = &analysis->report;
  TwSpectrumPlot plot = {.n_layers = (int)report->n_entries,
                         .shows_difference = report->has_differences,
                         .peaks = report->entries->findings->peaks,
                         .view = analysis->settings.view};
  for (guint i = 0; i < report->n_entries; i++)
    plot.layers[i] = (TwSpectrumLayer){.curve = report->entries[i].findings->curve,
                                       .gain_db = report->entries[i].gain_db};
  if (!tw_view_check(&plot.view, tw_spectrum_plot_get_sample_rate(&plot), error))
    return NULL;
  g_autofree char *caption = tw_spectrum_plot_dup_caption(&plot);
  return tw_cli_analysis_draw(analysis, tw_spectrum_plot_draw, &plot, caption, error);
}

gboolean tw_command_spectrum(char **argv, GError **error) {
  const TwCliAnalysisUsage usage = {
      .summary = N_("Print the spectrum of a recording as CSV, or save it."),
      .results = TW_RESULT_SPECTRUM | TW_RESULT_CURVE,
      .extensions = (const char *[]){".csv", ".json", ".png", ".svg", ".pdf", NULL},
      .output_help = N_("Write a .csv, .json, .png, .svg or .pdf file"),
      .width_help = N_("A picture’s width (1200)"),
      .height_help = N_("A picture’s height (512)"),
      .takes_many = TRUE,
      .can_overlay = TRUE,
  };
  g_auto(TwCliAnalysis) analysis = {0};
  if (!tw_cli_analysis_begin(&analysis, argv, &usage, error))
    return FALSE;
  if (analysis.is_picture && g_strv_length(analysis.paths) > TW_MAX_SPECTRUM_LAYERS)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("A picture holds %d files at most. Name fewer, or write CSV."),
                   TW_MAX_SPECTRUM_LAYERS);
  analysis.settings.band = tw_default_settings.band;
  TwResults wanted = usage.results | (analysis.is_picture ? TW_RESULT_PEAKS : 0);
  return tw_cli_analysis_run(&analysis, (TwQuery){.n_peaks = TW_LISTED_PEAKS}, wanted, error) &&
         tw_cli_analysis_end(&analysis,
                             analysis.is_picture ? draw(&analysis, error)
                                                 : tw_report_spectrum(&analysis.report, error),
                             error);
}
