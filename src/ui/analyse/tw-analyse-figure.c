#include "ui/analyse/tw-analyse-figure.h"

#include "document/tw-command-line.h"
#include "plot/tw-spectrogram-figure.h"
#include "ui/analyse/tw-analyse-export.h"
#include "ui/analyse/tw-measurement-export.h"

#include <glib/gi18n.h>

/* In pixels, of all a spectrogram's panels together: a small window must not make a sliver. */
#define LEAST_WIDTH 640
#define LEAST_HEIGHT 320

static void spectrum_plot_free(gpointer plot) {
  tw_spectrum_plot_release(plot);
  g_free(plot);
}

static GBytes *render_spectrum(const TwFigure *figure, const char *path, gboolean is_preview,
                               gpointer plot, GError **error) {
  g_autofree char *caption = tw_spectrum_plot_dup_caption(plot);
  return tw_figure_render(figure, tw_spectrum_plot_draw, plot, caption, path, error);
}

/* twiddle-cli pins no reference and hides no layer. */
static gboolean has_command(const TwSpectrumPlot *plot) {
  for (int i = 0; i < plot->n_layers; i++)
    if (plot->layers[i].is_hidden)
      return FALSE;
  return plot->reference == NULL;
}

void tw_offer_spectrum_figure(TwSpectrumView *view, TwAnalyser *analyser, TwFigureFunc use) {
  TwSpectrumPlot plot = tw_spectrum_view_get_plot(view);
  tw_spectrum_plot_hold(&plot);
  g_autofree char *name =
      tw_export_suggest_name(&plot.layers[0].curve->spectrum->origin, _("spectrum"));
  g_autofree char *command =
      has_command(&plot)
          ? tw_export_measurement_command(analyser, TW_RESULT_CURVE | TW_RESULT_PICTURE)
          : NULL;
  use(GTK_WIDGET(view), &(TwFigureSubject){.name = name,
                                           .command = command,
                                           .width = gtk_widget_get_width(GTK_WIDGET(view)),
                                           .height = gtk_widget_get_height(GTK_WIDGET(view)),
                                           .render = render_spectrum,
                                           .data = g_memdup2(&plot, sizeof plot),
                                           .free_data = spectrum_plot_free});
}

typedef struct {
  TwSource *source;
  TwSettings settings;
  TwSpectrogram *on_screen; /* stands in for a preview */
} Timeline;

static void timeline_free(gpointer data) {
  Timeline *timeline = data;
  tw_source_unref(timeline->source);
  tw_spectrogram_unref(timeline->on_screen);
  g_free(timeline);
}

static GBytes *render_timeline(const TwFigure *figure, const char *path, gboolean is_preview,
                               gpointer data, GError **error) {
  const Timeline *timeline = data;
  g_autoptr(TwSpectrogram) spectrogram =
      is_preview ? tw_spectrogram_ref(timeline->on_screen)
                 : tw_spectrogram_figure_compute(timeline->source, &timeline->settings, figure,
                                                 &(TwMonitor){0}, error);
  return spectrogram ? tw_spectrogram_figure_render(timeline->source, &timeline->settings, figure,
                                                    spectrogram, path, error)
                     : NULL;
}

/* With the time in view as the selection. */
static TwSettings get_timeline_settings(TwTimelineView *view, TwDocument *document) {
  TwTimelinePlot plot = tw_timeline_view_get_plot(view);
  const TwSourceInfo *info = tw_source_get_info(tw_document_get_source(document));
  TwSettings settings = *tw_document_get_settings(document);
  gboolean reaches_end = plot.end * info->sample_rate > info->frames - 0.5;
  settings.is_whole = FALSE; /* as on the screen */
  settings.start = plot.start;
  settings.duration = reaches_end ? 0 : plot.end - plot.start;
  return settings;
}

char *tw_timeline_figure_dup_command(TwTimelineView *view, TwDocument *document) {
  const TwOrigin *origin = &tw_timeline_view_get_plot(view).spectrogram->origin;
  TwSettings settings = get_timeline_settings(view, document);
  return origin->path
             ? tw_command_line_format("spectrogram", origin, &settings,
                                      TW_RESULT_SPECTROGRAM | TW_RESULT_PICTURE | TW_RESULT_COLOURS)
             : NULL;
}

void tw_offer_timeline_figure(TwTimelineView *view, TwDocument *document, TwFigureFunc use) {
  TwTimelinePlot plot = tw_timeline_view_get_plot(view);
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(view));
  TwRect panel = tw_timeline_plot_get_chart(&plot, &theme, tw_canvas_get_bounds(TW_CANVAS(view)),
                                            plot.first_trace)
                     .area;
  int least_height = LEAST_HEIGHT / plot.spectrogram->origin.n_traces;
  Timeline timeline = {.source = tw_source_ref(tw_document_get_source(document)),
                       .settings = get_timeline_settings(view, document),
                       .on_screen = tw_spectrogram_ref((TwSpectrogram *)plot.spectrogram)};
  g_autofree char *name = tw_export_suggest_name(&plot.spectrogram->origin, _("spectrogram"));
  g_autofree char *command = tw_timeline_figure_dup_command(view, document);
  use(GTK_WIDGET(view), &(TwFigureSubject){.name = name,
                                           .command = command,
                                           .width = MAX((int)panel.width, LEAST_WIDTH),
                                           .height = MAX((int)panel.height, least_height),
                                           .render = render_timeline,
                                           .data = g_memdup2(&timeline, sizeof timeline),
                                           .free_data = timeline_free});
}
