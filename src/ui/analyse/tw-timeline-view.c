#include "ui/analyse/tw-timeline-view.h"

#include "base/tw-number.h"
#include "document/live/tw-analyser-live.h"
#include "plot/tw-caption.h"
#include "plot/tw-harmonic-ruler.h"
#include "plot/tw-heatmap.h"
#include "ui/analyse/tw-timeline-marks.h"

#include <glib/gi18n.h>
#include <math.h>

#define FEWEST_SAMPLES 8.0
#define LIVE_VIEW_S 10.0
#define CURSOR_STEP 0.01 /* of the view */
#define LOWEST_BOX 16.0  /* pixels; a flatter drag selects only time */

struct _TwTimelineView {
  TwPlotView parent;
  TwAnalyser *analyser;
  TwDocument *document;
  double start, end; /* the view, in seconds */
  int wanted_trace;  /* its group of panels is on show */
  TwTimelinePanels announced;
  TwBoxMeter *meter;
  int pointed_trace; /* under the pointer, at that frequency; NAN if it is on no panel */
  double pointed_frequency;
  char *own_readout; /* drawn on the waveform; may be NULL */
};

G_DEFINE_FINAL_TYPE(TwTimelineView, tw_timeline_view, TW_TYPE_PLOT_VIEW)

static guint panels_signal;

static const TwSourceInfo *get_info(TwTimelineView *self) {
  TwSource *source = tw_document_get_source(self->document);
  return source ? tw_source_get_info(source) : NULL;
}

static gint64 to_frame(TwTimelineView *self, double seconds) {
  return CLAMP(llround(seconds * get_info(self)->sample_rate), 0, get_info(self)->frames);
}

static TwTimelinePanels fit_panels(TwTimelineView *self, TwTimelinePlot *plot,
                                   const TwSettings *settings) {
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
  int n_traces = tw_settings_count_traces(settings, get_info(self));
  plot->n_traces =
      tw_timeline_plot_count_fitting(plot, &theme, tw_canvas_get_bounds(TW_CANVAS(self)), n_traces);
  plot->first_trace =
      MIN(self->wanted_trace / plot->n_traces * plot->n_traces, n_traces - plot->n_traces);
  return (TwTimelinePanels){
      .first = plot->first_trace, .count = plot->n_traces, .n_traces = n_traces};
}

TwTimelinePlot tw_timeline_view_get_plot(TwTimelineView *self) {
  const TwSettings *settings = tw_document_get_settings(self->document);
  const TwSpectrogram *spectrogram = tw_analyser_get_spectrogram(self->analyser);
  TwTimelinePlot plot = {
      .start = self->start,
      .end = self->end,
      .sample_rate = get_info(self)->sample_rate,
      /* The labels belong to the picture, which may be a moment behind the settings. */
      .settings = spectrogram ? spectrogram->origin.settings : *settings,
      .has_waveform = TRUE,
      .pixel_scale = gtk_widget_get_scale_factor(GTK_WIDGET(self)),
      .waveform = tw_analyser_get_waveform(self->analyser),
      .spectrogram = spectrogram,
  };
  fit_panels(self, &plot, &plot.settings);
  plot.settings.view = settings->view;
  return plot;
}

static TwChart get_panel(TwTimelineView *self, const TwTimelinePlot *plot, int trace) {
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
  return tw_timeline_plot_get_chart(plot, &theme, tw_canvas_get_bounds(TW_CANVAS(self)), trace);
}

/* The trace whose panel is at that height, or TW_TIMELINE_WAVEFORM. */
static int find_panel(TwTimelineView *self, const TwTimelinePlot *plot, double y) {
  int trace = plot->first_trace + plot->n_traces - 1;
  while (trace >= plot->first_trace && y < get_panel(self, plot, trace).area.y)
    trace--;
  return trace < plot->first_trace ? TW_TIMELINE_WAVEFORM : trace;
}

static gboolean get_chart(TwPlotView *view, double y, TwChart *chart) {
  TwTimelineView *self = TW_TIMELINE_VIEW(view);
  if (!get_info(self))
    return FALSE;
  TwTimelinePlot plot = tw_timeline_view_get_plot(self);
  *chart = get_panel(self, &plot, find_panel(self, &plot, y));
  return TRUE;
}

static void update_viewport(TwTimelineView *self) {
  if (!tw_analyser_is_rolling(self->analyser))
    gtk_widget_queue_draw(GTK_WIDGET(self));
  if (!get_info(self) || gtk_widget_get_width(GTK_WIDGET(self)) == 0)
    return;
  TwTimelinePlot plot = tw_timeline_view_get_plot(self);
  TwTimelinePanels panels = fit_panels(self, &plot, tw_document_get_settings(self->document));
  TwRect area = get_panel(self, &plot, plot.first_trace).area;
  gint64 start = MIN((gint64)(self->start * plot.sample_rate), get_info(self)->frames - 1);
  TwSpan span = {start, MAX(to_frame(self, self->end) - start, 1)};
  if (tw_document_is_live(self->document)) /* only the length counts, and that must hold still */
    span = (TwSpan){0, llround((self->end - self->start) * plot.sample_rate)};
  int n_columns = (int)(area.width * plot.pixel_scale);
  /* The traces that are not on show are computed too, and hundreds of them must fit the memory. */
  gint64 most_rows = TW_MAX_SPECTROGRAM_CELLS / 4 / panels.n_traces / n_columns;
  tw_analyser_set_viewport(self->analyser, span, n_columns,
                           (int)CLAMP(most_rows, 1, area.height * plot.pixel_scale));
  tw_plot_view_repeat_hover(TW_PLOT_VIEW(self));
  if (panels.count != self->announced.count || panels.n_traces != self->announced.n_traces) {
    self->announced = panels;
    g_signal_emit(self, panels_signal, 0);
  }
}

TwTimelinePanels tw_timeline_view_get_panels(TwTimelineView *self) {
  TwTimelinePlot plot = tw_timeline_view_get_plot(self);
  return fit_panels(self, &plot, tw_document_get_settings(self->document));
}

void tw_timeline_view_show_trace(TwTimelineView *self, int trace) {
  self->wanted_trace = trace;
  update_viewport(self);
}

static gboolean fit_new_size(GtkWidget *self, GdkFrameClock *clock, gpointer unused) {
  update_viewport(TW_TIMELINE_VIEW(self));
  return G_SOURCE_REMOVE;
}

/* New work can show or hide other widgets, which must not happen in the middle of a layout. */
static void on_resize(GtkWidget *self) {
  gtk_widget_add_tick_callback(self, fit_new_size, NULL, NULL);
}

/* Live, the view ends where the results do, once there is enough to fill it. */
static void roll(TwTimelineView *self, double length) {
  TwSource *shown = tw_analyser_get_live_source(self->analyser);
  const TwSourceInfo *info = shown ? tw_source_get_info(shown) : get_info(self);
  self->start = MAX(info->frames / info->sample_rate - length, 0);
  self->end = self->start + length;
}

static void move_time(TwTimelineView *self, double zoom, double anchor, double shift) {
  const TwSourceInfo *info = get_info(self);
  gboolean is_live = tw_document_is_live(self->document);
  TwAxis time = {.min = self->start, .max = self->end};
  tw_axis_move(&time, zoom, anchor, shift,
               (TwAxisLimits){0, MAX(info->frames / info->sample_rate, is_live * LIVE_VIEW_S),
                              FEWEST_SAMPLES / info->sample_rate});
  self->start = time.min;
  self->end = time.max;
  if (is_live)
    roll(self, time.max - time.min);
  update_viewport(self);
}

static void move(TwPlotView *view, const TwChart *chart, GtkOrientation axis, double zoom,
                 double anchor, double shift) {
  TwTimelineView *self = TW_TIMELINE_VIEW(view);
  if (axis == GTK_ORIENTATION_HORIZONTAL)
    move_time(self, zoom, anchor, shift);
  else if (chart->y.style != TW_TICKS_NONE) /* the waveform scales itself */
    tw_plot_view_move_frequency(self->document, chart->y, get_info(self)->sample_rate, zoom, anchor,
                                shift);
}

void tw_timeline_view_show(TwTimelineView *self, TwSpan span) {
  self->start = (double)span.start / get_info(self)->sample_rate;
  self->end = (double)(span.start + span.count) / get_info(self)->sample_rate;
  update_viewport(self);
}

static void show_everything(TwTimelineView *self) {
  if (tw_document_is_live(self->document)) {
    roll(self, LIVE_VIEW_S);
    update_viewport(self);
  } else {
    tw_timeline_view_show(self, (TwSpan){0, get_info(self)->frames});
  }
}

static void on_source_changed(TwTimelineView *self) {
  self->wanted_trace = 0;
  self->announced = (TwTimelinePanels){0};
  show_everything(self);
}

static void reset(TwPlotView *view) {
  show_everything(TW_TIMELINE_VIEW(view));
  tw_plot_view_reset_frequency(TW_TIMELINE_VIEW(view)->document);
}

static char *format_time(TwTimelineView *self, double seconds) {
  return tw_number_format_time(seconds, CLAMP((int)ceil(3 - log10(self->end - self->start)), 0, 7));
}

/* Above a narrow timeline the buttons leave no room for the readout, so it goes into the picture.
 */
static void show_readout(TwTimelineView *self, const char *text) {
  gboolean is_narrow = tw_plot_view_is_narrow(TW_PLOT_VIEW(self));
  if (is_narrow || self->own_readout)
    gtk_widget_queue_draw(GTK_WIDGET(self));
  g_free(self->own_readout);
  self->own_readout = is_narrow && *text ? g_strdup(text) : NULL;
  tw_plot_view_set_readout(TW_PLOT_VIEW(self), is_narrow ? "" : text);
}

static void hover(TwPlotView *view, double x, double y) {
  TwTimelineView *self = TW_TIMELINE_VIEW(view);
  TwChart chart;
  self->pointed_frequency = NAN;
  if (tw_plot_view_has_harmonic_ruler(view))
    gtk_widget_queue_draw(GTK_WIDGET(self));
  if (!get_chart(view, y, &chart) || !tw_rect_contains(chart.area, x, y)) {
    show_readout(self, "");
    return;
  }
  TwTimelinePlot plot = tw_timeline_view_get_plot(self);
  int trace = find_panel(self, &plot, y);
  double seconds = tw_chart_value_at_x(&chart, x), frequency = tw_chart_value_at_y(&chart, y);
  g_autofree char *time = format_time(self, seconds);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "%s s", time);
  if (trace != TW_TIMELINE_WAVEFORM && plot.spectrogram) {
    self->pointed_trace = trace;
    self->pointed_frequency = frequency;
    double level = tw_heatmap_get_level(plot.spectrogram, trace, seconds, frequency);
    if (level <= TW_SILENCE_DB) /* as between reassigned lines: nothing is there to have a level */
      level = NAN;
    g_autofree char *point = tw_caption_point(frequency, (chart.y.max - chart.y.min) / 1000, level,
                                              &plot.settings.scaling);
    g_string_append_printf(text, " · %s", point);
  }
  g_string_replace(text, " ", "\u00a0", 0); /* a line breaks only between the figures */
  g_string_replace(text, "·\u00a0", "· ", 0);
  show_readout(self, text->str);
}

static void place_playhead(TwTimelineView *self, gint64 frame) {
  tw_document_set_playhead(self->document, CLAMP(frame, 0, get_info(self)->frames - 1));
}

static void click(TwPlotView *view, double x, double y, int n_presses) {
  TwTimelineView *self = TW_TIMELINE_VIEW(view);
  TwChart chart;
  if (!get_chart(view, y, &chart) || !tw_rect_contains(chart.area, x, y))
    return;
  tw_document_select(self->document, (TwSpan){0});
  if (n_presses == 1)
    place_playhead(self, to_frame(self, tw_chart_value_at_x(&chart, x)));
}

static void step_cursor(TwPlotView *view, int direction) {
  TwTimelineView *self = TW_TIMELINE_VIEW(view);
  gint64 playhead = tw_document_get_playhead(self->document);
  gint64 step = MAX(1, to_frame(self, CURSOR_STEP * (self->end - self->start)));
  place_playhead(self, playhead < 0 ? to_frame(self, (self->start + self->end) / 2)
                                    : playhead + direction * step);
}

static void select_between(TwPlotView *view, double from_x, double from_y, double to_x,
                           double to_y) {
  TwTimelineView *self = TW_TIMELINE_VIEW(view);
  TwChart chart;
  if (!get_chart(view, from_y, &chart))
    return;
  gint64 from = to_frame(self, tw_chart_value_at_x(&chart, from_x)),
         to = to_frame(self, tw_chart_value_at_x(&chart, to_x));
  if (from == to)
    return;
  TwSpan span = {MIN(from, to), ABS(to - from)};
  TwBand band = {MAX(tw_chart_value_at_y(&chart, MAX(from_y, to_y)), chart.y.min),
                 MIN(tw_chart_value_at_y(&chart, MIN(from_y, to_y)), chart.y.max)};
  gboolean is_waveform = chart.y.style == TW_TICKS_NONE;
  if (is_waveform || fabs(to_y - from_y) < LOWEST_BOX || band.low >= band.high)
    tw_document_select(self->document, span);
  else
    tw_document_select_box(self->document, span, band);
}

void tw_timeline_view_box_view(TwTimelineView *self) {
  if (!get_info(self))
    return;
  const TwSettings *settings = tw_document_get_settings(self->document);
  TwSpan span = tw_settings_get_span(settings, get_info(self));
  if (span.count == get_info(self)->frames || span.count == 0)
    span = (TwSpan){to_frame(self, self->start),
                    to_frame(self, self->end) - to_frame(self, self->start)};
  TwAxis frequency = tw_frequency_axis(settings, get_info(self)->sample_rate);
  tw_document_select_box(self->document, span, (TwBand){frequency.min, frequency.max});
}

/* When the playhead leaves the view, the view jumps to keep it in sight. */
static void on_playhead_moved(TwTimelineView *self) {
  gint64 playhead = tw_document_get_playhead(self->document);
  double place =
      ((double)playhead / get_info(self)->sample_rate - self->start) / (self->end - self->start);
  if (playhead >= 0 && (place < 0 || place > 1))
    move_time(self, 1, 0, place - (place < 0 ? 1 - CURSOR_STEP : CURSOR_STEP));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  TwTimelineView *self = data;
  if (!get_info(self))
    return;
  TwTimelinePlot plot = tw_timeline_view_get_plot(self);
  tw_timeline_plot_draw(cr, theme, bounds, &plot);
  if (tw_plot_view_has_harmonic_ruler(data) && !isnan(self->pointed_frequency)) {
    TwChart panel = get_panel(self, &plot, self->pointed_trace);
    tw_harmonic_ruler_draw(cr, theme, &panel, TRUE, self->pointed_frequency);
  }
  tw_timeline_marks_draw(cr, theme, bounds, &plot, self->document, self->meter);
  if (self->own_readout) {
    TwRect area = get_panel(self, &plot, TW_TIMELINE_WAVEFORM).area;
    TwTextStyle style = {.scale = 0.9, .max_width = area.width - 4, .has_halo = TRUE};
    tw_text_draw(cr, theme, &style, area.x + 2, area.y, self->own_readout);
  }
}

static void on_timeline_changed(TwTimelineView *self) {
  if (tw_document_is_live(self->document))
    roll(self, self->end - self->start);
  TwTimelinePlot plot = tw_timeline_view_get_plot(self);
  TwAxis frequency = tw_frequency_axis(&plot.settings, plot.sample_rate);
  g_autofree char *start = format_time(self, self->start);
  g_autofree char *end = format_time(self, self->end);
  g_autofree char *description = g_strdup_printf(
      _("From %s to %s seconds and from %.6g to %.6g hertz. The largest sample is %.3g of full "
        "scale."),
      start, end, frequency.min, frequency.max, plot.waveform ? plot.waveform->peak : 0);
  g_autofree char *box =
      tw_document_get_box(self->document)
          ? tw_timeline_marks_describe_box(self->document, self->meter, plot.first_trace)
          : NULL;
  g_autofree char *box_sentence = box ? g_strdup_printf(_("The box: %s."), box) : NULL;
  g_autofree char *both = g_strjoin(" ", description, box_sentence, NULL);
  tw_canvas_set_description(TW_CANVAS(self), both);
  tw_plot_view_repeat_hover(TW_PLOT_VIEW(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void dispose(GObject *object) {
  g_clear_object(&TW_TIMELINE_VIEW(object)->meter);
  g_clear_pointer(&TW_TIMELINE_VIEW(object)->own_readout, g_free);
  G_OBJECT_CLASS(tw_timeline_view_parent_class)->dispose(object);
}

static void tw_timeline_view_class_init(TwTimelineViewClass *klass) {
  TwPlotViewClass *view_class = TW_PLOT_VIEW_CLASS(klass);
  view_class->get_chart = get_chart;
  view_class->move = move;
  view_class->reset = reset;
  view_class->hover = hover;
  view_class->click = click;
  view_class->step_cursor = step_cursor;
  view_class->select = select_between;
  G_OBJECT_CLASS(klass)->dispose = dispose;
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(klass), GDK_KEY_b, 0, "analyse.box-view",
                                      NULL);
  panels_signal = g_signal_new("panels-changed", TW_TYPE_TIMELINE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
}

static void tw_timeline_view_init(TwTimelineView *self) {
  self->pointed_frequency = NAN;
  tw_canvas_set_draw_func(TW_CANVAS(self), draw, self);
  g_signal_connect(self, "resize", G_CALLBACK(on_resize), NULL);
}

void tw_timeline_view_set_analyser(TwTimelineView *self, TwAnalyser *analyser) {
  self->analyser = analyser;
  self->document = tw_analyser_get_document(analyser);
  self->meter = tw_box_meter_new(self->document);
  g_signal_connect_swapped(self->meter, "changed", G_CALLBACK(on_timeline_changed), self);
  g_signal_connect_object(analyser, "timeline-changed", G_CALLBACK(on_timeline_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "source-changed", G_CALLBACK(on_source_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "settings-changed", G_CALLBACK(update_viewport), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "playhead-moved", G_CALLBACK(on_playhead_moved), self,
                          G_CONNECT_SWAPPED);
}
