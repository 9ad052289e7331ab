#include "plot/tw-timeline-plot.h"

#include "plot/tw-caption.h"
#include "plot/tw-heatmap.h"
#include "plot/tw-waveform-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#define WAVEFORM_SHARE 0.11

/* In multiples of the font size. */
#define LEGEND_WIDTH 4.2
#define WIDEST_GAP 0.6
#define LABELLED_PANEL_HEIGHT 2.5
#define USEFUL_PANEL_HEIGHT 4.5
#define LOWEST_WAVEFORM 1.8
#define HIGHEST_WAVEFORM 6.0

/* The area of all the panels together, with the axes that they share. */
static TwChart get_frame(const TwTimelinePlot *plot, const TwTheme *theme, TwRect bounds) {
  TwAxis time = {.min = plot->start,
                 .max = plot->end,
                 .style = TW_TICKS_CLOCK,
                 .title = plot->has_waveform ? NULL : _("Time (s)")};
  bounds.width -= round(LEGEND_WIDTH * theme->font_size);
  return tw_chart_fit(theme, bounds, time, tw_frequency_axis(&plot->settings, plot->sample_rate));
}

static double get_gap(const TwTimelinePlot *plot, const TwTheme *theme) {
  return round(WIDEST_GAP * theme->font_size * MIN(1, 4.0 / plot->n_traces));
}

static double get_waveform_height(const TwTimelinePlot *plot, const TwTheme *theme, TwRect frame) {
  double em = theme->font_size;
  return plot->has_waveform ? round(CLAMP(WAVEFORM_SHARE * frame.height, LOWEST_WAVEFORM * em,
                                          HIGHEST_WAVEFORM * em))
                            : 0;
}

int tw_timeline_plot_count_fitting(const TwTimelinePlot *plot, const TwTheme *theme, TwRect bounds,
                                   int n_traces) {
  TwRect frame = get_frame(plot, theme, bounds).area;
  double height = frame.height - get_waveform_height(plot, theme, frame);
  return MIN(n_traces, MAX(2, (int)(height / (USEFUL_PANEL_HEIGHT * theme->font_size))));
}

TwChart tw_timeline_plot_get_chart(const TwTimelinePlot *plot, const TwTheme *theme, TwRect bounds,
                                   int trace) {
  TwChart chart = get_frame(plot, theme, bounds);
  double gap = get_gap(plot, theme);
  double waveform_height = get_waveform_height(plot, theme, chart.area);
  if (trace == TW_TIMELINE_WAVEFORM) {
    double amplitude =
        plot->waveform && plot->waveform->peak > 0 ? tw_axis_round_up(plot->waveform->peak) : 1;
    chart.y = (TwAxis){.min = -amplitude, .max = amplitude, .style = TW_TICKS_NONE};
    chart.area.height = MAX(waveform_height, 1);
    return chart;
  }
  double taken = plot->has_waveform ? waveform_height + round(WIDEST_GAP * theme->font_size) : 0;
  double pitch = (chart.area.height - taken + gap) / plot->n_traces;
  int panel = trace - plot->first_trace;
  chart.area.y += taken + round(panel * pitch);
  chart.area.height = MAX(1, round((panel + 1) * pitch) - round(panel * pitch) - gap);
  return chart;
}

TwRect tw_timeline_plot_get_bounds(const TwTimelinePlot *plot, const TwTheme *theme,
                                   int panel_width, int panel_height) {
  TwRect roomy = {0, 0, 1000, 1000}, area = get_frame(plot, theme, roomy).area;
  double gap = get_gap(plot, theme);
  return (TwRect){0, 0, panel_width + roomy.width - area.width,
                  plot->n_traces * (panel_height + gap) - gap + roomy.height - area.height};
}

static void draw_waveform(cairo_t *cr, const TwTheme *theme, const TwTimelinePlot *plot,
                          TwChart chart) {
  tw_chart_draw_grid(cr, theme, &chart);
  if (plot->waveform)
    tw_waveform_plot_draw(cr, theme, &chart, plot->waveform, plot->first_trace, plot->n_traces);
  chart.x.style = TW_TICKS_NONE;
  tw_chart_draw_axes(cr, theme, &chart);
  g_autofree char *range = g_strdup_printf("±%g", chart.y.max);
  TwTextStyle style = {.color = &theme->dim, .align_x = 1, .align_y = 0.5, .scale = 0.9};
  tw_text_draw(cr, theme, &style, chart.area.x - 0.4 * theme->font_size,
               chart.area.y + chart.area.height / 2, range);
}

static void draw_panel(cairo_t *cr, const TwTheme *theme, const TwTimelinePlot *plot, TwChart chart,
                       int trace) {
  double em = theme->font_size;
  if (plot->spectrogram && trace < plot->spectrogram->origin.n_traces)
    tw_heatmap_draw(cr, &chart, plot->spectrogram, trace, &plot->settings, plot->pixel_scale);
  if (trace + 1 < plot->first_trace + plot->n_traces)
    chart.x = (TwAxis){.min = chart.x.min, .max = chart.x.max, .style = TW_TICKS_NONE};
  chart.y.title = NULL;
  if (chart.area.height < LABELLED_PANEL_HEIGHT * em)
    chart.y.style = TW_TICKS_NONE;
  tw_chart_draw_axes(cr, theme, &chart);

  /* Beside the panel, where it hides nothing. */
  int channel = tw_settings_get_trace_channel(&plot->settings, trace);
  gboolean is_only_channel =
      plot->first_trace + plot->n_traces == 1 && plot->settings.channel == TW_CHANNEL_ALL;
  if (is_only_channel || chart.area.height < em)
    return;
  gboolean is_named = channel < 0 || chart.area.height > 7 * em;
  g_autofree char *label =
      is_named ? tw_channel_dup_label(channel) : g_strdup_printf("%d", channel);
  TwColor hue = tw_theme_hue(theme, trace);
  TwTextStyle style = {.color = &hue,
                       .align_x = 0.5,
                       .align_y = 0.5,
                       .scale = 0.9,
                       .is_upright = is_named || channel > 99};
  tw_text_draw(cr, theme, &style, chart.area.x + chart.area.width + 0.75 * em,
               chart.area.y + chart.area.height / 2, label);
}

static void draw_legend(cairo_t *cr, const TwTheme *theme, const TwTimelinePlot *plot,
                        TwRect panels) {
  double em = theme->font_size;
  TwChart legend = {.area = {round(panels.x + panels.width + 1.5 * em), panels.y + round(1.6 * em),
                             round(0.8 * em), MAX(1, panels.height - round(1.6 * em))},
                    .y = tw_heatmap_get_level_axis(plot->spectrogram, &plot->settings)};
  tw_heatmap_draw_scale(cr, legend.area, plot->settings.view.colours);
  TwTextStyle style = {.color = &theme->dim, .align_x = 0, .align_y = 0.5, .scale = 0.9};
  g_autofree char *unit = tw_scaling_dup_unit(&plot->settings.scaling);
  tw_text_draw(cr, theme, &style, legend.area.x, panels.y + 0.4 * em, unit);
  TwTick ticks[TW_MAX_TICKS];
  for (int i = 0, count = tw_axis_get_ticks(&legend.y, legend.area.height / (1.8 * em), ticks);
       i < count; i++)
    tw_text_draw(cr, theme, &style, legend.area.x + 1.1 * em, tw_chart_y(&legend, ticks[i].value),
                 ticks[i].label);
}

void tw_timeline_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  const TwTimelinePlot *plot = data;
  if (plot->has_waveform)
    draw_waveform(cr, theme, plot,
                  tw_timeline_plot_get_chart(plot, theme, bounds, TW_TIMELINE_WAVEFORM));
  for (int trace = plot->first_trace; trace < plot->first_trace + plot->n_traces; trace++)
    draw_panel(cr, theme, plot, tw_timeline_plot_get_chart(plot, theme, bounds, trace), trace);

  TwChart panels = get_frame(plot, theme, bounds);
  double top = tw_timeline_plot_get_chart(plot, theme, bounds, plot->first_trace).area.y;
  panels.area.height -= top - panels.area.y;
  panels.area.y = top;
  tw_chart_draw_y_title(cr, theme, &panels);
  draw_legend(cr, theme, plot, panels.area);
}
