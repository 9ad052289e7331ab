#include "analysis/tw-test-signal.h"
#include "tw-driver.h"
#include "tw-sink.h"
#include "ui/analyse/tw-spectrum-view.h"
#include "ui/analyse/tw-timeline-marks.h"
#include "ui/analyse/tw-timeline-view.h"
#include "ui/analyse/tw-transport.h"

#include <math.h>

static GtkWidget *window;
static TwDocument *document;
static gpointer timeline, spectrum;

/* One second of 1000 Hz at −6.02 dBFS and 7000 Hz at −20, twelve tones from 16 kHz up at −40, and
 * 12 kHz at −80; all times `gain`. None lies on a bin. */
static TwTestSignal make_tones(int n_channels, double gain) {
  TwTestSignal signal = tw_test_signal_new(RATE, n_channels, RATE);
  tw_test_add_tone(&signal, 0, 1000, 0.5 * gain);
  tw_test_add_tone(&signal, 0, 7000, 0.1 * gain);
  tw_test_add_tone(&signal, 0, 12005, 1e-4 * gain);
  for (int i = 0; i < 12; i++)
    tw_test_add_tone(&signal, 0, 16000 + 500 * i, 0.01 * gain);
  return signal;
}

static void start(gpointer fixture, gconstpointer n_channels) {
  TwTestSignal signal = make_tones(GPOINTER_TO_INT(n_channels), 1);
  g_autofree char *path = tw_test_signal_save(&signal, "tones.wav");
  TwSettings settings = tw_test_settings("backend=cpu");
  window = tw_driver_start(&settings, path);
  tw_driver_settle();
  document = tw_analyser_get_document(tw_driver_get_analyser());
  timeline = tw_driver_find(window, "timeline");
  spectrum = tw_driver_find(window, "spectrum");
}

static void stop(gpointer fixture, gconstpointer n_channels) {
  tw_driver_stop();
}

/* `height` is as for the view's get_chart(). */
static TwChart get_chart(TwPlotView *view, double height) {
  TwChart chart;
  g_assert_true(TW_PLOT_VIEW_GET_CLASS(view)->get_chart(view, height, &chart));
  return chart;
}

static void point_at(TwPlotView *view, double x_value, double y_value) {
  TwChart chart = get_chart(view, NAN);
  tw_driver_point(view, tw_chart_x(&chart, x_value), tw_chart_y(&chart, y_value));
}

static void drag(double from_time, double from_frequency, double to_time, double to_frequency) {
  point_at(timeline, from_time, from_frequency);
  tw_driver_do("mousedown 1");
  point_at(timeline, to_time, to_frequency);
  tw_driver_do("mouseup 1");
  tw_driver_settle();
}

static cairo_surface_t *photograph(GtkWidget *widget) {
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(widget);
  GtkSnapshot *snapshot = gtk_snapshot_new();
  gdk_paintable_snapshot(paintable, snapshot, width, height);
  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create(image);
  gsk_render_node_draw(node, cr);
  cairo_destroy(cr);
  return image;
}

/* How many pixels have changed since `before`, in a chart's columns within `reach` of a value. */
static int count_changes(cairo_surface_t *before, gpointer view, double x_value, int reach) {
  TwChart chart = get_chart(view, NAN);
  cairo_surface_t *now = photograph(view);
  const guint32 *old = (guint32 *)cairo_image_surface_get_data(before),
                *new = (guint32 *)cairo_image_surface_get_data(now);
  int count = 0, width = cairo_image_surface_get_width(now), x = (int)tw_chart_x(&chart, x_value);
  for (int y = (int)chart.area.y + 2; y < chart.area.y + chart.area.height - 2; y++)
    for (int i = y * width + x - reach; i <= y * width + x + reach; i++)
      count += old[i] != new[i];
  cairo_surface_destroy(now);
  return count;
}

static void test_cursors(gpointer fixture, gconstpointer n_channels) {
  point_at(spectrum, 1000, -60);
  tw_driver_do("click 1");
  point_at(spectrum, 7000, -60);
  tw_driver_await_text("readout", "Δf +6000.0 Hz · Δ −13.98 dB");
  tw_driver_do("keydown shift click 1 keyup shift");
  tw_driver_point(timeline, 0, 0);
  tw_driver_await_text("readout", "Δf +6000.0 Hz · Δ −13.98 dB");

  tw_driver_do("key m ctrl+shift+Right");
  tw_driver_await_text("readout", "Δ −20.00 dB");
  tw_driver_do("key ctrl+shift+Left ctrl+shift+Left");
  tw_driver_await_text("readout", "Δf −6000.0 Hz · Δ +13.98 dB");

  cairo_surface_t *plain = photograph(spectrum);
  tw_driver_do("key h");
  g_assert_cmpint(count_changes(plain, spectrum, 3000, 1), >, 30);
  g_assert_cmpint(count_changes(plain, spectrum, 23000, 1), >, 30);
  g_assert_cmpint(count_changes(plain, spectrum, 3500, 1), ==, 0);
  cairo_surface_destroy(plain);
  tw_driver_do("key Delete");
  g_assert_cmpstr(gtk_label_get_text(tw_driver_find_even_hidden(window, "readout")), ==, "");
}

/* With no window manager, GDK may lose the pointer to a menu, so this does not rest on hovering. */
static void test_cursor_menu(gpointer fixture, gconstpointer n_channels) {
  point_at(spectrum, 1000, -60);
  tw_driver_do("click 1");
  tw_driver_open_popover(NULL);
  tw_driver_do("key r"); /* Measure From Here */
  tw_driver_await(!tw_driver_find_popover());
  tw_driver_do("key ctrl+shift+Right");
  tw_driver_await_text("readout", "Δf +6000.0 Hz");
}

/* The first frame fades a click at the start of the selection, which gets a warning. */
static void test_warning_waits_for_the_drag(gpointer fixture, gconstpointer n_channels) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 1000, 0.001);
  signal.samples[RATE / 2] = 1;
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  tw_document_set_source(document, source);
  tw_driver_settle();
  point_at(timeline, 0.495, 9000);
  tw_driver_do("mousedown 1");
  point_at(timeline, 0.8, 9000);
  tw_driver_settle();
  g_assert_null(tw_driver_find(window, "warnings"));
  tw_driver_do("mouseup 1");
  tw_driver_await_text("warnings", "miss or fade");
  tw_driver_settle();
  gtk_widget_grab_focus(tw_driver_find(window, "dismiss_warnings_button"));
  tw_driver_do("key Return");
  tw_driver_await(!tw_driver_find(window, "warnings"));
}

static void test_zoom(gpointer fixture, gconstpointer n_channels) {
  TwAnalyser *analyser = tw_driver_get_analyser();
  const GArray *peaks = tw_analyser_get_visible_peaks(analyser);
  for (guint i = 0; i < peaks->len; i++)
    g_assert_cmpfloat(g_array_index(peaks, TwPeak, i).level, >, -41);
  point_at(spectrum, 12005, -60);
  tw_driver_do("click --repeat 8 --delay 1 4");
  tw_driver_await_table("12005.00\t-80.00");
  tw_driver_settle();
  g_assert_cmpfloat_with_epsilon(
      g_array_index(tw_spectrum_view_get_plot(spectrum).peaks, TwPeak, 0).frequency, 12005, 0.01);
  tw_driver_do("key ctrl+0");
  tw_driver_await_table("1000.00\t-6.02");

  /* The pointer rests in the middle while a view of 0.8 s moves on by a tenth. */
  point_at(timeline, 0.5, 7000);
  tw_driver_do("click 4");
  tw_driver_await_text("timeline_readout", "0.5");
  tw_driver_do("keydown shift click 5 keyup shift");
  GtkLabel *readout = tw_driver_find(window, "timeline_readout");
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(gtk_label_get_text(readout), NULL), 0.58, 0.002);
}

static void await_box(TwBoxMeter *meter, const char *words) {
  for (gboolean is_there = FALSE; !is_there; tw_driver_pause(0.01)) {
    g_autofree char *level = tw_box_meter_describe(meter, 0);
    is_there = level != NULL;
  }
  g_autofree char *text = tw_timeline_marks_describe_box(document, meter, 0);
  if (!strstr(text, words))
    g_test_fail_printf("“%s” lacks “%s”", text, words);
}

static GArray *play(int most_buffers) {
  tw_sink_open(most_buffers);
  tw_transport_toggle(tw_driver_find(window, "transport"));
  tw_driver_await(tw_document_get_playhead(document) < 0);
  return tw_sink_read();
}

static void test_box(gpointer fixture, gconstpointer n_channels) {
  g_autoptr(TwBoxMeter) meter = tw_box_meter_new(document);
  cairo_surface_t *plain = photograph(timeline);
  drag(0.25, 9000, 0.75, 9000);
  g_assert_null(tw_document_get_box(document));
  g_assert_cmpint(count_changes(plain, timeline, 0.25, 2), >, 30);
  g_assert_cmpint(count_changes(plain, timeline, 0.1, 20), ==, 0);
  g_assert_cmpint(count_changes(plain, timeline, 0.5, 20), ==, 0);
  cairo_surface_destroy(plain);

  drag(0.3, 10000, 0.8, 5000);
  g_assert_cmpfloat_with_epsilon(tw_document_get_box(document)->low, 5000, 150);
  g_assert_cmpfloat_with_epsilon(tw_document_get_box(document)->high, 10000, 150);
  await_box(meter, "Hz · −20.0 dBFS");
  g_autoptr(GArray) band = play(-1);
  g_assert_cmpfloat_with_epsilon(band->len, RATE / 2.0, 200);
  g_assert_cmpfloat_with_epsilon(tw_sink_measure(band, 7000, 0.1, 0.4), -20, 0.05);
  g_assert_cmpfloat(tw_sink_measure(band, 1000, 0.1, 0.4), <, -100);

  tw_driver_click("loop_button");
  g_autoptr(GArray) loop = play(20);
  g_assert_cmpfloat_with_epsilon(tw_sink_measure(loop, 7000, 1.1, 1.4), -20, 0.05);

  gtk_widget_grab_focus(timeline);
  tw_driver_do("key l ctrl+a b");
  await_box(meter, "0.000–1.000 s · 0–24000 Hz · −5.8 dBFS");
  tw_driver_click("speed_button");
  tw_driver_await(tw_driver_find(window, "box-low"));
  gtk_widget_grab_focus(tw_driver_find(window, "slowing_2"));
  tw_driver_do("key space");
  gtk_widget_grab_focus(tw_driver_find(window, "box-low"));
  tw_driver_do("key ctrl+a type 15000");
  tw_driver_do("key Return");
  await_box(meter, "15000–24000 Hz · −29.2 dBFS"); /* twelve times the power of one */
  tw_driver_do("key Escape");
  tw_driver_await(!tw_driver_find(window, "box-low"));
  g_autoptr(GArray) slow = play(-1);
  g_assert_cmpfloat_with_epsilon(slow->len, 2 * RATE, 2);
  g_assert_cmpfloat_with_epsilon(tw_sink_measure(slow, 9000, 0.5, 1.5), -40, 0.05);
  g_assert_cmpfloat(tw_sink_measure(slow, 3500, 0.5, 1.5), <, -100);

  tw_document_select_box(document, (TwSpan){0, 48}, (TwBand){900, 1100});
  await_box(meter, "too small");
}

static void click_legend(int layer, gboolean is_match) {
  TwSpectrumPlot plot = tw_spectrum_view_get_plot(spectrum);
  plot.offers_matching = TRUE;
  TwTheme theme = tw_canvas_get_theme(spectrum);
  g_auto(TwLegend) legend =
      tw_spectrum_plot_dup_legend(&plot, &theme, tw_canvas_get_bounds(spectrum));
  TwRect box = is_match ? legend.entries[layer].tag_box : legend.entries[layer].box;
  tw_driver_point(spectrum, box.x + box.width / 2, box.y + box.height / 2);
  tw_driver_do("click 1");
  tw_driver_settle();
}

static void test_layers(gpointer fixture, gconstpointer n_channels) {
  TwTestSignal signal = make_tones(1, 0.5);
  g_autoptr(TwSource) softer = tw_test_signal_open(&signal);
  tw_document_add_layer(document, softer);
  tw_driver_settle();
  TwChart levels = get_chart(spectrum, NAN), below = get_chart(spectrum, INFINITY);
  g_assert_cmpfloat(below.area.y, >, levels.area.y + levels.area.height);
  g_assert_cmpfloat(below.y.max, ==, 10);
  tw_driver_point(spectrum, below.area.x - 10, below.area.y + below.area.height / 2);
  tw_driver_do("click 4");
  g_assert_cmpfloat_with_epsilon(get_chart(spectrum, INFINITY).y.max, 8, 0.1);
  gtk_widget_grab_focus(spectrum);
  tw_driver_do("key shift+Page_Up");
  g_assert_cmpfloat_with_epsilon(get_chart(spectrum, INFINITY).y.max, 8 / 1.5, 0.1);
  g_assert_cmpfloat(get_chart(spectrum, NAN).y.min, ==, levels.y.min);
  g_assert_cmpfloat(get_chart(spectrum, NAN).y.max, ==, levels.y.max);

  for (int i = 0; i < 2; i++) { /* whichever file is the softer */
    tw_document_raise_layer(document, 1);
    tw_driver_settle();
    below = get_chart(spectrum, INFINITY);
    tw_driver_point(spectrum, tw_chart_x(&below, 7000), below.area.y + 5 + i);
    tw_driver_await_text("readout", i == 0 ? "Δ +6.02 dB" : "Δ −6.02 dB");
  }

  click_legend(1, TRUE);
  g_assert_cmpfloat_with_epsilon(tw_spectrum_view_get_plot(spectrum).layers[1].gain_db, 6.02, 0.01);
  click_legend(0, FALSE);
  g_assert_true(tw_spectrum_view_get_plot(spectrum).layers[0].is_hidden);
  point_at(spectrum, 7000, -60);
  tw_driver_await_text("readout", "0.00 dB");

  tw_driver_click("bands_tab");
  tw_driver_settle();
  gpointer bands = tw_driver_find(window, "bands");
  tw_driver_point(bands, get_chart(bands, NAN).area.x + 5, 12);
  tw_driver_do("click 1");
  g_assert_false(tw_document_get_layer(document, 0)->is_hidden);
}

static void test_many_channels(gpointer fixture, gconstpointer n_channels) {
  TwTimelinePanels panels = tw_timeline_view_get_panels(timeline);
  g_assert_cmpint(panels.first, ==, 0);
  g_assert_cmpint(panels.count, >=, 2);
  g_assert_cmpfloat(get_chart(timeline, NAN).area.height, >=, 40);
  tw_driver_choose("channel-chooser", 2);
  g_assert_cmpint(tw_timeline_view_get_plot(timeline).first_trace, ==, 2 * panels.count);
  g_assert_true(tw_document_set_option(document, "channel", "64", NULL));
  tw_driver_settle();
  g_assert_null(tw_driver_find(window, "channel-chooser"));
  g_assert_cmpint(tw_timeline_view_get_plot(timeline).first_trace, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  gconstpointer mono = GINT_TO_POINTER(1);
  g_test_add_vtable("/plot-tools/cursors", 0, mono, start, test_cursors, stop);
  g_test_add_vtable("/plot-tools/cursor-menu", 0, mono, start, test_cursor_menu, stop);
  g_test_add_vtable("/plot-tools/warning-waits-for-the-drag", 0, mono, start,
                    test_warning_waits_for_the_drag, stop);
  g_test_add_vtable("/plot-tools/zoom", 0, mono, start, test_zoom, stop);
  g_test_add_vtable("/plot-tools/box", 0, mono, start, test_box, stop);
  g_test_add_vtable("/plot-tools/layers", 0, mono, start, test_layers, stop);
  g_test_add_vtable("/plot-tools/many-channels", 0, GINT_TO_POINTER(64), start, test_many_channels,
                    stop);
  return fixture_run();
}
