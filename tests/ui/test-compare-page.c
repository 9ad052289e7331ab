#include "tw-fake-device.h"

#include "base/tw-activity.h"
#include "bench/formats/tw-bench-file.h"
#include "document/tw-job.h"
#include "ui/compare/tw-compare-page.h"
#include "ui/compare/tw-questions.h"
#include "ui/compare/tw-timing-bars.h"
#include "ui/tw-driver.h"
#include "ui/tw-page.h"

#include <glib/gstdio.h>

#define PATIENCE_S 60

static GtkWidget *window;
static TwComparePage *page;

static void settle(void) {
  g_assert_true(tw_job_wait_for_all(PATIENCE_S));
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}

static void begin(const char *name, GVariant *parameter) {
  g_action_group_activate_action(tw_page_get_actions(TW_PAGE(page)), name, parameter);
}

/* `parameter` is in GVariant's text form, or NULL. */
static void act(const char *name, const char *parameter) {
  begin(name, parameter ? g_variant_new_parsed(parameter) : NULL);
  settle();
}

static const TwBenchReport *shown(guint index) {
  const TwBenchView *view = tw_compare_page_get_view(page);
  return view && index < view->reports->len ? view->reports->pdata[index] : NULL;
}

static void assert_label_has(const char *name, const char *words) {
  g_assert_nonnull(strstr(gtk_label_get_text(tw_driver_find_even_hidden(window, name)), words));
}

static void open_page(gpointer fixture, gconstpointer unused) {
  window = GTK_WIDGET(tw_main_window_new(NULL, &tw_default_settings));
  gtk_widget_activate_action(window, "win.page", "s", "compare");
  page = tw_driver_find_even_hidden(window, "TwComparePage");
  gtk_window_present(GTK_WINDOW(window));
}

static void close_page(gpointer fixture, gconstpointer unused) {
  gtk_window_destroy(GTK_WINDOW(window));
  settle();
}

static void keep_only_the_cpu(void) {
  settle();
  for (GtkWidget *row =
           gtk_widget_get_first_child(tw_driver_find_even_hidden(window, "TwDeviceList"));
       row; row = gtk_widget_get_next_sibling(row))
    if (GTK_IS_CHECK_BUTTON(row))
      g_object_set(row, "active", g_str_equal(gtk_widget_get_name(row), "cpu"), NULL);
}

static void test_bars(gpointer fixture, gconstpointer unused) {
  tw_compare_page_race(page, 64); /* before the devices are known */
  keep_only_the_cpu();
  g_assert_cmpuint(shown(0)->results->len, ==, TW_N_ALGORITHMS);
  g_assert_cmpuint(tw_bench_report_at(shown(0), 0)->work.size, ==, 64);

  act("baseline", "uint32 1");
  act("transfers", NULL);
  act("use-dft", NULL);
  const TwBenchView *view = tw_compare_page_get_view(page);
  g_assert_cmpint(view->baseline->contender.method->algorithm, ==, TW_ALGORITHM_RADIX2);
  g_assert_false(view->with_transfers);
  g_assert_cmpuint(shown(0)->results->len, ==, TW_N_ALGORITHMS - 1);

  act("size", "'32'");
  g_assert_null(shown(0));
  act("size", "' 2^6'");
  g_assert_nonnull(shown(0));
  act("size", "'0'");
  act("run", NULL);
  assert_label_has("message", "from 1 to 16777216");
}

static void test_sweeps(gpointer fixture, gconstpointer unused) {
  keep_only_the_cpu();
  act("sweep", "'batch'");
  act("size", "'16'");
  act("largest-batch", "'4'");
  act("run", NULL);
  g_assert_cmpint(shown(0)->workload, ==, TW_WORKLOAD_BATCH);
  g_assert_cmpuint(shown(0)->results->len, ==, 3 * TW_N_ALGORITHMS);

  act("sweep", "'size'");
  act("largest-size", "'2^24'");
  begin("run", NULL);
  while (!shown(0))
    g_main_context_iteration(NULL, TRUE);
  act("cancel", NULL);
  g_assert_cmpint(shown(0)->workload, ==, TW_WORKLOAD_TRANSFORM);
  g_assert_cmpuint(shown(0)->results->len, <, 21 * TW_N_ALGORITHMS);
  begin("run", NULL); /* the window closes in the middle of this one */
}

static void open_saved(GBytes *content) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("a<b>XXXXXX.json", &path, NULL), NULL);
  g_file_set_contents(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), NULL);
  begin("open-recording", g_variant_new_bytestring(path));
  settle();
  g_unlink(path);
}

static void test_recording(gpointer fixture, gconstpointer unused) {
  keep_only_the_cpu();
  g_autoptr(TwBenchReport) report = tw_fake_sweep();
  g_autoptr(GBytes) json = tw_bench_report_to_json(report);
  act("size", "'100'");
  open_saved(json);
  g_assert_true(shown(0)->is_recorded);
  g_assert_cmpint(shown(0)->sweep, ==, TW_SWEEP_SIZE);
  assert_label_has("recording", "Showing a recording made on =Fake \"<1>\" & Co.");

  act("sweep", "'none'");
  assert_label_has("recording", "other work");
  act("size", "'16'");
  act("run", NULL);
  g_assert_true(!shown(0)->is_recorded && shown(1)->is_recorded);

  g_autoptr(GBytes) half = g_bytes_new_from_bytes(json, 0, g_bytes_get_size(json) / 2);
  open_saved(half);
  assert_label_has("message", "cut short");
  g_assert_nonnull(shown(1));
  act("close-recording", NULL);
  g_assert_null(shown(1));
}

static const TwBenchReport *shown_recording(void) {
  return shown(1) ?: shown(0) && shown(0)->is_recorded ? shown(0) : NULL;
}

static void test_h100_keeps_the_view(gpointer fixture, gconstpointer unused) {
  for (guint workload = 0; workload < TW_N_WORKLOADS; workload++)
    for (TwSweep sweep = 0; sweep < TW_N_SWEEPS; sweep++) {
      if (sweep == TW_SWEEP_BATCH && workload != TW_WORKLOAD_BATCH &&
          workload != TW_WORKLOAD_SPECTRUM)
        continue;
      begin("sweep", g_variant_new_string(tw_sweep_names[sweep].name));
      begin("workload", g_variant_new_uint32(workload));
      act("size", "'100'");
      if (workload == 0 && sweep == 0)
        act("open-h100", NULL);
      else if (!shown(0))
        act("match-recording", NULL);
      g_assert_cmpint(shown_recording()->workload, ==, workload);
      g_assert_cmpint(shown_recording()->sweep, ==, sweep);
    }
}

static void test_questions(gpointer fixture, gconstpointer unused) {
  keep_only_the_cpu();
  act("budget", "'0.001'");
  gtk_widget_activate_action(window, "win.present", NULL);
  /* From anywhere else, Page Down and Escape would not arrive. */
  g_assert_true(gtk_widget_is_ancestor(gtk_root_get_focus(GTK_ROOT(window)), GTK_WIDGET(page)));
  for (const TwQuestion *question = tw_questions; question->id; question++) {
    act("step-question", "1");
    assert_label_has("question", question->hint);
    g_assert_cmpint(shown(0)->is_recorded, ==, question->is_only_recorded);
    g_assert_cmpint(shown_recording() != NULL, ==,
                    question->needs_gpu || question->is_only_recorded);
  }
  const TwBenchResult *step = tw_bench_report_at(shown(0), 2);
  g_assert_cmpstr(step->contender.method->label, ==, "1-direct-dft.cu");
  act("stop-presenting", NULL);
  g_assert_true(gtk_widget_get_mapped(gtk_root_get_focus(GTK_ROOT(window))));
  g_assert_false(
      g_action_group_get_action_enabled(tw_page_get_actions(TW_PAGE(page)), "step-question"));
  act("size", "'16'");
  g_assert_false(gtk_widget_get_visible(tw_driver_find_even_hidden(window, "question")));
}

static void test_question_after_a_batch_sweep(gpointer fixture, gconstpointer unused) {
  act("sweep", "'batch'"); /* which stands in for one transform, until it is left */
  act("question", "'ladder'");
  g_assert_cmpint(shown(0)->workload, ==, TW_WORKLOAD_BATCH);
  g_assert_cmpuint(tw_bench_report_at(shown(0), 0)->work.batch, ==, 8192);
}

static void test_question_takes_back_its_recording(gpointer fixture, gconstpointer unused) {
  keep_only_the_cpu();
  act("budget", "'0.001'");
  act("question", "'ladder'");
  act("question", "'why-fft'");
  g_assert_null(shown_recording());
  act("open-h100", NULL);
  act("question", "'why-fft'");
  g_assert_nonnull(shown_recording());
}

static void test_kernel_without_its_device(gpointer fixture, gconstpointer unused) {
  keep_only_the_cpu();
  act("budget", "'0.01'");
  begin("open-kernel", g_variant_new_bytestring(
                           g_test_get_filename(G_TEST_DIST, "../data/kernels/4-radix4.cu", NULL)));
  settle();
  assert_label_has("kernel-note", "runs only on CUDA");
  g_assert_cmpuint(shown(0)->results->len, ==, 1);
}

static void test_timing_bars(void) {
  g_autoptr(TwDocument) document = tw_document_new(&tw_default_settings);
  window = g_object_new(GTK_TYPE_WINDOW, "child",
                        g_object_new(TW_TYPE_TIMING_BARS, "document", document, NULL),
                        "default-width", 260, NULL);
  GtkWidget *canvas = tw_driver_find_even_hidden(window, "timing-bars");
  tw_activity_begin();
  gtk_window_present(GTK_WINDOW(window));
  g_assert_false(tw_job_wait_for_all(0.1));
  tw_activity_end();
  settle();
  g_assert_true(g_regex_match_simple("^CPU: [0-9.]+ .?s \\(.+\nCUDA.+\nOpenCL: not available \\(",
                                     gtk_widget_get_tooltip_text(canvas), 0, 0));
  assert_label_has("timing-caption", "Tuned, N = 4096");

  tw_document_set_option(document, "beta", "3", NULL);
  g_assert_true(tw_job_wait_for_all(0));
  tw_document_set_option(document, "size", "128", NULL);
  tw_document_set_option(document, "algorithm", "radix2", NULL);
  settle();
  assert_label_has("timing-caption", "Radix-2, N = 128");
  close_page(NULL, NULL);
}

int main(int argc, char **argv) {
  /* No OpenCL platform: that saves compiling kernels, and makes one backend missing everywhere. */
  g_setenv("OCL_ICD_VENDORS", "/nonexistent", TRUE);
  g_unsetenv("OCL_ICD_FILENAMES");
  g_test_init(&argc, &argv, NULL);
  adw_init();
  g_test_add_vtable("/compare-page/bars", 0, NULL, open_page, test_bars, close_page);
  g_test_add_vtable("/compare-page/sweeps", 0, NULL, open_page, test_sweeps, close_page);
  g_test_add_vtable("/compare-page/recording", 0, NULL, open_page, test_recording, close_page);
  g_test_add_vtable("/compare-page/h100", 0, NULL, open_page, test_h100_keeps_the_view, close_page);
  g_test_add_vtable("/compare-page/questions", 0, NULL, open_page, test_questions, close_page);
  g_test_add_vtable("/compare-page/question-after-a-batch-sweep", 0, NULL, open_page,
                    test_question_after_a_batch_sweep, close_page);
  g_test_add_vtable("/compare-page/question-takes-back-its-recording", 0, NULL, open_page,
                    test_question_takes_back_its_recording, close_page);
  g_test_add_vtable("/compare-page/kernel-without-its-device", 0, NULL, open_page,
                    test_kernel_without_its_device, close_page);
  g_test_add_func("/timing-bars/follow-the-settings", test_timing_bars);
  return g_test_run();
}
