#include "plot/tw-spectrogram-figure.h"

#include "analysis/tw-one-pass.h"
#include "plot/tw-caption.h"
#include "plot/tw-timeline-plot.h"

#include <math.h>

/* Beyond this many channels, the panels share the height that these would take. */
enum {
  FULL_HEIGHT_PANELS = 4,
  LOWEST_PANEL = 16
};

static TwTimelinePlot get_plot(TwSource *source, const TwSettings *settings,
                               const TwFigure *figure) {
  const TwSourceInfo *info = tw_source_get_info(source);
  TwSpan span = tw_settings_get_span(settings, info);
  return (TwTimelinePlot){
      .start = (double)span.start / info->sample_rate,
      .end = (double)(span.start + span.count) / info->sample_rate,
      .sample_rate = info->sample_rate,
      .n_traces = tw_settings_count_traces(settings, info),
      .settings = *settings,
      .pixel_scale = tw_picture_get_scale(figure->dpi),
  };
}

static int get_panel_height(const TwTimelinePlot *plot, const TwFigure *figure) {
  return MIN(figure->height,
             MAX(figure->height * FULL_HEIGHT_PANELS / plot->n_traces, LOWEST_PANEL));
}

static TwRect get_bounds(const TwTimelinePlot *plot, const TwFigure *figure) {
  TwTheme theme = tw_figure_get_theme(figure);
  return tw_timeline_plot_get_bounds(plot, &theme, figure->width, get_panel_height(plot, figure));
}

TwSpectrogram *tw_spectrogram_figure_compute(TwSource *source, const TwSettings *settings,
                                             const TwFigure *figure, const TwMonitor *monitor,
                                             GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  if (!tw_settings_check(settings, info, error) ||
      !tw_view_check(&settings->view, info->sample_rate, error))
    return NULL;
  TwTimelinePlot plot = get_plot(source, settings, figure);
  TwRect bounds = get_bounds(&plot, figure);
  if (!tw_picture_check_size(llround(bounds.width * plot.pixel_scale),
                             llround(bounds.height * plot.pixel_scale), error))
    return NULL;

  int n_columns = (int)ceil(figure->width * plot.pixel_scale);
  int n_rows = (int)ceil(get_panel_height(&plot, figure) * plot.pixel_scale);
  TwSettings fitted =
      settings->is_whole ? *settings
                         : tw_spectrogram_fit_view(settings, info,
                                                   tw_settings_get_span(settings, info), n_columns);
  TwOnePass pass = {
      .source = source, .settings = fitted, .most_columns = n_columns, .most_rows = n_rows};
  return tw_one_pass_run(&pass, monitor, error);
}

GBytes *tw_spectrogram_figure_render(TwSource *source, const TwSettings *settings,
                                     const TwFigure *figure, const TwSpectrogram *spectrogram,
                                     const char *path, GError **error) {
  TwTimelinePlot plot = get_plot(source, settings, figure);
  plot.spectrogram = spectrogram;
  TwRect bounds = get_bounds(&plot, figure);
  TwFigure whole = *figure;
  whole.width = (int)bounds.width;
  whole.height = (int)bounds.height;
  TwOrigin shown = spectrogram->origin; /* its frames reach beyond the picture's ends */
  shown.span = tw_settings_get_span(settings, tw_source_get_info(source));
  g_autofree char *caption = tw_caption_describe(&shown, FALSE);
  return tw_figure_render(&whole, tw_timeline_plot_draw, &plot, caption, path, error);
}
