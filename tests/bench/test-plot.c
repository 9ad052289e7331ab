#include "tw-fake-device.h"

#include "bench/plots/tw-bench-brief.h"
#include "bench/plots/tw-bench-lines.h"
#include "bench/plots/tw-bench-picture.h"
#include "bench/plots/tw-bench-style.h"
#include "compute/tw-backend.h"

#include <math.h>

static TwBenchReport *sweep;
static TwTheme theme;

static TwBenchView *new_view(TwSweep kind, size_t size) {
  g_autoptr(TwBenchReport) part =
      tw_bench_report_select(sweep, kind, &(TwBenchCase){TW_WORKLOAD_TRANSFORM, size, 0});
  TwBenchView *view = tw_bench_view_new();
  tw_bench_view_add_report(view, part);
  return view;
}

static cairo_surface_t *paint(TwDrawFunc draw, gpointer data, TwRect bounds) {
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, bounds.width, bounds.height);
  cairo_t *cr = cairo_create(image);
  tw_set_color(cr, theme.background, 1);
  cairo_paint(cr);
  draw(cr, &theme, bounds, data);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_flush(image);
  return image;
}

static int count_in_row(cairo_surface_t *image, int y, TwColor color) {
  const guint32 *row = (const guint32 *)(cairo_image_surface_get_data(image) +
                                         (size_t)y * cairo_image_surface_get_stride(image));
  int count = 0;
  for (int x = 0; x < cairo_image_surface_get_width(image); x++)
    count += fabs((row[x] >> 16 & 255) - 255 * color.red) < 2 &&
             fabs((row[x] >> 8 & 255) - 255 * color.green) < 2 &&
             fabs((row[x] & 255) - 255 * color.blue) < 2;
  return count;
}

/* The length in pixels of each result's bar, found where the view says that the result lies. */
static void measure_bars(TwBenchView *view, double width, int *lengths) {
  const TwBenchReport *report = view->reports->pdata[0];
  TwRect bounds = {0, 0, width, tw_bench_view_measure(&theme, width, view)};
  cairo_surface_t *image = paint(tw_bench_view_draw, view, bounds);
  for (int y = 0; y < bounds.height; y += 5) {
    const TwBenchResult *result = tw_bench_view_pick(view, &theme, bounds, width / 2, y);
    guint index = 0;
    if (result && g_ptr_array_find(report->results, result, &index)) {
      TwColor color = tw_bench_device_color(&theme, result->contender.device);
      int length = count_in_row(image, y, tw_bench_bar_color(&theme, color));
      lengths[index] = MAX(lengths[index], length);
    }
  }
  cairo_surface_destroy(image);
}

static void test_bars(void) {
  for (int width = 420; width < 1000; width += 500) {
    g_autoptr(TwBenchView) view = new_view(TW_SWEEP_NONE, 1024);
    const TwBenchReport *report = view->reports->pdata[0];
    for (guint i = 0; i < 3; i++) {
      TwBenchResult *result = tw_bench_report_at(report, i);
      result->upload = result->download = 0;
      result->compute = result->total_spread.low = result->total_spread.high = pow(100, -(int)i);
    }
    int lengths[9] = {0};
    measure_bars(view, width, lengths);
    g_assert_cmpint(lengths[2], >, 20); /* though 10,000 times as quick as the first */
    g_assert_cmpint(lengths[1], >, lengths[2] + 40);
    g_assert_cmpint(abs(lengths[0] - 2 * lengths[1] + lengths[2]), <=, 4);
    g_assert_cmpint(lengths[5], <, 10); /* wrong, so it has no bar */
  }
}

static void test_narrow_rows_keep_one_line(void) {
  g_autoptr(TwBenchView) view = new_view(TW_SWEEP_NONE, 1024);
  const TwBenchResult *first = tw_bench_report_at(view->reports->pdata[0], 0);
  int hits = 0;
  for (int y = 0; y < 300; y += 6)
    hits += tw_bench_view_pick(view, &theme, (TwRect){.width = 420}, 200, y) == first;
  g_assert_cmpfloat_with_epsilon(6 * hits, 1.8 * theme.font_size, 7);
}

static void test_bars_of_a_sweep(void) {
  g_autoptr(TwBenchView) view = new_view(TW_SWEEP_NONE, 0);
  g_assert_cmpuint(tw_bench_report_get_pattern(view->reports->pdata[0]).size, ==, 65536);
}

static void test_other_way_needs_transfers(void) {
  g_autoptr(TwBenchView) view = new_view(TW_SWEEP_NONE, 256);
  TwBenchResult *result = tw_bench_report_at(view->reports->pdata[0], 0);
  for (int counts = 0; counts < 2; counts++) {
    view->with_transfers = counts;
    double plain = tw_bench_view_measure(&theme, 900, view);
    result->resident = 1;
    g_assert_cmpint(tw_bench_view_measure(&theme, 900, view) > plain, ==, counts);
    result->resident = 0;
  }
}

static void test_split(void) {
  TwRect parts[TW_N_PHASES];
  tw_bench_split(&(TwBenchResult){.upload = 5, .compute = 2, .download = 3},
                 (TwRect){10, 0, 100, 1}, parts);
  g_assert_true(parts[0].x == 10 && parts[1].x == 60 && parts[2].x == 80 && parts[2].width == 30);
}

static void test_summary(void) {
  g_autoptr(TwBenchView) view = new_view(TW_SWEEP_NONE, 16);
  g_assert_cmpstr(view->baseline->contender.device->id, ==, "cpu");
  g_autoptr(TwBenchView) other = new_view(TW_SWEEP_NONE, 16);
  TwBenchReport *recorded = other->reports->pdata[0];
  recorded->is_recorded = TRUE;
  tw_bench_view_add_report(view, recorded);
  g_autofree char *summary = tw_bench_view_summarise(view);
  g_assert_true(g_str_has_prefix(summary, "This machine: Tuned on CPU is fastest, at 1.03 ms."));
  g_assert_nonnull(strstr(summary, "\nRecorded on =Fake \"<1>\" & Co: Tuned on CPU is fastest"));
  g_assert_true(g_str_has_suffix(summary, "OpenCL gave a wrong result, which is not ranked."));
}

static void test_sweeps(void) {
  for (TwMetric metric = 0; metric < TW_N_METRICS; metric++) {
    g_autoptr(TwBenchView) view = new_view(TW_SWEEP_SIZE, 0);
    view->metric = metric;
    cairo_surface_t *image = paint(tw_bench_view_draw, view, (TwRect){0, 0, 700, 600});
    int peer = 0, wrong = 0;
    for (int y = 250; y < 600; y++) {
      peer += count_in_row(image, y, theme.hues[TW_HUE_PINK]);
      wrong += count_in_row(image, y, theme.hues[TW_HUE_RED]);
    }
    cairo_surface_destroy(image);
    g_assert_cmpint(peer, >, 20);
    if (metric == TW_METRIC_TIME)
      g_assert_cmpint(wrong, >, 0);
  }
}

static guint count_lines(const TwBenchView *view) {
  g_autoptr(GArray) lines = tw_bench_lines_gather(view);
  return lines->len;
}

static void test_legend(void) {
  g_autoptr(TwBenchView) view = new_view(TW_SWEEP_SIZE, 0);
  view->is_interactive = TRUE;
  g_assert_cmpuint(count_lines(view), ==, 4); /* CPU, CUDA, the wrong OpenCL and FFTW */
  g_autoptr(GHashTable) picked = g_hash_table_new(g_str_hash, g_str_equal);
  TwRect bounds = {0, 0, 1400, 0};
  for (int y = 60; y < 160; y += 12)
    for (int x = 30; x < 200; x += 40)
      g_hash_table_add(picked,
                       (gpointer)(tw_bench_view_pick_key(view, &theme, bounds, x, y) ?: ""));
  g_assert_true(g_hash_table_contains(picked, "cuda:0") && g_hash_table_contains(picked, "dft"));
  view->toggled = g_strsplit("dft,cuda:0", ",", -1);
  g_assert_cmpuint(count_lines(view), ==, 5);
}

/* With a roof at its own rate, a result lies on the roof's top. */
static void test_roofline(void) {
  g_autoptr(TwBenchView) view = new_view(TW_SWEEP_NONE, 64);
  const TwBenchReport *report = view->reports->pdata[0];
  TwBenchResult *result = tw_bench_report_at(report, 0);
  g_ptr_array_set_size(report->results, 1);
  result->limits =
      (TwDeviceLimits){.bandwidth = 1e6, .flops = 1e9 * tw_bench_result_gflops(result, FALSE)};
  view->shows_roofline = TRUE;
  TwRect bounds = {0, 0, 700, tw_bench_view_measure(&theme, 700, view)};
  cairo_surface_t *image = paint(tw_bench_view_draw, view, bounds);
  int top = 0;
  while (top < bounds.height && count_in_row(image, top, theme.hues[TW_HUE_BLUE]) < 100)
    top++;
  cairo_surface_destroy(image);
  gboolean is_on_top = FALSE;
  for (int x = 100; x < 700; x += 20)
    is_on_top |= tw_bench_view_pick(view, &theme, bounds, x, top) == result;
  g_assert_true(is_on_top);
  result->limits = (TwDeviceLimits){0};
}

static void test_brief(void) {
  g_autoptr(TwBenchView) view = new_view(TW_SWEEP_NONE, 16);
  TwBenchReport *report = view->reports->pdata[0];
  TwRect bounds = {0, 0, 250, tw_bench_brief_measure(&theme, 250, report)};
  cairo_surface_t *image = paint(tw_bench_brief_draw, report, bounds);
  int compute = 0;
  for (int y = 0; y < bounds.height; y++)
    compute = MAX(compute, count_in_row(image, y, theme.hues[TW_HUE_GREEN]));
  cairo_surface_destroy(image);
  g_assert_cmpint(compute, ==, 50); /* a fifth of the longest bar */
  g_autofree char *words = tw_bench_brief_describe(report);
  g_assert_nonnull(strstr(words, "CUDA: 10 ms (=Fake"));
  g_assert_nonnull(strstr(words, "OpenCL: wrong result"));
  g_assert_nonnull(strstr(words, "skipped (The device was lost.)"));
}

static void test_peer_colors(void) {
  g_autoptr(GArray) colors = g_array_new(FALSE, FALSE, sizeof(TwColor));
  for (const TwBackend *const *peer = tw_peers(); *peer; peer++) {
    g_autoptr(TwBenchDevice) device = tw_bench_device_new((*peer)->name, "", TW_DEVICE_CPU, TRUE);
    TwColor a = tw_bench_device_color(&theme, device);
    for (guint i = 0; i < colors->len; i++) {
      TwColor b = g_array_index(colors, TwColor, i);
      g_assert_cmpfloat(fabs(a.red - b.red) + fabs(a.green - b.green) + fabs(a.blue - b.blue), >,
                        0.4);
    }
    g_array_append_val(colors, a);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(TwBenchReport) report = sweep = tw_fake_sweep();
  theme = tw_theme_get(FALSE, FALSE);
  g_test_add_func("/plot/split", test_split);
  g_test_add_func("/plot/summary", test_summary);
  g_test_add_func("/plot/sweeps", test_sweeps);
  g_test_add_func("/plot/legend", test_legend);
  g_test_add_func("/plot/peer-colors", test_peer_colors);
  g_test_add_func("/plot/roofline", test_roofline);
  g_test_add_func("/plot/brief", test_brief);
  g_test_add_func("/plot/narrow-rows", test_narrow_rows_keep_one_line);
  g_test_add_func("/plot/bars-of-a-sweep", test_bars_of_a_sweep);
  g_test_add_func("/plot/other-way-needs-transfers", test_other_way_needs_transfers);
  g_test_add_func("/plot/bars", test_bars);
  return g_test_run();
}
