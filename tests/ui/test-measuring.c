/* The Analyse page's layout, tables, views, calibration and overlays, in the real window. */
#include "analysis/tw-test-signal.h"
#include "document/tw-options.h"
#include "document/tw-store.h"
#include "tw-driver.h"
#include "ui/analyse/tw-timeline-view.h"
#include "ui/tw-open-menu.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <math.h>

static GtkWidget *window;

/* A second of 1 kHz, with its third harmonic 60 dB down. */
static char *save_tone(const char *name, double amplitude) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE);
  tw_test_add_tone(&signal, 0, 1000, amplitude);
  tw_test_add_tone(&signal, 0, 3000, amplitude / 1000);
  tw_test_add_noise(&signal, 0, (TwSpan){0, RATE}, amplitude / 1e5);
  return tw_test_signal_save(&signal, name);
}

/* Noise in channel 1, and in channel 2 the same at half the size, a millisecond later. */
static char *save_system(void) {
  enum {
    DELAY = RATE / 1000
  };
  TwTestSignal signal = tw_test_signal_new(RATE, 2, 2 * RATE);
  tw_test_add_noise(&signal, 0, (TwSpan){0, signal.frames}, 0.1);
  for (gint64 n = DELAY; n < signal.frames; n++)
    signal.samples[2 * n + 1] = signal.samples[2 * (n - DELAY)] / 2;
  return tw_test_signal_save(&signal, "system.wav");
}

static void start(char *path) {
  TwSettings settings = tw_store_load_settings();
  g_assert_true(tw_options_set(&settings, "backend", "cpu", NULL));
  window = tw_driver_start(&settings, path);
  if (path)
    tw_driver_settle();
  g_free(path);
}

static void stop(void) {
  tw_driver_stop();
  g_autoptr(GSettingsSchema) schema = NULL;
  g_object_get(tw_store_get(), "settings-schema", &schema, NULL);
  g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
  for (char **key = keys; *key; key++)
    g_settings_reset(tw_store_get(), *key);
}

static TwDocument *get_document(void) {
  return tw_analyser_get_document(tw_driver_get_analyser());
}

static const TwSettings *get_settings(void) {
  return tw_document_get_settings(get_document());
}

static const TwFindings *get_measurement(TwResults which) {
  tw_driver_settle();
  return tw_analyser_get_measurement(tw_driver_get_analyser(), which, NULL);
}

static void point_at(const char *plot_name, double frequency) {
  TwPlotView *view = tw_driver_find(window, plot_name);
  TwChart chart;
  g_assert_true(TW_PLOT_VIEW_GET_CLASS(view)->get_chart(view, NAN, &chart));
  tw_driver_point(view, tw_chart_x(&chart, frequency), chart.area.y + 5);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer text) {
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static char *paste(void) {
  char *text = NULL;
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window), NULL, on_clipboard_read, &text);
  tw_driver_await(text);
  return text;
}

static void assert_command_gives_export(const char *export_action, const char *copy_action) {
  g_autofree char *path = fixture_path("out.csv");
  g_remove(path);
  gtk_widget_activate_action(window, export_action, NULL);
  tw_driver_answer_dialog(path);
  tw_driver_await_text("message", "Saved");
  gtk_widget_activate_action(window, copy_action, NULL);
  g_autofree char *command = paste();
  g_autofree char *other_path = fixture_path("cli.csv");
  g_autofree char *script =
      g_strconcat("PATH=\"$G_TEST_BUILDDIR/../src/cli\"; ", command, " -o \"$0\"", NULL);
  g_assert_true(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", script, other_path, NULL}, NULL, 0,
                             NULL, NULL, NULL, NULL, NULL, NULL));
  g_autoptr(GString) printed = load(other_path);
  g_autoptr(GString) saved = load(path);
  g_assert_cmpstr(printed->str, ==, saved->str);
}

static double get_share(const char *name) {
  GtkWidget *widget = tw_driver_find(window, name);
  return widget ? gtk_widget_get_width(widget) * gtk_widget_get_height(widget) / (1366.0 * 768) : 0;
}

static void assert_in_view(const char *name) {
  graphene_rect_t box;
  g_assert_true(gtk_widget_compute_bounds(tw_driver_find(window, name), window, &box));
  g_assert_cmpfloat(box.origin.y + box.size.height, <=, gtk_widget_get_height(window));
}

static void assert_whole(const char *label) {
  g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(tw_driver_find(window, label))));
}

static void assert_option(const char *name, const char *expected) {
  g_autofree char *value = tw_options_get(get_settings(), name);
  g_assert_cmpstr(value, ==, expected);
}

static void test_room(void) {
  g_settings_set_int(tw_store_get(), "window-width", 1366);
  g_settings_set_int(tw_store_get(), "window-height", 768);
  start(save_system());
  tw_driver_await_text("timing-caption", "N = 4096");
  g_assert_cmpint(gtk_widget_get_width(window), <=, 1366);
  g_assert_cmpint(gtk_widget_get_height(window), <=, 768);
  double share = get_share("timeline") + get_share("spectrum");
  g_test_message("The plots have %.1f%% of the window", 100 * share);
  g_assert_cmpfloat(share, >=, 0.65);
  for (const char **name = (const char *[]){"algorithm", "size", "backend", "beta_slider",
                                            "timing-bars", "table", NULL};
       *name; name++)
    assert_in_view(*name);
  AdwWindowTitle *title = tw_driver_find(window, "file_title");
  g_assert_cmpstr(adw_window_title_get_title(title), ==, "system.wav");
  g_assert_cmpstr(adw_window_title_get_subtitle(title), ==, "48 kHz · 32 bit float · stereo");
  assert_whole("subtitle_label");

  tw_driver_click("fill_timeline_button");
  tw_driver_await(get_share("timeline") > 0.85);
  tw_driver_do("key ctrl+3");
  tw_driver_await(get_share("spectrum") > 0.85);
  tw_driver_click("fill_spectrum_button");
  tw_driver_await(get_share("timeline") > 0.3 && tw_driver_find(window, "algorithm"));

  tw_driver_point(tw_driver_find(window, "beta_slider"), 20, 10);
  tw_driver_do("click 4 click 4");
  g_assert_cmpfloat(get_settings()->window.beta, ==, 12);

  tw_driver_click("reassign_button");
  tw_driver_open_popover("timeline_options");
  tw_driver_click("colours=grey");
  tw_driver_close_popover();
  g_assert_true(get_settings()->method == TW_METHOD_REASSIGNED &&
                get_settings()->view.colours == TW_COLOURS_GREY);

  point_at("spectrum", 1000);
  tw_driver_open_popover(NULL);
  g_assert_nonnull(tw_driver_find(window, "GtkPopoverMenu"));
  tw_driver_close_popover();

  tw_driver_do("key F1");
  GtkWindow *guide = tw_driver_await_dialog("guide");
  g_assert_cmpstr(gtk_label_get_text(GTK_LABEL(
                      gtk_widget_get_first_child(tw_driver_find(GTK_WIDGET(guide), "guide_text")))),
                  ==, "User guide");
  tw_driver_close_dialog(guide);
  tw_driver_do("key ctrl+question");
  GtkWindow *shortcuts = tw_driver_await_dialog("shortcuts");
  g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(shortcuts)), <=, 800);
  tw_driver_close_dialog(shortcuts);

  gtk_window_set_default_size(GTK_WINDOW(window), 1, 1); /* the least size logs no warning */
  tw_driver_await(gtk_widget_get_width(window) < 800);
  tw_driver_settle();
  gtk_window_set_default_size(GTK_WINDOW(window), 730, 600); /* room for the panel and one bar */
  tw_driver_await(gtk_widget_get_width(window) > 700);
  tw_driver_click("fill_spectrum_button");
  tw_driver_settle();
  g_assert_null(tw_driver_find(window, "algorithm"));
  stop();
}

static void test_small_window(void) {
  g_settings_set_int(tw_store_get(), "window-width", 800);
  g_settings_set_int(tw_store_get(), "window-height", 600);
  start(save_system());
  tw_driver_click("levels_tab");
  tw_driver_await_table("Loudness");
  tw_driver_await_text("timing-caption", "N = 4096");
  tw_driver_settle();
  for (const char **name =
           (const char *[]){"algorithm", "beta_slider", "table", "table_options", NULL};
       *name; name++)
    assert_in_view(*name);
  GtkAdjustment *settings = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(
      gtk_widget_get_ancestor(tw_driver_find(window, "timing-bars"), GTK_TYPE_VIEWPORT)));
  g_assert_cmpfloat(gtk_adjustment_get_upper(settings), <=, gtk_adjustment_get_page_size(settings));
  assert_whole("subtitle_label");
  assert_whole("subject");
  point_at("spectrum", 1000);
  tw_driver_await_text("readout", "dBFS");
  assert_whole("readout");

  tw_driver_open_popover("window_options");
  tw_driver_type("overlap", "25");
  tw_driver_close_popover();
  assert_option("overlap", "25");
  gtk_window_set_default_size(GTK_WINDOW(window), 800, 800);
  tw_driver_await(tw_driver_find(window, "overlap") && !tw_driver_find(window, "window_options"));
  stop();
}

static void test_view_controls(void) {
  start(save_tone("tone.wav", 0.5));
  tw_driver_type("start_entry", "1");
  tw_driver_await_text("refusal", "holds no samples");
  tw_driver_type("start_entry", "0.75");
  tw_driver_click("zoom_in_button");
  g_assert_cmpfloat(tw_timeline_view_get_plot(tw_driver_find(window, "timeline")).start, ==, 0.75);
  tw_driver_open_popover("timeline_options");
  tw_driver_click("frequency-axis=log");
  tw_driver_type("min-level", "-90");
  tw_driver_type("max-level", "-10");
  tw_driver_close_popover();
  const TwView *view = &get_settings()->view;
  g_assert_true(view->spacing == TW_SPACING_LOG && view->min_level == -90 &&
                view->max_level == -10);
  tw_driver_click("zoom_out_button");
  g_assert_cmpfloat(tw_timeline_view_get_plot(tw_driver_find(window, "timeline")).start, ==, 0);

  tw_driver_click("bands_tab");
  tw_driver_open_popover("view_options");
  tw_driver_click("fraction=1");
  tw_driver_type("low", "500");
  tw_driver_close_popover();
  const TwBands *bands = get_measurement(TW_RESULT_BANDS)->bands;
  g_assert_cmpint(bands->n_bands, ==, 6);
  tw_driver_click("spectrum_tab");
  tw_driver_click("peaks_tab");
  tw_driver_await_table("1000.00\t-6.02");
  tw_driver_click("sidebar_button");
  tw_driver_await(!tw_driver_find(window, "table"));
  stop();
}

/* The second channel has a sine at −20 dBFS, which lies on a bin when N is 512. */
static void test_choosers(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 2, RATE / 4);
  tw_test_add_tone(&signal, 0, 1000, 0.5);
  tw_test_add_tone(&signal, 1, 3000, 0.1);
  start(tw_test_signal_save(&signal, "pair.wav"));
  tw_driver_choose("channel", 2);
  tw_driver_await_table("Note\nCh 2\t3000.00\t-20.00");
  tw_driver_open_popover("size_button");
  tw_driver_do("key Down Return");
  tw_driver_await_text("subject", "93.75 Hz per bin");
  tw_driver_choose("window", TW_WINDOW_HANN);
  tw_driver_await_text("figures", "±2.00 bins");
  tw_driver_open_popover("view_options");
  tw_driver_click("scale=dbfs/hz");
  tw_driver_close_popover();
  tw_driver_settle();
  const TwCurve *curve = tw_analyser_get_findings(tw_driver_get_analyser())->curve;
  double noise_bandwidth = 1.5 * 93.75; /* Hann's, in Hz */
  g_assert_cmpfloat_with_epsilon(tw_curve_get(curve, 0, 32), -20 - 10 * log10(noise_bandwidth),
                                 0.01);
  stop();
}

static void test_decimal_comma(void) {
  g_autofree char *folder = fixture_path("");
  g_spawn_sync(folder, (char *[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de", NULL},
               NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
  g_setenv("LOCPATH", folder, TRUE);
  start(save_system());
  if (setlocale(LC_NUMERIC, "de")) {
    tw_driver_type("start_entry", "1,250");
    g_assert_cmpfloat(get_settings()->start, ==, 1.25);
    g_assert_cmpstr(gtk_editable_get_text(tw_driver_find(window, "end_entry")), ==, "2,000");
    tw_driver_type("beta_entry", "8.6");
    g_assert_cmpstr(gtk_editable_get_text(tw_driver_find(window, "beta_entry")), ==, "8,6");
  } else {
    g_test_skip("There is no German locale to build");
  }
  stop();
  setlocale(LC_NUMERIC, "C");
  g_spawn_sync(folder, (char *[]){"rm", "-rf", "de", NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
               NULL, NULL, NULL, NULL);
}

static void test_peaks_in_view(void) {
  start(save_tone("tone.wav", 0.5));
  gtk_widget_activate_action(window, "analyse.set", "(ss)", "min-frequency", "2000");
  tw_driver_await_table("Note\nCh 1\t3000.00\t-66.02");
  assert_command_gives_export("analyse.export-table", "analyse.copy-table-command");
  g_autofree char *path = fixture_path("out.csv");
  g_autoptr(GString) saved = load(path);
  g_assert_nonnull(strstr(saved->str, "-66.0"));
  g_assert_null(strstr(saved->str, "-6.0"));
  stop();
}

static void test_tables(void) {
  start(save_tone("tone.wav", 0.5));
  g_assert_null(get_measurement(TW_RESULT_LEVELS));
  tw_driver_click("levels_tab");
  tw_driver_await_table("RMS\t-6.02\nRMS, A-weighted\t-6.02\n");
  tw_driver_await_table("Range (LU)\tsee note");
  tw_driver_await_text("notes", "at least 3 s");
  g_assert_null(get_measurement(TW_RESULT_DISTORTION));

  tw_driver_click("distortion_tab");
  tw_driver_await_table("THD\t-60.0 dB\t0.10%");
  tw_driver_await_text("band_caption", "20 Hz to 20 kHz · unweighted");
  GtkSelectionModel *rows = gtk_column_view_get_model(tw_driver_find(window, "GtkColumnView"));
  /* The table moves when the timing bars over it get their results. */
  for (int n_clicks = 0; !gtk_selection_model_is_selected(rows, 0); n_clicks++) {
    g_assert_cmpint(n_clicks, <, 5);
    tw_driver_point(tw_driver_find(window, "table"), 40, 20);
    tw_driver_do("click 1");
  }
  tw_driver_do("key ctrl+c");
  g_autofree char *row = paste();
  g_assert_cmpstr(row, ==, "\tReading\tPercent\nTone\t1000.00 Hz\n20 Hz to 20 kHz · unweighted\n");

  tw_driver_open_popover("table_options");
  tw_driver_type("high", "2500");
  tw_driver_await_table("THD\tbelow -1");
  tw_driver_click("weighting=a");
  tw_driver_await_text("band_caption", "20 Hz to 2.5 kHz · A-weighted");
  tw_driver_type("fundamental", "many");
  tw_driver_await_text("refusal", "many");
  tw_driver_type("fundamental", "700");
  g_assert_null(tw_driver_find(window, "refusal"));
  tw_driver_await_text("reason", "No steady tone");
  tw_driver_close_popover();

  tw_driver_click("levels_tab");
  tw_driver_await_table("RMS\t-6.02");
  tw_driver_click("copy_table_button");
  g_autofree char *all = paste();
  g_assert_nonnull(strstr(all, "Clipped samples\t0\n"));
  assert_command_gives_export("analyse.export-table", "analyse.copy-table-command");
  stop();
}

static void test_advice(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, RATE / 5);
  signal.samples[3] = 1;
  start(tw_test_signal_save(&signal, "click.wav"));
  tw_driver_await_text("warnings", "miss or fade");
  tw_driver_click("whole_offer");
  tw_driver_await(!tw_driver_find(window, "warnings"));
  g_assert_cmpuint(gtk_drop_down_get_selected(tw_driver_find(window, "window")), ==,
                   TW_WINDOW_RECTANGULAR);
  tw_driver_await_text("subject", "5 Hz per bin");

  tw_driver_open_popover("view_options");
  tw_driver_click("smoothing=1/3");
  tw_driver_close_popover();
  tw_driver_click("bands_offer");
  g_assert_nonnull(get_measurement(TW_RESULT_BANDS));
  tw_driver_type("size", "1024");
  g_assert_cmpint(get_settings()->window.kind, ==, TW_WINDOW_KAISER);
  stop();
}

static void test_hum(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 6 * RATE);
  tw_test_add_tone(&signal, 0, 50, 0.001);
  tw_test_add_noise(&signal, 0, (TwSpan){0, 3 * RATE}, 0.2);
  start(tw_test_signal_save(&signal, "hum.wav"));
  tw_driver_type("size", "32768");
  tw_driver_open_popover("view_options");
  tw_driver_click("average=quiet");
  tw_driver_await_table("\t-60.00\tG1");
  tw_driver_close_popover();
  stop();
}

static void test_response(void) {
  start(save_system());
  tw_driver_click("response_tab");
  g_assert_cmpfloat_with_epsilon(get_measurement(TW_RESULT_RESPONSE)->response->delay, 0.001, 1e-6);
  g_assert_cmpstr(gtk_entry_get_placeholder_text(tw_driver_find(window, "delay_entry")), ==,
                  "0.001000");
  point_at("response", 1000);
  tw_driver_await_text("readout", "−6.02 dB");
  tw_driver_type("delay_entry", "0");
  g_assert_cmpfloat(get_measurement(TW_RESULT_RESPONSE)->response->delay, ==, 0);

  g_autofree char *played = save_tone("played.wav", 0.5);
  g_autofree char *heard = save_tone("heard.wav", 0.05);
  tw_main_window_open(TW_MAIN_WINDOW(window), heard);
  tw_driver_await_text("plot_problem", "needs two signals");
  g_assert_null(tw_driver_find(window, "message"));
  tw_driver_click("reference_button");
  tw_driver_answer_dialog(played);
  tw_driver_await_text("reference_name", "played.wav");
  g_assert_cmpfloat_with_epsilon(get_measurement(TW_RESULT_RESPONSE)->response->gain_db[85], -20,
                                 0.01);
  assert_command_gives_export("analyse.export", "analyse.copy-command");
  tw_driver_click("clear_reference_button");
  tw_driver_await_text("plot_problem", "needs two signals");
  stop();
}

static void test_calibration(void) {
  g_autofree char *calibrator = save_tone("calibrator.wav", 0.05);
  g_autofree char *noise = save_system();
  g_autoptr(GString) table = g_string_new("\"Sens Factor =-1.2dB\"\n20\t0\n1000\t0\n20000\t3\n");
  g_autofree char *microphone = save("<b>mic.txt", table);
  start(save_tone("survey.wav", 0.5));
  g_assert_true(tw_document_set_option(get_document(), "microphone", microphone, NULL));
  tw_driver_click("bands_tab");
  tw_driver_open_popover("table_options");
  tw_driver_click("calibrate_button");
  GtkWindow *dialog = tw_driver_await_dialog("TwCalibrationDialog");
  g_assert_true(gtk_window_get_focus(dialog) ==
                tw_driver_find(GTK_WIDGET(dialog), "recording_button"));
  tw_driver_click("remove_microphone_button");
  tw_driver_await(!get_settings()->scaling.microphone);
  tw_driver_click("recording_button");
  tw_driver_answer_dialog(noise);
  tw_driver_await_text("calibration_problem", "no steady tone");
  tw_driver_click("recording_button");
  tw_driver_answer_dialog(calibrator);
  tw_driver_type("level_entry", "114");
  tw_driver_await_text("calibration_text", "0 dBFS = 140.02 dB SPL");
  tw_driver_type("level_entry", "94");
  tw_driver_await_text("calibration_text", "0 dBFS = 120.02 dB SPL");
  tw_driver_await_table("RMS, A-weighted\t114.00");
  tw_driver_click("microphone_button");
  tw_driver_answer_dialog(microphone);
  tw_driver_await_text("calibration_text", "<b>mic.txt");
  tw_driver_close_dialog(dialog);
  tw_driver_settle();
  point_at("bands", 1000);
  tw_driver_await_text("readout", "114.00 dB SPL");
  gtk_widget_activate_action(window, "analyse.reset", NULL);
  tw_driver_stop();

  g_assert_no_errno(g_remove(microphone));
  start(NULL);
  g_assert_cmpfloat_with_epsilon(get_settings()->scaling.calibration_db, 120.02, 0.005);
  tw_main_window_open(TW_MAIN_WINDOW(window), calibrator);
  tw_driver_await_text("calibration_text", "not corrected for the microphone");
  tw_driver_click("change_calibration_button");
  dialog = tw_driver_await_dialog("TwCalibrationDialog");
  tw_driver_type("calibration_entry", "100,5");
  tw_driver_type("unit_entry", "dBu");
  tw_driver_await_text("calibration_text", "100.50 dBu");
  tw_driver_click("remove_calibration_button");
  tw_driver_await(!tw_driver_find(window, "calibration_text"));
  g_assert_false(tw_store_load_settings().scaling.is_calibrated);
  tw_driver_close_dialog(dialog);
  stop();
}

static int list_layers(TwLayerResult *layers) {
  tw_driver_settle();
  return tw_analyser_list_layers(tw_driver_get_analyser(), TW_RESULT_CURVE, layers);
}

static void test_several_files(void) {
  g_autofree char *name = g_strnfill(240, 'x');
  g_autofree char *long_name = g_strconcat(name, ".wav", NULL);
  g_autofree char *loud = save_tone(long_name, 0.5);
  g_autofree char *soft = save_tone("soft.wav", 0.05);
  start(NULL);
  tw_main_window_open_all(TW_MAIN_WINDOW(window), (char *[]){"/no/such.wav", loud, soft, NULL},
                          &(TwOpenOptions){0});
  tw_driver_await_text("message", "such.wav");
  TwLayerResult layers[TW_MAX_LAYERS];
  g_assert_cmpint(list_layers(layers), ==, 2);
  g_assert_cmpint(gtk_widget_get_width(window), <=, 1240);
  g_autoptr(GMenuModel) recent = tw_open_menu_new(tw_open_menu_list_recent_files());
  g_autofree char *label = NULL;
  g_menu_model_get_item_attribute(recent, 1, G_MENU_ATTRIBUTE_LABEL, "s", &label);
  g_assert_cmpint(g_utf8_strlen(label, -1), ==, 40);

  tw_driver_click("match_all_button");
  list_layers(layers);
  g_assert_cmpfloat_with_epsilon(layers[1].gain_db, 20, 0.01);
  assert_command_gives_export("analyse.export", "analyse.copy-command");
  tw_document_set_playhead(get_document(), RATE / 2);
  tw_driver_settle();
  assert_command_gives_export("analyse.export", "analyse.copy-command");
  tw_driver_click("difference_button");
  g_assert_false(tw_document_get_shows_difference(get_document()));
  tw_driver_open_popover("files_button");
  tw_driver_click("match-1");
  tw_driver_click("show-0");
  list_layers(layers);
  g_assert_true(layers[0].is_hidden && layers[1].gain_db == 0);
  tw_driver_click("raise-1");
  tw_driver_await_table("1000.00\t-26.02");
  tw_driver_click("remove-1");
  g_assert_cmpint(list_layers(layers), ==, 1);

  g_autofree char *folder = fixture_path("takes");
  g_assert_no_errno(g_mkdir(folder, 0700));
  g_autofree char *first = save_tone("takes/1.wav", 0.1);
  g_autofree char *second = save_tone("takes/2.wav", 0.2);
  tw_driver_close_popover();
  tw_driver_do("key ctrl+shift+o");
  tw_driver_open_all(folder, 2);
  tw_driver_await(list_layers(layers) == 3);
  g_assert_true(g_remove(first) == 0 && g_remove(second) == 0);

  tw_main_window_open_all(TW_MAIN_WINDOW(window),
                          (char *[]){soft, soft, soft, soft, soft, soft, soft, soft, soft, NULL},
                          &(TwOpenOptions){0});
  tw_driver_await_text("message", "1 was left out");
  g_assert_cmpint(list_layers(layers), ==, TW_MAX_LAYERS);
  stop();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/measuring/room", test_room);
  g_test_add_func("/measuring/small-window", test_small_window);
  g_test_add_func("/measuring/view-controls", test_view_controls);
  g_test_add_func("/measuring/choosers", test_choosers);
  g_test_add_func("/measuring/peaks-in-view", test_peaks_in_view);
  g_test_add_func("/measuring/tables", test_tables);
  g_test_add_func("/measuring/advice", test_advice);
  g_test_add_func("/measuring/hum", test_hum);
  g_test_add_func("/measuring/response", test_response);
  g_test_add_func("/measuring/calibration", test_calibration);
  g_test_add_func("/measuring/several-files", test_several_files);
  g_test_add_func("/measuring/decimal-comma", test_decimal_comma);
  return fixture_run();
}
