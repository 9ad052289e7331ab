#include "analysis/tw-test-signal.h"
#include "plot/tw-bands-plot.h"
#include "plot/tw-colormap.h"
#include "plot/tw-figure.h"
#include "plot/tw-heatmap.h"
#include "plot/tw-response-plot.h"
#include "plot/tw-spectrum-plot.h"
#include "plot/tw-test-image.h"

#include <math.h>

#define FITTED "min-level=auto max-level=auto"

static const TwRect bounds = {0, 0, 900, 500};

/* 1000 Hz at +86 dBFS over noise near +2 dBFS a bin, as integers saved in a float file. */
static TwSource *open_integer_scale(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 1000, 20000);
  tw_test_add_noise(&signal, 0, (TwSpan){0, RATE}, 30);
  return tw_test_signal_open(&signal);
}

static void assert_axis(TwAxis axis, double min, double max) {
  g_assert_cmpfloat(axis.min, ==, min);
  g_assert_cmpfloat(axis.max, ==, max);
}

static TwAxis get_spectrum_axis(TwSource *source, const char *options) {
  g_autoptr(TwCurve) curve = tw_test_curve(source, options);
  TwSpectrumPlot plot = {
      .layers = {{.curve = curve}}, .n_layers = 1, .view = curve->spectrum->origin.settings.view};
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  /* So tall that the labels of peaks need no more room than the fit leaves. */
  return tw_spectrum_plot_get_chart(&plot, &theme, (TwRect){0, 0, 900, 5000}).y;
}

static TwAxis get_colour_axis(TwSource *source, const char *options) {
  TwSettings settings = tw_test_settings(options);
  g_autoptr(TwSpectrogram) spectrogram = tw_spectrogram_new(source, &settings, 300, 512, NULL);
  g_assert_true(tw_spectrogram_fill(spectrogram, source, &(TwMonitor){0}, NULL));
  return tw_heatmap_get_level_axis(spectrogram, &settings);
}

static void test_fitted_levels(void) {
  g_autoptr(TwSource) loud = open_integer_scale();
  assert_axis(get_spectrum_axis(loud, FITTED), -10, 90);
  assert_axis(get_spectrum_axis(loud, FITTED " calibration=100"), 90, 190);
  assert_axis(get_spectrum_axis(loud, "min-level=-35 max-level=auto"), -35, 90);
  assert_axis(get_spectrum_axis(loud, "min-level=auto max-level=-50"), -80, -50);
  assert_axis(get_colour_axis(loud, FITTED), 0, 90);
  assert_axis(get_colour_axis(loud, "min-level=200 max-level=auto"), 200, 260);
  assert_axis(get_colour_axis(loud, ""), -140, 0);
  assert_axis(get_colour_axis(loud, "calibration=120"), -20, 120);

  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_noise(&signal, 0, (TwSpan){0, RATE}, 0.1);
  g_autoptr(TwSource) noise = tw_test_signal_open(&signal);
  TwAxis colours = get_colour_axis(noise, FITTED);
  g_assert_cmpfloat(colours.max - colours.min, ==, 60);

  g_autoptr(TwSource) silence = tw_test_open_tone(RATE, 9000, 1000, 0);
  assert_axis(get_spectrum_axis(silence, FITTED), -140, 0);
  assert_axis(get_colour_axis(silence, FITTED), -140, 0);
}

static void test_colour_maps(void) {
  for (TwColours colours = 0; colours < TW_N_COLOURS; colours++) {
    const guint32 *map = tw_colormap_get(colours);
    double direction = colours == TW_COLOURS_INK ? -1 : 1;
    for (int i = 4; i < TW_COLORMAP_SIZE; i++) {
      g_assert_cmpfloat(
          direction * (tw_test_get_luminance(map[i]) - tw_test_get_luminance(map[i - 4])), >, 0);
      if (colours == TW_COLOURS_GREY || colours == TW_COLOURS_INK)
        g_assert_cmphex(map[i] & 0xffffff, ==, (map[i] & 0xff) * 0x010101);
    }
  }
}

/* How far a pixel is from white, in its red part: 255 for the first hue, which has none. */
static int get_ink(cairo_surface_t *image, double x, double y) {
  return 255 - (int)(tw_test_get_pixel(image, (int)x, (int)y) >> 16 & 255);
}

static double find_top(cairo_surface_t *image, const TwChart *chart, double x) {
  double y = chart->area.y + 1;
  while (y < chart->area.y + chart->area.height && get_ink(image, x, y) < 200)
    y++;
  return y;
}

static TwBands *measure_bands(TwSource *source, const char *options) {
  TwSettings settings = tw_test_settings(options);
  TwBands *bands = tw_bands_measure(source, &settings, &(TwMonitor){0}, NULL);
  g_assert_nonnull(bands);
  return bands;
}

static void test_bars(void) {
  g_autoptr(TwSource) source = tw_test_open_tone(RATE, RATE, 1010, 0.1);
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  for (const char **options = (const char *[]){"fraction=1", "fraction=3", "fraction=24", NULL};
       *options; options++) {
    g_autoptr(TwBands) bands = measure_bands(source, *options);
    TwBandsLayer layer = {.bands = bands, .gain_db = 5};
    TwBandsPlot plot = {.layers = &layer, .n_layers = 1, .view = tw_test_settings(FITTED).view};
    TwChart chart = tw_bands_plot_get_chart(&plot, &theme, bounds);
    g_assert_cmpfloat(chart.y.max, ==, -10);
    cairo_surface_t *image = tw_test_draw(tw_bands_plot_draw, &plot, &theme, bounds);
    double total_x = chart.area.x + chart.area.width + 2.5 * theme.font_size;
    g_assert_cmpfloat_with_epsilon(find_top(image, &chart, tw_chart_x(&chart, 1010)),
                                   tw_chart_y(&chart, -15), 1.5);
    g_assert_cmpfloat_with_epsilon(find_top(image, &chart, total_x), tw_chart_y(&chart, -15), 1.5);
    g_assert_cmpfloat(find_top(image, &chart, tw_chart_x(&chart, 4000)), >,
                      tw_chart_y(&chart, -60));
    cairo_surface_destroy(image);
  }
}

static void test_pointing_at_bars(void) {
  g_autoptr(TwSource) source = tw_test_open_tone(RATE, RATE, 1000, 0.1);
  g_autoptr(TwBands) bands = measure_bands(source, "calibration=114 unit=dB<SPL>");
  TwBandsLayer layers[] = {{.bands = bands}, {.bands = bands, .gain_db = -20}};
  TwBandsPlot plot = {.layers = layers, .n_layers = 2, .view = tw_default_settings.view};
  TwTheme theme = tw_theme_get(TRUE, FALSE);
  TwChart chart = tw_bands_plot_get_chart(&plot, &theme, bounds);
  TwBandsHit hit;
  double x = tw_chart_x(&chart, 1050), y = tw_chart_y(&chart, 78);
  g_assert_true(tw_bands_plot_find(&plot, &theme, bounds, x, y, &hit));
  g_autofree char *text = tw_bands_plot_describe_hit(&plot, &hit);
  g_assert_true(g_str_has_prefix(text, "1000 Hz · 74.00 dB<SPL> · "));
  g_autofree char *caption = tw_bands_plot_dup_caption(&plot);
  g_assert_nonnull(strstr(caption, "0 dBFS = 114.00 dB<SPL> · shifted by −20.00 dB"));
  layers[1].is_hidden = TRUE;
  g_assert_true(tw_bands_plot_find(&plot, &theme, bounds, x, y, &hit));
  g_assert_cmpfloat_with_epsilon(hit.level, 94, 0.05);
  g_assert_false(tw_bands_plot_find(&plot, &theme, bounds, 2, y, &hit));
}

static int find_most_ink(cairo_surface_t *image, const TwChart *chart, double frequency,
                         double value) {
  int most = 0;
  for (int dy = -1; dy <= 1; dy++)
    most = MAX(most, get_ink(image, tw_chart_x(chart, frequency), tw_chart_y(chart, value) + dy));
  return most;
}

/* Coherent at −6.5 dB up to 12 kHz. Above that it is not, and reads −6.5 dB and then −60 dB. */
static void test_response_fades(void) {
  g_autoptr(TwSource) source = tw_test_open_tone(RATE, 9000, 1000, 0.1);
  double gain[2049], phase[2049] = {0}, coherence[2049];
  for (int bin = 0; bin < 2049; bin++) {
    gain[bin] = bin < 1536 ? -6.5 : -60;
    coherence[bin] = bin < 1024 ? 0.999 : 0.1;
  }
  for (int bin = 500; bin < 600; bin++) /* it wraps at every bin, and so within columns */
    phase[bin] = bin % 2 ? 179 : -179;
  gain[2048] = phase[2048] = NAN;
  TwResponse response = {.delay = -0.00125,
                         .n_bins = 2049,
                         .gain_db = gain,
                         .phase_deg = phase,
                         .coherence = coherence};
  g_assert_true(tw_origin_init(&response.origin, source, &tw_default_settings, NULL));
  TwResponsePlot plot = {.response = &response, .view = tw_default_settings.view};
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  TwChart chart = tw_response_plot_get_chart(&plot, &theme, bounds, TW_RESPONSE_GAIN);
  assert_axis(chart.y, -8, -5);
  cairo_surface_t *image = tw_test_draw(tw_response_plot_draw, &plot, &theme, bounds);
  g_assert_cmpint(find_most_ink(image, &chart, 7000, -6.5), >, 200);
  g_assert_cmpint(find_most_ink(image, &chart, 16000, -6.5), <, 60);
  g_assert_cmpint(find_most_ink(image, &chart, 16000, -6.5), >, 30);
  chart = tw_response_plot_get_chart(&plot, &theme, bounds, TW_RESPONSE_PHASE);
  g_assert_cmphex(
      tw_test_get_pixel(image, (int)tw_chart_x(&chart, 6500), (int)tw_chart_y(&chart, 45)) &
          0xffffff,
      ==, 0xffffff);
  cairo_surface_destroy(image);

  g_autofree char *point = tw_response_plot_describe_point(&plot, 3001);
  g_assert_cmpstr(point, ==, "3000 Hz · −6.50 dB · 0.0° · coherence 0.999");
  g_autoptr(GBytes) svg =
      tw_figure_render(&tw_default_figure, tw_response_plot_draw, &plot, NULL, "x.svg", NULL);
  g_assert_nonnull(g_strstr_len(g_bytes_get_data(svg, NULL), (gssize)g_bytes_get_size(svg),
                                ">Delay of −1.250 ms removed</text>"));
  tw_origin_clear(&response.origin);
}

static void draw_texts(cairo_t *cr, const TwTheme *theme, TwRect area, gpointer unused) {
  tw_text_draw(cr, theme, &(TwTextStyle){.is_markup = TRUE}, 10, 10, "W<sup>k</sup> &lt;");
  tw_text_draw(cr, theme, &(TwTextStyle){.max_width = 60}, 10, 40, "abcdefghijklmnopqrstuvwxyz");
  cairo_rectangle(cr, 0, 0, 5, 5);
  cairo_clip(cr);
  tw_text_draw(cr, theme, &(TwTextStyle){0}, 10, 70, "clipped");
}

static void test_svg_shows_what_is_drawn(void) {
  g_autoptr(GBytes) bytes =
      tw_figure_render(&tw_default_figure, draw_texts, NULL, NULL, "x.svg", NULL);
  g_autofree char *svg = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_assert_true(g_regex_match_simple(
      ">W</tspan><tspan [^>]* dy=\"-[\\d.]+\">k</tspan>.* &lt;</tspan>", svg, 0, 0));
  g_assert_true(g_regex_match_simple(">abc[d-n]*…</text>", svg, 0, 0));
  g_assert_null(strstr(svg, "clipped"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/figures/fitted-levels", test_fitted_levels);
  g_test_add_func("/figures/colour-maps", test_colour_maps);
  g_test_add_func("/figures/bars", test_bars);
  g_test_add_func("/figures/pointing-at-bars", test_pointing_at_bars);
  g_test_add_func("/figures/response-fades", test_response_fades);
  g_test_add_func("/figures/svg-shows-what-is-drawn", test_svg_shows_what_is_drawn);
  return fixture_run();
}
