#include "cli/tw-cli-analysis.h"
#include "plot/tw-bands-plot.h"

#include <glib/gi18n.h>

static GBytes *render(const TwCliAnalysis *analysis, GError **error) {
  const TwReport *report = &analysis->report;
  if (!analysis->is_picture)
    return tw_report_bands(report, error);
  g_autofree TwBandsLayer *layers = g_new(TwBandsLayer, report->n_entries);
  double sample_rate = 0;
  for (guint i = 0; i < report->n_entries; i++) {
    layers[i] = (TwBandsLayer){.bands = report->entries[i].findings->bands,
                               .gain_db = report->entries[i].gain_db};
    sample_rate = MAX(sample_rate, layers[i].bands->origin.sample_rate);
  }
  TwBandsPlot plot = {
      .layers = layers, .n_layers = (int)report->n_entries, .view = analysis->settings.view};
  if (!tw_view_check(&plot.view, sample_rate, error))
    return NULL;
  g_autofree char *caption = tw_bands_plot_dup_caption(&plot);
  return tw_cli_analysis_draw(analysis, tw_bands_plot_draw, &plot, caption, error);
}

gboolean tw_command_bands(char **argv, GError **error) {
  const TwCliAnalysisUsage usage = {
      .summary =
          N_("Print the level in each octave band, or part of an octave, as CSV, or save it."),
      .results = TW_RESULT_BANDS,
      .ignored = (const char *[]){"frequency-axis", NULL},
      .extensions = (const char *[]){".csv", ".json", ".png", ".svg", ".pdf", NULL},
      .output_help = N_("Write a .csv, .json, .png, .svg or .pdf file"),
      .width_help = N_("A picture’s width (1200)"),
      .height_help = N_("A picture’s height (512)"),
      .takes_many = TRUE,
      .can_overlay = TRUE,
  };
  g_auto(TwCliAnalysis) analysis = {0};
  return tw_cli_analysis_begin(&analysis, argv, &usage, error) &&
         tw_cli_analysis_run(&analysis, (TwQuery){0}, usage.results, error) &&
         tw_cli_analysis_end(&analysis, render(&analysis, error), error);
}
