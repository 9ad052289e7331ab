#include "base/tw-number.h"
#include "document/live/tw-analyser-live.h"
#include "tw-sound-server.h"
#include "ui/live/tw-live-bar.h"
#include "ui/tw-driver.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

/* Usage: with-display bench-live SECONDS RATE [drag]
 * Listens to a stereo count and tone in the real window, at N = 4096. Every minute and at the end
 * it prints a line on that stretch. "drag" moves β all the while. It asserts no speed. */

#define REPORT_S 60.0

enum {
  CHECKED_FRAMES = 1 << 14,
  DRAG_STEP_MS = 16
};

static TwTake *take;
static GArray *lags;
static gint64 painted_end, checked_end, last_count, n_missing;

/* How much newer the newest sample is than the newest in the picture that has just been painted. */
static void on_painted(void) {
  TwSource *shown = tw_analyser_get_live_source(tw_driver_get_analyser());
  const TwSourceInfo *info = shown ? tw_source_get_info(shown) : NULL;
  if (!info || info->offset + info->frames == painted_end)
    return;
  painted_end = info->offset + info->frames;
  TwTakeState state = tw_take_get_state(take);
  double lag =
      (state.frames - painted_end) / info->sample_rate + tw_clock_now() - state.appended_at;
  g_array_append_val(lags, lag);
}

static void check_samples(void) {
  static float block[2 * CHECKED_FRAMES];
  for (; checked_end + CHECKED_FRAMES <= tw_take_get_state(take).frames;
       checked_end += CHECKED_FRAMES) {
    g_assert_true(tw_take_read(take, checked_end, CHECKED_FRAMES, block, NULL));
    n_missing += tw_server_check_count(block, CHECKED_FRAMES, &last_count);
  }
}

static gboolean drag(gpointer slider) {
  gtk_range_set_value(slider, 10 + 8 * sin(tw_clock_now()));
  return G_SOURCE_CONTINUE;
}

static double get_resident_mib(void) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents("/proc/self/statm", &text, NULL, NULL));
  return g_ascii_strtod(strchr(text, ' '), NULL) * getpagesize() / (1 << 20);
}

static double get_cpu_seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

static void watch(double seconds) {
  double started = tw_clock_now(), cpu_before = get_cpu_seconds();
  g_array_set_size(lags, 0);
  while (tw_clock_now() < started + seconds) {
    tw_driver_pause(0.05);
    check_samples();
  }
  seconds = tw_clock_now() - started;
  g_assert_cmpuint(lags->len, >, 0);
  g_assert_cmpint(last_count, >, 0);
  g_array_sort(lags, tw_number_compare);
  const double *sorted = (double *)lags->data;
  TwTakeState state = tw_take_get_state(take);
  printf("%7.0f %10.1f %7.1f %6.1f %6.1f %8" G_GINT64_FORMAT " %4d %6.0f %5.0f\n",
         state.frames / tw_take_get_info(take)->sample_rate, lags->len / seconds,
         1000 * sorted[lags->len / 2], 1000 * sorted[lags->len * 99 / 100],
         1000 * sorted[lags->len - 1], n_missing, state.n_losses, get_resident_mib(),
         100 * (get_cpu_seconds() - cpu_before) / seconds);
  fflush(stdout);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_return_val_if_fail(argc == 3 || argc == 4, 2);
  g_return_val_if_fail(tw_server_isolate(), 2);
  int rate = (int)g_ascii_strtoll(argv[2], NULL, 10);
  tw_server_start(rate);
  tw_server_play_count(rate);
  GtkWidget *window = tw_driver_start(&tw_default_settings, NULL);
  tw_driver_await_text("timing-caption", "N = 4096");
  gtk_widget_activate_action(window, "live.listen", NULL);
  tw_driver_await(tw_analyser_get_live_source(tw_driver_get_analyser()));
  take = tw_listener_get_take(tw_live_bar_get_listener(tw_driver_find(window, "live_bar")));
  lags = g_array_new(FALSE, FALSE, sizeof(double));
  g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", on_painted, NULL);
  if (argc == 4)
    g_timeout_add(DRAG_STEP_MS, drag, tw_driver_find(window, "beta_slider"));

  puts("heard/s pictures/s  lag/ms    99%   most  missing gaps    MiB  CPU%");
  double seconds = g_ascii_strtod(argv[1], NULL);
  for (int stretch = 0; stretch * REPORT_S < seconds; stretch++)
    watch(MIN(seconds - stretch * REPORT_S, REPORT_S));
  tw_server_stop();
  tw_server_remove_folder();
  return 0;
}
