#include "analysis/tw-peaks.h"
#include "analysis/tw-test-signal.h"
#include "plot/tw-spectrum-plot.h"
#include "plot/tw-test-image.h"
#include "plot/tw-timeline-plot.h"
#include "plot/tw-trace.h"

#include <math.h>

/* Asserts where the first trace, which is blue, reaches highest. */
static void assert_summit(TwSource *source, const char *options, int width, double frequency,
                          double level) {
  g_autoptr(TwCurve) curve = tw_test_curve(source, options);
  TwSpectrumPlot plot = {
      .layers = {{.curve = curve}}, .n_layers = 1, .view = curve->spectrum->origin.settings.view};
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  TwRect bounds = {0, 0, width, 500};
  TwChart chart = tw_spectrum_plot_get_chart(&plot, &theme, bounds);
  cairo_surface_t *image = tw_test_draw(tw_spectrum_plot_draw, &plot, &theme, bounds);
  int x = 0, y = (int)chart.area.y - 1;
  for (gboolean is_found = FALSE; !is_found && ++y < bounds.height;)
    for (x = (int)chart.area.x; x < chart.area.x + chart.area.width && !is_found; x++)
      is_found = (int)(tw_test_get_pixel(image, x, y) & 255) -
                     (int)(tw_test_get_pixel(image, x, y) >> 16 & 255) >
                 80;
  cairo_surface_destroy(image);
  g_assert_cmpfloat_with_epsilon(x - 0.5, tw_chart_x(&chart, frequency), 2.5);
  g_assert_cmpfloat_with_epsilon(y + 0.5, tw_chart_y(&chart, level), 2.5);
}

static void test_drawn_height(void) {
  g_autoptr(TwSource) source = tw_test_open_tone(RATE, 140000, 1500, 0.5);
  for (int width = 333; width < 2000; width *= 2)
    for (const char **options =
             (const char *[]){"size=4096", "size=131072", "size=131072 frequency-axis=log", NULL};
         *options; options++)
      assert_summit(source, *options, width, 1500, -6.02);
  g_autoptr(TwSource) faint = tw_test_open_tone(RATE, 9000, 1500, 1e-7);
  assert_summit(faint, "min-level=-200", 800, 1500, -140);
  g_autoptr(TwSource) beyond_full_scale = tw_test_open_tone(RATE, 9000, 1500, 4);
  assert_summit(beyond_full_scale, "", 800, 1500, 12.04);
}

static void assert_brightest_row(TwSource *source, const char *options, double frequency) {
  const TwSourceInfo *info = tw_source_get_info(source);
  TwTimelinePlot plot = {.start = 0,
                         .end = (double)info->frames / info->sample_rate,
                         .sample_rate = info->sample_rate,
                         .n_traces = 1,
                         .settings = tw_test_settings(options),
                         .pixel_scale = 1};
  g_autoptr(TwSpectrogram) spectrogram = tw_spectrogram_new(source, &plot.settings, 300, 200, NULL);
  g_assert_true(tw_spectrogram_fill(spectrogram, source, &(TwMonitor){0}, NULL));
  plot.spectrogram = spectrogram;
  TwTheme theme = tw_theme_get(TRUE, FALSE);
  TwRect bounds = tw_timeline_plot_get_bounds(&plot, &theme, 300, 200);
  TwChart chart = tw_timeline_plot_get_chart(&plot, &theme, bounds, 0);
  g_assert_true(chart.area.width == 300 && chart.area.height == 200);
  cairo_surface_t *image = tw_test_draw(tw_timeline_plot_draw, &plot, &theme, bounds);
  for (int x = (int)chart.area.x; x < chart.area.x + chart.area.width; x++) {
    int brightest = (int)chart.area.y;
    for (int y = brightest; y < chart.area.y + chart.area.height; y++)
      if (tw_test_get_luminance(tw_test_get_pixel(image, x, y)) >
          tw_test_get_luminance(tw_test_get_pixel(image, x, brightest)))
        brightest = y;
    g_assert_cmpfloat_with_epsilon(brightest + 0.5, tw_chart_y(&chart, frequency), 1.5);
  }
  cairo_surface_destroy(image);
}

static void test_low_sample_rate(void) {
  g_autoptr(TwSource) source = tw_test_open_tone(220, 20000, 50, 0.5);
  for (const char **options = (const char *[]){"size=4400", "size=4400 frequency-axis=log", NULL};
       *options; options++) {
    assert_summit(source, *options, 800, 50, -6.02);
    assert_brightest_row(source, *options, 50);
  }
}

static void test_difference_across_rates(void) {
  g_autoptr(TwSource) louder = tw_test_open_tone(48000, 9600, 1000, 0.5);
  g_autoptr(TwSource) softer = tw_test_open_tone(8000, 1600, 1000, 0.25);
  g_autoptr(TwCurve) a = tw_test_curve(louder, "size=4800");
  g_autoptr(TwCurve) b = tw_test_curve(softer, "size=800");
  TwChart chart = {.area = {0, 0, 500, 100}, .x = {.max = 24000}};
  g_autoptr(GArray) own = tw_trace_sample(&chart, a, 0);
  g_autoptr(GArray) other = tw_trace_sample(&chart, b, 0);
  g_autoptr(GArray) difference = tw_trace_subtract(&chart, own, other);
  double at_tone = NAN;
  for (guint i = 0; i < difference->len; i++) {
    TwTracePoint point = g_array_index(difference, TwTracePoint, i);
    g_assert_cmpfloat(point.frequency, <=, 4000);
    at_tone = point.frequency == 1000 ? point.level : at_tone;
  }
  g_assert_cmpfloat_with_epsilon(at_tone, 6.02, 0.01);
}

static void test_difference_within_a_column(void) {
  TwChart chart = {.area = {0, 0, 3, 100}, .x = {.max = 300}};
  g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(TwTracePoint));
  g_autoptr(GArray) other = g_array_new(FALSE, FALSE, sizeof(TwTracePoint));
  g_array_append_vals(own, (TwTracePoint[]){{90, -66}, {160, -26}, {210, -66}}, 3);
  g_array_append_vals(other, (TwTracePoint[]){{90, -60}, {130, -20}, {210, -60}}, 3);
  g_autoptr(GArray) difference = tw_trace_subtract(&chart, own, other);
  g_assert_cmpuint(difference->len, ==, 3);
  for (guint i = 0; i < difference->len; i++)
    g_assert_cmpfloat(g_array_index(difference, TwTracePoint, i).level, ==, -6);
}

static gboolean is_blue(guint32 pixel) {
  return (int)(pixel & 255) - (int)(pixel >> 16 & 255) > 80;
}

static void test_labels_spare_the_curve(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 9000);
  for (int k = 1; k < 30; k++)
    tw_test_add_tone(&signal, 0, 431.0 * k, 0.1 / (1 + k * k % 7 * 4));
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwCurve) curve = tw_test_curve(source, "");
  g_autoptr(GArray) peaks = tw_peaks_find_in_band(curve->spectrum, 10, tw_full_band);
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  for (int width = 400; width < 2000; width *= 2) {
    TwSpectrumPlot plot = {
        .layers = {{.curve = curve}}, .n_layers = 1, .view = tw_default_settings.view};
    TwRect bounds = {0, 0, width, 400};
    cairo_surface_t *bare = tw_test_draw(tw_spectrum_plot_draw, &plot, &theme, bounds);
    plot.peaks = peaks;
    cairo_surface_t *labelled = tw_test_draw(tw_spectrum_plot_draw, &plot, &theme, bounds);
    int n_inked = 0;
    for (int y = 0; y < bounds.height; y++)
      for (int x = 0; x < width; x++) {
        guint32 before = tw_test_get_pixel(bare, x, y), after = tw_test_get_pixel(labelled, x, y);
        g_assert_true(is_blue(after) || !is_blue(before));
        n_inked += after != before && !is_blue(after);
      }
    g_assert_cmpint(n_inked, >, 200);
    cairo_surface_destroy(bare);
    cairo_surface_destroy(labelled);
  }
}

static void test_harmonics_are_marked(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 1500, 0.5);
  tw_test_add_tone(&signal, 0, 4500, 1e-3);
  tw_test_add_tone(&signal, 0, 5250, 1e-3);
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  g_autoptr(TwCurve) curve = tw_test_curve(source, "");
  g_autoptr(TwDistortion) distortion =
      tw_distortion_measure(source, &tw_default_settings, tw_audible_band, &(TwMonitor){0}, NULL);
  TwSpectrumPlot plot = {.layers = {{.curve = curve}},
                         .n_layers = 1,
                         .distortion = distortion,
                         .view = tw_default_settings.view};
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  TwRect bounds = {0, 0, 900, 400};
  TwChart chart = tw_spectrum_plot_get_chart(&plot, &theme, bounds);
  cairo_surface_t *image = tw_test_draw(tw_spectrum_plot_draw, &plot, &theme, bounds);
  int y = (int)tw_chart_y(&chart, -60);
  g_assert_cmphex(tw_test_get_pixel(image, (int)tw_chart_x(&chart, 4500), y) & 0xffffff, ==,
                  0xc8420a);
  g_assert_true(is_blue(tw_test_get_pixel(image, (int)tw_chart_x(&chart, 5250), y)));
  cairo_surface_destroy(image);
}

static void test_layers(void) {
  g_autoptr(TwSource) louder = tw_test_open_tone(RATE, 9000, 1500, 0.5);
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 9000);
  tw_test_add_tone(&signal, 0, 1500, 0.25);
  g_autofree char *path = tw_test_signal_save(&signal, "<b>a&b %s.wav");
  g_autoptr(TwSource) softer = open_path(path);
  g_autoptr(TwCurve) first = tw_test_curve(louder, "");
  g_autoptr(TwCurve) later = tw_test_curve(softer, "");
  TwSpectrumPlot plot = {.layers = {{.curve = first}},
                         .n_layers = TW_MAX_SPECTRUM_LAYERS,
                         .shows_difference = TRUE,
                         .view = {.min_level = -80}};
  for (int i = 1; i < plot.n_layers; i++)
    plot.layers[i] = (TwSpectrumLayer){.curve = later, .gain_db = 2, .is_hidden = i > 1};
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  TwRect bounds = {0, 0, 700, 500};
  TwChart below;
  g_assert_true(tw_spectrum_plot_get_difference_chart(&plot, &theme, bounds, &below));
  g_assert_cmpfloat(below.y.max, ==, 5);
  g_assert_cmpfloat(below.area.height, >, 150);
  cairo_surface_t *image = tw_test_draw(tw_spectrum_plot_draw, &plot, &theme, bounds);
  guint32 pixel =
      tw_test_get_pixel(image, (int)tw_chart_x(&below, 1500), (int)tw_chart_y(&below, -4.02));
  g_assert_cmpint((int)(pixel >> 16 & 255) - (int)(pixel & 255), >, 80); /* orange */
  cairo_surface_destroy(image);

  g_auto(TwLegend) legend = tw_spectrum_plot_dup_legend(&plot, &theme, bounds);
  g_assert_cmpstr(legend.entries[1].label, ==, "<b>a&b %s.wav");
  g_assert_cmpstr(legend.entries[1].tag, ==, "+2.00 dB");
  TwRect area = tw_spectrum_plot_get_chart(&plot, &theme, bounds).area;
  for (int i = 1; i < plot.n_layers; i++) {
    TwRect tag = legend.entries[i].tag_box;
    g_assert_true(tag.x + tag.width <= bounds.width && tag.y + tag.height <= area.y);
  }
  g_autofree char *caption = tw_spectrum_plot_dup_caption(&plot);
  g_auto(GStrv) lines = g_strsplit(caption, "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, 2);
  g_assert_true(g_str_has_prefix(lines[1], "<b>a&b %s.wav") && strstr(lines[1], "+2.00 dB"));
}

static void assert_labels(TwAxis axis, double n_labels, const char *expected) {
  TwTick ticks[TW_MAX_TICKS];
  g_autoptr(GString) labels = g_string_new(NULL);
  for (int i = 0, count = tw_axis_get_ticks(&axis, n_labels, ticks); i < count; i++)
    if (*ticks[i].label)
      g_string_append_printf(labels, "%s%s", labels->len ? " " : "", ticks[i].label);
  g_assert_cmpstr(labels->str, ==, expected);
}

static void test_ticks(void) {
  assert_labels((TwAxis){.min = 0, .max = 22050, .style = TW_TICKS_SI}, 6, "0 5k 10k 15k 20k");
  assert_labels((TwAxis){.min = 20, .max = 24000, .is_log = TRUE, .style = TW_TICKS_SI}, 12,
                "20 50 100 200 500 1k 2k 5k 10k 20k");
  assert_labels((TwAxis){.min = 999.85, .max = 1000.2, .is_log = TRUE, .style = TW_TICKS_SI}, 4,
                "999.9 1000.0 1000.1 1000.2");
  assert_labels((TwAxis){.min = -140, .max = 0}, 4, "−100 −50 0");
  assert_labels((TwAxis){.min = 0, .max = 3600, .style = TW_TICKS_CLOCK}, 4,
                "0 15:00 30:00 45:00 1:00:00 h");
  assert_labels((TwAxis){.min = 12, .max = 22, .style = TW_TICKS_CLOCK}, 2, "15 20 s");
}

static void test_zero_has_no_minus(void) {
  g_autofree char *plain = tw_text_format("%.2f, %.2f, %.0f, %g", -0.001, -0.01, -10.0, -1e-9);
  g_assert_cmpstr(plain, ==, "0.00, −0.01, −10, −1e-09");
  g_autofree char *with_sign = tw_text_format("Δ %+.2f dB", -0.001);
  g_assert_cmpstr(with_sign, ==, "Δ +0.00 dB");
}

static void test_crowded_legend(void) {
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  g_auto(TwLegend) legend = {0};
  for (int take = 1; take <= 8; take++)
    tw_legend_add(&legend,
                  (TwLegendEntry){.label = g_strdup_printf("Concert in the hall, take%d.wav", take),
                                  .tag = g_strdup("Match"),
                                  .is_tag_optional = TRUE});
  tw_legend_lay_out(&legend, &theme, (TwRect){0, 0, 520, 200}, 70);
  const TwLegendEntry *last = &legend.entries[7];
  g_assert_cmpfloat(legend.height, ==, 2 * last->box.height);
  g_assert_cmpfloat(last->box.x + last->box.width, <=, 520);
  g_assert_cmpstr(last->short_label, ==, "…take8.wav");
  g_assert_null(last->tag);
}

static void test_zoom_keeps_its_anchor(void) {
  TwAxisLimits limits = {10, 24000, 1};
  TwAxis axis = {.min = 20, .max = 20000, .is_log = TRUE};
  double under_pointer = tw_axis_from_fraction(&axis, 0.3);
  for (int i = 0; i < 100; i++)
    tw_axis_move(&axis, 1.5, 0.3, 0, limits);
  g_assert_cmpfloat_with_epsilon(tw_axis_from_fraction(&axis, 0.3), under_pointer, 1e-6);
  g_assert_cmpfloat_with_epsilon(axis.max - axis.min, 1, 0.1);
  tw_axis_move(&axis, 1e-9, 0.9, 0, limits);
  g_assert_true(axis.min == 10 && axis.max == 24000);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/plots/drawn-height", test_drawn_height);
  g_test_add_func("/plots/low-sample-rate", test_low_sample_rate);
  g_test_add_func("/plots/difference-across-rates", test_difference_across_rates);
  g_test_add_func("/plots/difference-within-a-column", test_difference_within_a_column);
  g_test_add_func("/plots/labels-spare-the-curve", test_labels_spare_the_curve);
  g_test_add_func("/plots/harmonics-are-marked", test_harmonics_are_marked);
  g_test_add_func("/plots/layers", test_layers);
  g_test_add_func("/plots/ticks", test_ticks);
  g_test_add_func("/plots/zero-has-no-minus", test_zero_has_no_minus);
  g_test_add_func("/plots/crowded-legend", test_crowded_legend);
  g_test_add_func("/plots/zoom-keeps-its-anchor", test_zoom_keeps_its_anchor);
  return fixture_run();
}
