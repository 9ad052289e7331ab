#include "base/tw-activity.h"
#include "base/tw-clock.h"
#include "tw-driver.h"

#include <stdio.h>
#include <sys/resource.h>

/* Usage: with-display bench-window [-m slow] FILE
 * Prints how quickly the real window opens a file and, with -m slow, follows drags and the largest
 * N. It is a benchmark: it asserts no speed. */

enum {
  HEARTBEAT_MS = 1,
  DRAG_STEPS = 120,
  DRAG_STEP_MS = 16
};

static GtkWidget *window;
static double last_beat, longest_stall;
static gboolean has_new_spectrum, has_new_timeline;
static int n_spectra_painted, n_timelines_painted, n_exact_painted;
static double last_exact_beta;

static gboolean beat(gpointer unused) {
  double now = tw_clock_now();
  longest_stall = MAX(longest_stall, now - last_beat);
  last_beat = now;
  return G_SOURCE_CONTINUE;
}

static void set_flag(gboolean *flag) {
  *flag = TRUE;
}

/* A picture is exact if neither plot is a draft, and new if the spectrogram's β is. */
static void count_exact_picture(void) {
  const TwFindings *findings = tw_analyser_get_findings(tw_driver_get_analyser());
  const TwSpectrogram *spectrogram = tw_analyser_get_spectrogram(tw_driver_get_analyser());
  if (!findings || !spectrogram || findings->spectrum->origin.is_draft ||
      spectrogram->origin.is_draft)
    return;
  n_exact_painted += spectrogram->origin.settings.window.beta != last_exact_beta;
  last_exact_beta = spectrogram->origin.settings.window.beta;
}

static void on_painted(void) {
  count_exact_picture();
  n_spectra_painted += has_new_spectrum;
  n_timelines_painted += has_new_timeline && tw_analyser_get_spectrogram(tw_driver_get_analyser());
  has_new_spectrum = has_new_timeline = FALSE;
}

static double begin(void) {
  n_spectra_painted = n_timelines_painted = n_exact_painted = 0;
  longest_stall = 0;
  return last_beat = tw_clock_now();
}

static void time_opening(const char *path) {
  double started = begin();
  tw_main_window_open(TW_MAIN_WINDOW(window), path);
  tw_driver_await(n_spectra_painted && n_timelines_painted);
  printf("first picture     %7.3f s\n", tw_clock_now() - started);
  tw_driver_settle();
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("all exact         %7.3f s, longest stall %.0f ms, peak memory %ld MiB\n",
         tw_clock_now() - started, 1000 * longest_stall, usage.ru_maxrss / 1024);
}

static void time_drag(const char *name, int step_pixels) {
  GtkWidget *widget = tw_driver_find(window, name);
  tw_driver_point(widget, 0.15 * gtk_widget_get_width(widget), gtk_widget_get_height(widget) / 2.0);
  g_autoptr(GString) moves = g_string_new("mousedown 1");
  for (int i = 0; i < DRAG_STEPS; i++)
    g_string_append_printf(moves, " mousemove_relative %d 0 sleep 0.%03d", step_pixels,
                           DRAG_STEP_MS);
  double started = begin();
  tw_driver_do("%s mouseup 1", moves->str);
  double seconds = tw_clock_now() - started;
  printf("drag %-12s %7.1f new spectra and %.1f new spectrograms a second, %.1f exact, longest "
         "stall %.0f ms\n",
         name, n_spectra_painted / seconds, n_timelines_painted / seconds,
         n_exact_painted / seconds, 1000 * longest_stall);
  tw_driver_settle();
}

static void time_largest_size(void) {
  TwDocument *document = tw_analyser_get_document(tw_driver_get_analyser());
  tw_document_select(document, (TwSpan){0});
  double started = begin();
  tw_document_set_option(document, "size", "2^24", NULL);
  tw_driver_settle();
  printf("N = 2^24          %7.3f s, longest stall %.0f ms\n", tw_clock_now() - started,
         1000 * longest_stall);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_return_val_if_fail(argc == 2, 2);
  window = tw_driver_start(&tw_default_settings, NULL);
  tw_driver_await_text("timing-caption", "N = 4096");
  g_signal_connect_swapped(tw_driver_get_analyser(), "spectrum-changed", G_CALLBACK(set_flag),
                           &has_new_spectrum);
  g_signal_connect_swapped(tw_driver_get_analyser(), "timeline-changed", G_CALLBACK(set_flag),
                           &has_new_timeline);
  g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", on_painted, NULL);
  g_timeout_add_full(G_PRIORITY_HIGH, HEARTBEAT_MS, beat, NULL, NULL);

  time_opening(argv[1]);
  if (!g_test_quick()) {
    g_assert_true(tw_activity_wait_for_quiet(&(guint){0}, NULL, NULL)); /* for any upload */
    time_drag("beta_slider", 1);
    time_drag("timeline", 6);
    time_largest_size();
  }
  return 0;
}
