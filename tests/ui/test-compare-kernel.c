#include "bench/kernel/tw-kernel-worker.h"
#include "document/tw-job.h"
#include "ui/compare/tw-compare-page.h"
#include "ui/tw-driver.h"

#include <glib/gstdio.h>

#define DECLARATION                                                                                \
  "__kernel void transform(__global const float2 *in, __global float2 *out, uint n, uint batch)"

/* NULL if the page shows none. */
static const TwKernelResult *find_fault(TwComparePage *page) {
  const TwBenchView *view = tw_compare_page_get_view(page);
  const TwBenchReport *report = view ? view->reports->pdata[0] : NULL;
  for (guint i = 0; report && i < report->results->len; i++)
    if (tw_bench_report_at(report, i)->fault)
      return tw_bench_report_at(report, i)->fault;
  return NULL;
}

static gboolean shows(TwComparePage *page, TwVerdict verdict) {
  const TwKernelResult *fault = find_fault(page);
  return fault && fault->verdict == verdict;
}

static gboolean shows_message(GtkWidget *window) {
  GtkWidget *label = tw_driver_find_even_hidden(window, "message");
  return label && gtk_revealer_get_reveal_child(
                      GTK_REVEALER(gtk_widget_get_ancestor(label, GTK_TYPE_REVEALER)));
}

static void test_every_save(void) {
  if (!tw_device_find("opencl", NULL)) {
    g_test_skip("There is no OpenCL device.");
    return;
  }
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "a<b>.cl", NULL);
  GtkWidget *window = GTK_WIDGET(tw_main_window_new(NULL, &tw_default_settings));
  gtk_widget_activate_action(window, "win.page", "s", "compare");
  gtk_window_present(GTK_WINDOW(window));
  TwComparePage *page = tw_driver_find_even_hidden(window, "TwComparePage");
  gtk_widget_activate_action(window, "compare.budget", "s", "0.01");

  g_file_set_contents(path, DECLARATION " {\n  oops;\n}\n", -1, NULL);
  gtk_widget_activate_action(window, "compare.open-kernel", "^ay", path);
  tw_driver_await(shows(page, TW_VERDICT_NO_COMPILE));
  const TwKernelResult *fault = find_fault(page);
  g_assert_true(fault && strstr(fault->message, "a<b>.cl:2:"));

  g_unlink(path);
  tw_driver_await(shows_message(window));
  g_file_set_contents(path, DECLARATION " {}\n", -1, NULL); /* by renaming, as editors do */
  tw_driver_await(shows(page, TW_VERDICT_WRONG));
  g_assert_false(shows_message(window));
  fault = find_fault(page);
  g_assert_true(fault && fault->diagnosis == TW_DIAGNOSIS_INCOMPLETE);
  tw_driver_pause(0.1); /* so that it is drawn */

  gtk_widget_activate_action(window, "compare.close-kernel", NULL);
  g_assert_null(find_fault(page));
  gtk_window_destroy(GTK_WINDOW(window));
  g_assert_true(tw_job_wait_for_all(60));
  g_unlink(path);
  g_rmdir(folder);
}

int main(int argc, char **argv) {
  tw_kernel_worker_serve_if_asked(argv);
  g_setenv("TWIDDLE_GPU_FAULT", "compile", TRUE); /* which saves compiling our own kernels */
  g_test_init(&argc, &argv, NULL);
  adw_init();
  g_test_add_func("/compare-kernel/every-save", test_every_save);
  return g_test_run();
}
