#include "analysis/tw-test-signal.h"
#include "base/tw-error.h"
#include "compute/gpu/tw-gpu-fault.h"
#include "document/tw-command-line.h"
#include "document/tw-store.h"
#include "learn/lessons/bin/tw-bin-model.h"
#include "tw-driver.h"
#include "ui/analyse/tw-spectrum-view.h"
#include "ui/analyse/tw-timeline-view.h"
#include "ui/compare/tw-compare-page.h"
#include "ui/learn/tw-scene-view.h"
#include "ui/tw-page.h"
#include "ui/widgets/tw-export.h"

#include <math.h>

static GtkWidget *window;

/* Two seconds: 1500 Hz at −6.02 dBFS, and then 6000 Hz at −20 dBFS. */
static char *save_recording(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 2 * RATE);
  for (gint64 n = 0; n < signal.frames; n++)
    signal.samples[n] =
        n < RATE ? 0.5 * sin(2 * G_PI * 1500 * n / RATE) : 0.1 * sin(2 * G_PI * 6000 * n / RATE);
  return tw_test_signal_save(&signal, "<b>two&_tones.WAV");
}

static void start(gpointer fixture, gconstpointer options) {
  g_autofree char *path = save_recording();
  TwSettings settings = tw_test_settings(options ?: "");
  window = tw_driver_start(&settings, options ? path : NULL);
  if (options)
    tw_driver_settle();
}

static void stop(gpointer fixture, gconstpointer options) {
  tw_driver_stop();
}

static const TwFindings *get_findings(void) {
  tw_driver_settle();
  return tw_analyser_get_findings(tw_driver_get_analyser());
}

static const TwOrigin *get_origin(void) {
  return &get_findings()->curve->spectrum->origin;
}

static TwDocument *get_document(void) {
  return tw_analyser_get_document(tw_driver_get_analyser());
}

static void point_at(const char *plot_name, double x_value, double y_value) {
  TwPlotView *view = tw_driver_find(window, plot_name);
  TwChart chart;
  g_assert_true(TW_PLOT_VIEW_GET_CLASS(view)->get_chart(view, NAN, &chart));
  tw_driver_point(view, tw_chart_x(&chart, x_value), tw_chart_y(&chart, y_value));
}

static void assert_first_peak(const char *frequency, const char *level) {
  tw_driver_settle();
  g_autofree char *row = g_strdup_printf("Note\nCh 1\t%s\t%s\t", frequency, level);
  tw_driver_await_table(row);
}

static void test_opening(gpointer fixture, gconstpointer options) {
  tw_driver_click("signals");
  g_assert_null(get_origin()->path);

  g_autofree char *path = fixture_path("<b>two&_tones.WAV");
  tw_driver_do("key ctrl+o");
  tw_driver_answer_dialog(path);
  tw_driver_await(get_origin()->path);
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "<b>two&_tones.WAV – Twiddle");
  g_auto(GStrv) recent = tw_store_dup_recent_files();
  g_assert_cmpstr(recent[0], ==, path);

  const TwFindings *before = get_findings();
  g_autoptr(GString) text = g_string_new("This is no recording.\n");
  g_autofree char *bad = save("<i>notes.wav", text);
  tw_driver_do("key ctrl+o");
  tw_driver_answer_dialog(bad);
  tw_driver_await_text("message", "<i>notes.wav");
  g_assert_true(get_findings() == before);

  g_autoptr(GString) bytes = load(path);
  g_autofree char *cut = save("cut.wav", g_string_truncate(bytes, 100000));
  tw_main_window_open(TW_MAIN_WINDOW(window), cut);
  tw_driver_await_text("warnings", "cut short");
}

static void test_settings(gpointer fixture, gconstpointer options) {
  tw_driver_choose("algorithm", TW_ALGORITHM_RADIX4);
  tw_driver_type("size", " 1024");
  tw_driver_type("beta_entry", "8,6");
  tw_driver_choose("backend", 1);
  TwSettings expected = tw_test_settings("algorithm=radix4 size=1024 beta=8.6 backend=cpu");
  g_assert_false(tw_options_compare(&get_origin()->settings, &expected) & TW_RESULT_SPECTRUM);
  tw_driver_await_text("subject", "46.88 Hz per bin");
  tw_driver_await_text("figures", "±2.92 bins");
  tw_driver_await_text("timing-caption", "Radix-4, N = 1024");

  tw_driver_type("size", "1000");
  tw_driver_await_text("refusal", "512 or 1024");
  g_assert_cmpstr(gtk_editable_get_text(tw_driver_find(window, "size")), ==, "1024");
  g_assert_cmpuint(get_origin()->settings.size, ==, 1024);

  tw_driver_type("sidelobe_entry", "-154.9");
  tw_driver_await(fabs(get_origin()->settings.window.beta - 20) < 0.02);
  tw_driver_click("beta_slider");
  tw_driver_do("key Home Right Right");
  g_assert_cmpfloat(get_origin()->settings.window.beta, ==, 0.2);

  tw_driver_do("key ctrl+w");
  TwSettings stored = tw_store_load_settings();
  expected.window.beta = 0.2;
  g_assert_false(tw_options_compare(&stored, &expected) & TW_RESULT_SPECTRUM);
}

static void test_device_fault(gpointer fixture, gconstpointer options) {
  if (!tw_device_find("opencl", NULL)) {
    g_test_skip("There is no OpenCL device");
    return;
  }
  tw_driver_choose("backend", 3);
  g_assert_cmpstr(get_origin()->device->id, ==, "opencl:0");
  assert_first_peak("1500.00", "-6.02");

  tw_gpu_fault_inject(TW_GPU_FAULT_MEMORY, 0);
  tw_driver_type("beta_entry", "9");
  tw_driver_await_text("message", "memory");
  tw_driver_await_text("status", "not up to date");
  g_assert_cmpfloat(get_origin()->settings.window.beta, ==, 12);
  tw_gpu_fault_inject(TW_GPU_FAULT_NONE, 0);
  tw_driver_click("resume_button");
  g_assert_cmpfloat(get_origin()->settings.window.beta, ==, 9);
}

static void test_selecting_and_reading(gpointer fixture, gconstpointer options) {
  point_at("timeline", 1.2, 10000);
  tw_driver_do("mousedown 1");
  point_at("timeline", 1.8, 10000);
  tw_driver_do("mouseup 1");
  g_assert_cmpfloat_with_epsilon(get_origin()->settings.start, 1.2, 0.01);
  g_assert_cmpfloat_with_epsilon(get_origin()->settings.duration, 0.6, 0.01);
  assert_first_peak("6000.00", "-20.00");
  point_at("spectrum", 6000, -50);
  tw_driver_await_text("readout", "Bin 512 · 6000.0 Hz · −20.00 dBFS · F#8 +23 ¢");

  tw_driver_click("pin_button");
  tw_driver_await(get_findings()->reference);
  tw_driver_type("end_entry", "0,9");
  assert_first_peak("1500.00", "-6.02");
  g_assert_cmpfloat_with_epsilon(tw_curve_get(get_findings()->reference, 0, 512), -20, 0.01);

  point_at("timeline", 1.5, 10000);
  tw_driver_do("click 1");
  g_assert_cmpint(get_origin()->n_frames, ==, 1);
  assert_first_peak("6000.00", "-20.00");
}

static void test_zooming(gpointer fixture, gconstpointer options) {
  point_at("timeline", 0.5, 10000);
  tw_driver_do("click --repeat 45 --delay 1 4");
  tw_driver_settle();
  TwTimelinePlot plot = tw_timeline_view_get_plot(tw_driver_find(window, "timeline"));
  g_assert_cmpfloat_with_epsilon((plot.end - plot.start) * RATE, 8, 0.01);
  g_assert_cmpfloat_with_epsilon(plot.start, 0.5, 0.01);
  g_assert_cmpint(plot.waveform->n_columns, ==, plot.waveform->span.count);
  g_assert_cmpint(plot.spectrogram->grid.hop, ==, 1);

  tw_driver_click("spectrum");
  tw_driver_do("key plus Right Down Down Down Down Down ctrl+l");
  const TwView *view = &tw_document_get_settings(get_document())->view;
  g_assert_cmpfloat_with_epsilon(view->min_frequency, 5600, 1e-6);
  g_assert_cmpfloat_with_epsilon(view->min_level, -210, 1e-6);
  tw_driver_settle();
  g_assert_cmpint(
      tw_analyser_get_spectrogram(tw_driver_get_analyser())->origin.settings.view.spacing, ==,
      TW_SPACING_LOG);
  tw_driver_do("key ctrl+0");
  g_assert_true(view->min_frequency == 0 && isnan(view->min_level));
}

static void test_listening(gpointer fixture, gconstpointer options) {
  g_setenv("TWIDDLE_AUDIO_SINK", "fakesink sync=true", TRUE);
  tw_driver_do("key space");
  tw_driver_await(tw_document_get_playhead(get_document()) > RATE / 10);
  tw_driver_await(
      tw_analyser_get_findings(tw_driver_get_analyser())->curve->spectrum->origin.n_frames == 1);
  tw_driver_await(tw_document_get_playhead(get_document()) < 0);
  g_assert_cmpint(get_origin()->span.count, ==, 2 * RATE);

  g_setenv("TWIDDLE_AUDIO_SINK", "fakesink state-error=null-to-ready", TRUE);
  gtk_widget_grab_focus(tw_driver_find(window, "play_button"));
  tw_driver_do("key Return");
  tw_driver_await_text("message", "No sound device");
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer text) {
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void export_to(const char *name, const char *answer) {
  g_autofree char *path = fixture_path(name);
  tw_driver_answer_dialog(path);
  tw_driver_await_text("message", answer);
}

static void test_exporting(gpointer fixture, gconstpointer options) {
  tw_driver_do("key ctrl+e");
  export_to("out.csv", "Saved “out.csv”");
  g_autofree char *path = fixture_path("out.csv");
  g_autoptr(GString) saved = load(path);
  g_assert_nonnull(strstr(saved->str, "\n1500,-6.0206\n"));

  /* The copied command prints the very same file. */
  g_autofree char *command = NULL;
  tw_driver_do("key ctrl+shift+c");
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window), NULL, on_clipboard_read,
                                &command);
  tw_driver_await(command);
  g_autofree char *script = g_strconcat("PATH=\"$G_TEST_BUILDDIR/../src/cli\"; ", command, NULL);
  g_autofree char *printed = NULL;
  g_assert_true(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", script, NULL}, NULL, 0, NULL, NULL,
                             &printed, NULL, NULL, NULL));
  g_assert_cmpstr(printed, ==, saved->str);

  gtk_widget_activate_action(window, "analyse.export-spectrogram", NULL);
  export_to("out.svg", "Saved “out.svg”");
  tw_driver_do("key ctrl+e");
  export_to("out.xlsx", ".csv, .json, .png");
}

static GBytes *fail_when_told(const char *path, gpointer queue, GError **error) {
  g_async_queue_pop(queue);
  g_set_error_literal(error, TW_ERROR, TW_ERROR_FILE, "The <b>disk is full.");
  return NULL;
}

static void test_late_export(void) {
  g_autoptr(GAsyncQueue) queue = g_async_queue_new();
  g_autofree char *path = fixture_path("late.csv");
  window = tw_driver_start(&tw_default_settings, NULL);
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(window));
  tw_export(window, &(TwExport){.name = "late",
                                .extensions = (const char *[]){".csv", NULL},
                                .render = fail_when_told,
                                .data = queue});
  tw_driver_answer_dialog(path);
  tw_driver_await(g_async_queue_length(queue) < 0); /* the export is waiting */
  gtk_window_close(GTK_WINDOW(window));
  tw_driver_await(!gtk_application_get_windows(application));

  g_async_queue_push(queue, queue);
  tw_driver_await(gtk_application_get_windows(application));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(gtk_application_get_windows(application)->data);
  g_assert_true(
      g_str_has_suffix(adw_message_dialog_get_body(dialog), "The &lt;b&gt;disk is full."));
  gtk_window_close(GTK_WINDOW(dialog));
  tw_driver_stop();
}

static void test_comparing(gpointer fixture, gconstpointer options) {
  tw_driver_do("key alt+2");
  TwComparePage *page = tw_driver_find(window, "TwComparePage");
  tw_driver_await(tw_driver_find(window, "cpu"));
  /* Compiling four algorithms for a second device would only make this slow. */
  if (tw_driver_find(window, "opencl:0"))
    gtk_check_button_set_active(tw_driver_find(window, "opencl:0"), FALSE);
  tw_driver_click("run_button");
  tw_driver_await(tw_compare_page_get_view(page) &&
                  !g_action_group_get_action_enabled(tw_page_get_actions(TW_PAGE(page)), "cancel"));
  const TwBenchReport *report = tw_compare_page_get_view(page)->reports->pdata[0];
  int n_ranked = 0;
  for (guint i = 0; i < report->results->len; i++)
    n_ranked += tw_bench_result_is_ranked(tw_bench_report_at(report, i));
  g_assert_cmpint(n_ranked, >=, TW_N_ALGORITHMS - 1); /* a slow machine may skip the direct DFT */

  gtk_widget_activate_action(window, "compare.export-figure", NULL);
  tw_driver_await_dialog("TwFigureDialog");
  tw_driver_do("key alt+s");
  export_to("race.svg", "Saved “race.svg”");
  g_autofree char *path = fixture_path("race.svg");
  g_autoptr(GString) figure = load(path);
  g_assert_nonnull(strstr(figure->str, "Radix-4"));
}

static void test_learning(gpointer fixture, gconstpointer options) {
  point_at("spectrum", 1500, -50);
  tw_driver_do("click 1");
  tw_driver_click("explain_button");
  TwSceneView *view = tw_driver_find(window, "TwSceneView");
  tw_driver_await(tw_scene_view_get_result(view) && !tw_scene_view_is_busy(view));
  const TwBinModel *probe = tw_scene_view_get_result(view)->context.model;
  TwWindowSums sums = tw_window_sums(&tw_default_settings.window, 4096);
  g_assert_cmpfloat(probe->frequency, ==, 128);
  g_assert_cmpfloat_with_epsilon(2 * cabs(tw_bin_model_get_sum(probe, 4096)) / sums.sum, 0.5, 1e-5);

  tw_driver_do("key Home Right Right Right");
  TwSceneContext context = tw_scene_view_get_context(view);
  TwControl timeline;
  tw_scene_find_timeline(tw_scene_view_get_result(view)->scene, &context, &timeline);
  g_assert_cmpfloat(tw_control_get(&timeline, context.state), ==, 3);
}

static void assert_named(GtkWidget *widget) {
  if (!gtk_widget_get_mapped(widget) || GTK_IS_WINDOW_CONTROLS(widget) || GTK_IS_SCROLLBAR(widget))
    return;
  gboolean is_control =
      GTK_IS_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget) ||
      GTK_IS_EDITABLE(widget) || GTK_IS_RANGE(widget) || GTK_IS_CHECK_BUTTON(widget) ||
      GTK_IS_SWITCH(widget) || TW_IS_CANVAS(widget) || ADW_IS_SPLIT_BUTTON(widget);
  if (!is_control) {
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
      assert_named(child);
  } else if (!gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget),
                                               GTK_ACCESSIBLE_PROPERTY_LABEL) &&
             !gtk_test_accessible_has_relation(GTK_ACCESSIBLE(widget),
                                               GTK_ACCESSIBLE_RELATION_LABELLED_BY) &&
             (GTK_IS_DROP_DOWN(widget) || !tw_driver_find(widget, "GtkLabel"))) {
    g_test_fail_printf("A %s (%s) has no accessible name", G_OBJECT_TYPE_NAME(widget),
                       gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)));
  }
}

static void test_accessible_names(gpointer fixture, gconstpointer options) {
  for (int page = 1; page <= 3; page++) {
    tw_driver_do("key alt+%d", page);
    assert_named(window);
  }
  for (int turn = 0; turn < 8; turn++) {
    tw_driver_do("key Page_Down");
    assert_named(window);
  }
}

static void test_closing_mid_job(gpointer fixture, gconstpointer options) {
  TwSettings hours = tw_test_settings("algorithm=dft size=65536 overlap=99.99 backend=cpu");
  g_assert_true(tw_document_set_settings(get_document(), &hours, NULL));
  tw_driver_await_text("status", "Analysing: about ");
  tw_driver_do("key Escape");
  tw_driver_await_text("status", "not up to date");
  tw_driver_click("resume_button");
  tw_driver_await(tw_driver_find(window, "stop_button"));
  gtk_widget_grab_focus(tw_driver_find(window, "stop_button")); /* it moves as the status changes */
  tw_driver_do("key Return");
  tw_driver_await_text("status", "not up to date");
  tw_driver_click("resume_button");
  g_assert_cmpint(tw_analyser_get_state(tw_driver_get_analyser()), ==, TW_ANALYSER_BUSY);
  tw_driver_do("key ctrl+q");
}

static void test_stored_defaults(void) {
  TwSettings stored = tw_store_load_settings();
  g_autofree char *differences =
      tw_command_line_format("x", &(TwOrigin){.path = "/"}, &stored, TW_RESULT_ALL);
  g_assert_cmpstr(differences, ==, "twiddle-cli x '/' --min-level=auto --max-level=auto");
  g_settings_set_string(tw_store_get(), "size", "many");
  g_settings_set_string(tw_store_get(), "beta", "5");
  stored = tw_store_load_settings();
  g_assert_true(stored.size == tw_default_settings.size && stored.window.beta == 5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/window/stored-defaults", test_stored_defaults);
  g_test_add_vtable("/window/opening", 0, NULL, start, test_opening, stop);
  g_test_add_vtable("/window/settings", 0, "", start, test_settings, stop);
  g_test_add_vtable("/window/device-fault", 0, "duration=0.5", start, test_device_fault, stop);
  g_test_add_vtable("/window/selecting-and-reading", 0, "", start, test_selecting_and_reading,
                    stop);
  g_test_add_vtable("/window/zooming", 0, "", start, test_zooming, stop);
  g_test_add_vtable("/window/listening", 0, "", start, test_listening, stop);
  g_test_add_vtable("/window/exporting", 0, "duration=0.5 beta=8.6", start, test_exporting, stop);
  g_test_add_func("/window/export-after-closing", test_late_export);
  g_test_add_vtable("/window/comparing", 0, "", start, test_comparing, stop);
  g_test_add_vtable("/window/learning", 0, "duration=0.5", start, test_learning, stop);
  g_test_add_vtable("/window/accessible-names", 0, "", start, test_accessible_names, stop);
  g_test_add_vtable("/window/closing-mid-job", 0, "", start, test_closing_mid_job, stop);
  return fixture_run();
}
