#include "base/tw-output.h"
#include "cli/tw-cli-analysis.h"
#include "plot/tw-spectrum-plot.h"
#include "report/tw-report.h"

#include <glib/gi18n.h>

static GBytes *render(const TwFindings *findings, const TwCliPictureArguments *arguments,
                      GError **error) {
  const char *output = arguments->output;
  if (!output || tw_output_has_extension(output, ".csv"))
    return tw_report_spectrum_csv(findings->curve, NULL, error);
  if (tw_output_has_extension(output, ".json"))
    return tw_report_spectrum_json(findings->curve, NULL, error);

  TwSpectrumPlot plot = {.layers = {{.curve = findings->curve}},
                         .n_layers = 1,
                         .peaks = findings->peaks,
                         .view = arguments->settings.view};
  g_autofree char *caption = tw_spectrum_plot_dup_caption(&plot);
  TwPicture picture = {
      arguments->width, arguments->height, tw_theme_get(FALSE, FALSE), tw_spectrum_plot_draw, &plot,
      caption};
  return tw_picture_render(&picture, output, error);
}

gboolean tw_command_spectrum(char **argv, GError **error) {
  static const char *const extensions[] = {".csv", ".json", ".png", ".svg", ".pdf", NULL};
  static const TwCliPictureHelp help = {
      .summary = N_("Print the spectrum of a recording as CSV, or save it."),
      .output = N_("Write a .csv, .json, .png, .svg or .pdf file"),
      .width = N_("A picture’s width (1200)"),
      .height = N_("A picture’s height (512)"),
      .size_placeholder = N_("PIXELS"),
  };
  TwCliPictureArguments given;
  if (!tw_cli_parse_picture(argv, &help, &given, error) ||
      !tw_picture_check_size(given.width, given.height, error))
    return FALSE;

  g_autoptr(TwSource) source =
      tw_cli_open(given.path, &given.settings, given.output, extensions, error);
  TwQuery query = {.source = source, .settings = given.settings, .n_peaks = TW_LISTED_PEAKS};
  gboolean is_picture = given.output && tw_picture_can_render(given.output);
  g_autoptr(TwFindings) findings =
      source ? tw_cli_find(&query, TW_RESULT_CURVE | (is_picture ? TW_RESULT_PEAKS : 0), error)
             : NULL;
  g_autoptr(GBytes) content = findings ? render(findings, &given, error) : NULL;
  return content && tw_cli_emit(given.output, content, given.path, error);
}
