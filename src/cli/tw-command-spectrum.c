#include "base/tw-output.h"
#include "cli/tw-cli-analysis.h"
#include "plot/tw-spectrum-plot.h"
#include "report/tw-report.h"

#include <glib/gi18n.h>

enum {
  LABELLED_PEAKS = 10
};

static GBytes *render(const TwCurve *curve, const char *output, int width, int height,
                      GError **error) {
  if (!output || tw_output_has_extension(output, ".csv"))
    return tw_report_spectrum_csv(curve, NULL, error);
  if (tw_output_has_extension(output, ".json"))
    return tw_report_spectrum_json(curve, NULL, error);

  g_autoptr(GArray) peaks = tw_peaks_find(curve->spectrum, LABELLED_PEAKS);
  TwSpectrumPlot plot = {curve, NULL, peaks, curve->spectrum->origin.settings.view};
  g_autofree char *caption = tw_spectrum_plot_dup_caption(&plot);
  TwPicture picture = {width, height, tw_theme_get(FALSE, FALSE), tw_spectrum_plot_draw,
                       &plot, caption};
  return tw_picture_render(&picture, output, error);
}

gboolean tw_command_spectrum(char **argv, GError **error) {
  static const char *const extensions[] = {".csv", ".json", ".png", ".svg", ".pdf", NULL};
  TwSettings settings = tw_default_settings;
  const char *path = NULL;
  g_autofree char *output = NULL;
  g_autofree char *width_text = NULL;
  g_autofree char *height_text = NULL;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
       N_("Write a .csv, .json, .png, .svg or .pdf file"), N_("FILE")},
      {"width", 0, 0, G_OPTION_ARG_FILENAME, &width_text, N_("A picture’s width (1200)"),
       N_("PIXELS")},
      {"height", 0, 0, G_OPTION_ARG_FILENAME, &height_text, N_("A picture’s height (512)"),
       N_("PIXELS")},
      {0},
  };
  TwUsage usage = {_("Print the spectrum of a recording as CSV, or save it."), entries,
                   tw_options_new_group(&settings, TW_OPTIONS_ALL), .file = &path};
  int width = 0, height = 0;
  if (!tw_cli_parse(argv, &usage, error) ||
      !tw_cli_parse_size(width_text, height_text, &width, &height, error) ||
      !tw_picture_check_size(width, height, error))
    return FALSE;

  g_autoptr(TwSource) source = tw_cli_open(path, &settings, output, extensions, error);
  g_autoptr(TwSpectrum) spectrum =
      source ? tw_spectrum_compute(source, &settings, tw_cli_get_monitor(), error) : NULL;
  if (!spectrum)
    return FALSE;
  tw_cli_warn_all(spectrum->origin.warnings);
  g_autoptr(TwCurve) curve = tw_curve_new(spectrum, settings.scale, settings.smoothing, error);
  g_autoptr(GBytes) content = curve ? render(curve, output, width, height, error) : NULL;
  return content && tw_cli_emit(output, content, path, error);
}
