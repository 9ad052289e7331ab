#include "audio/audio-fixture.h"
#include "tw-sound-server.h"
#include "ui/learn/tw-scene-view.h"
#include "ui/live/tw-live-bar.h"
#include "ui/live/tw-take-keeper.h"
#include "ui/tw-driver.h"

#include <math.h>

static GtkWidget *window;
static TwDocument *document;

static void start(int rate) {
  tw_server_start(rate);
  g_set_weak_pointer(&window, tw_driver_start(&tw_default_settings, NULL));
  document = tw_main_window_get_document(TW_MAIN_WINDOW(window));
}

static void stop(void) {
  tw_driver_stop();
  tw_server_stop();
}

static void act(const char *action, const char *target) {
  g_assert_true(gtk_widget_activate_action_variant(window, action,
                                                   target ? g_variant_new_string(target) : NULL));
}

static const TwFindings *get_findings(void) {
  return tw_analyser_get_findings(tw_driver_get_analyser());
}

static double count_averaged_seconds(void) {
  const TwOrigin *origin = &get_findings()->spectrum->origin;
  return origin->n_frames * (double)tw_settings_get_hop(&origin->settings) / RATE;
}

static gboolean hears(double frequency, double level) {
  const TwFindings *findings = get_findings();
  for (guint i = 0; findings && i < findings->peaks->len; i++) {
    const TwPeak *peak = &g_array_index(findings->peaks, TwPeak, i);
    if (fabs(peak->frequency - frequency) < 0.1 && fabs(peak->level - level) < 0.05)
      return TRUE;
  }
  return FALSE;
}

static void answer(const char *response) {
  GtkWindow *dialog = tw_driver_await_dialog("AdwMessageDialog");
  adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), response);
  gtk_window_destroy(dialog);
}

static void test_listen_pause_and_save(void) {
  start(RATE);
  tw_server_play_count(RATE);
  g_assert_null(tw_driver_find(window, "live_bar"));
  tw_driver_click("live_button");
  tw_driver_await_text("live_status", "Listening to “Monitor of Loop”");
  tw_driver_await(hears(1000, -6.02));
  tw_driver_await_table("B5");
  tw_driver_await(tw_analyser_get_spectrogram(tw_driver_get_analyser()));
  GtkLabel *alarm = tw_driver_find_even_hidden(window, "live_alarm");
  g_assert_null(strstr(gtk_label_get_text(alarm), "lipp"));
  gtk_widget_activate_action(window, "analyse.set", "(ss)", "overlap", "50");
  tw_driver_await_text("timing-caption", "wait for a pause");
  g_assert_null(get_findings()->held);
  tw_driver_click("hold_button");
  tw_driver_await(get_findings()->held);
  g_assert_cmpfloat(count_averaged_seconds(), <, 0.3);
  tw_driver_open_popover("averaging_button");
  tw_driver_do("key s");
  tw_driver_await(count_averaged_seconds() > 0.4);
  g_assert_cmpstr(gtk_menu_button_get_label(tw_driver_find(window, "averaging_button")), ==,
                  "Slow");
  tw_server_do("set-source-volume loop.monitor 200%%");
  tw_driver_await_text("live_alarm", "Clipping");

  tw_driver_do("key ctrl+m");
  tw_driver_await_text("live_status", "Paused");
  tw_driver_await(!strstr(gtk_label_get_text(tw_driver_find(window, "timing-caption")), "pause"));
  g_autoptr(TwSource) take = tw_source_ref(tw_document_get_source(document));
  gtk_window_close(GTK_WINDOW(window));
  answer("cancel");
  g_assert_true(gtk_widget_get_visible(window));

  g_autofree char *path = fixture_path("take.wav");
  act("win.open-signal", "tones");
  answer("save");
  g_assert_true(tw_document_get_source(document) == take);
  tw_driver_answer_dialog(path);
  tw_driver_await(tw_document_get_source(document) != take);
  g_assert_null(tw_driver_find(window, "live_bar"));

  g_autoptr(TwSource) saved = open_path(path);
  gint64 frames = tw_source_get_info(take)->frames;
  g_assert_cmpint(tw_source_get_info(saved)->frames, ==, frames);
  g_autofree float *heard = read_source(take, 0, frames);
  g_autofree float *read = read_source(saved, 0, frames);
  assert_close(read, heard, 2 * frames, 0);
  stop();
}

static gboolean has_flat_response(void) {
  const TwFindings *findings =
      tw_analyser_get_measurement(tw_driver_get_analyser(), TW_RESULT_RESPONSE, NULL);
  gboolean is_flat = findings && g_str_equal(findings->response->reference_name, "Pink noise");
  for (size_t bin = 10; is_flat && bin < 1500; bin++)
    is_flat = fabs(findings->response->gain_db[bin]) < 0.1;
  return is_flat;
}

static void test_signal(void) {
  start(32000); /* too low a rate for the highest sines */
  act("live.listen", NULL);
  tw_driver_await_text("live_alarm", "muted");
  tw_driver_open_popover("signal_button");
  tw_driver_do("key Down");
  tw_driver_await(hears(1000, -40));
  tw_driver_type("signal_level", "-25");
  tw_driver_type("signal_frequency", "18000");
  g_assert_cmpfloat(gtk_spin_button_get_value(tw_driver_find(window, "signal_frequency")), <,
                    16000);
  tw_driver_do("key ctrl+a 3 0 0 0 Return");
  tw_driver_await(hears(3000, -25));
  tw_driver_click("is_reference");
  tw_driver_await(!tw_source_get_info(tw_document_get_source(document))->played);
  tw_driver_click("is_reference");
  tw_driver_close_popover();
  act("live.signal", "pink");
  act("analyse.view", "response");
  tw_driver_await(has_flat_response());
  tw_driver_await_text("reference_name", "Pink noise");

  /* Listening again leaves the paused part as worth a question as it was. */
  g_assert_false(tw_take_is_at_risk(tw_live_bar_get_listener(tw_driver_find(window, "live_bar"))));
  act("live.listen", NULL);
  act("live.listen", NULL);
  tw_driver_await_text("live_status", "Listening");
  gtk_window_close(GTK_WINDOW(window));
  g_assert_false(tw_document_is_live(document));
  answer("discard");
  tw_driver_await(!window);
  tw_server_stop();
}

static gint64 count_unbroken_frames(void) {
  TwSource *source = tw_document_get_source(document);
  gint64 frames = tw_source_get_info(source)->frames, last = 0;
  g_autofree float *heard = read_source(source, 0, frames);
  g_assert_cmpint(tw_server_check_count(heard, frames, &last), ==, 0);
  return last;
}

/* A direct DFT of this size takes any processor longer than the hop. */
static void test_too_slow(void) {
  start(RATE);
  tw_server_play_count(RATE);
  g_assert_true(tw_document_set_option(document, "size", "2^17", NULL));
  g_assert_true(tw_document_set_option(document, "overlap", "95", NULL));
  g_assert_true(tw_document_set_option(document, "backend", "cpu", NULL));
  g_assert_true(tw_document_set_option(document, "algorithm", "dft", NULL));
  act("live.listen", NULL);
  tw_driver_await_text("live_alarm", "frames are skipped");
  tw_driver_await(count_unbroken_frames() > RATE / 2);
  stop();
}

static gint64 find_lesson_frame(void) {
  const TwSceneResult *result = tw_scene_view_get_result(tw_driver_find(window, "TwSceneView"));
  return result && result->spec.kind == TW_SIGNAL_FROM_FILE ? result->spec.start : -1;
}

static void test_lesson(void) {
  start(RATE);
  act("win.page", "learn");
  act("learn.scene", "build");
  act("live.listen", NULL);
  tw_driver_await(find_lesson_frame() > RATE / 4);
  tw_driver_await_text("live_status", "Listening");
  act("live.listen", NULL);
  tw_driver_await(find_lesson_frame() ==
                  tw_source_get_info(tw_document_get_source(document))->frames - 256);

  act("win.page", "analyse");
  g_autofree char *path = fixture_path("paused.wav");
  tw_driver_click("save_take_button");
  tw_driver_answer_dialog(path);
  tw_driver_await(
      !tw_take_is_at_risk(tw_live_bar_get_listener(tw_driver_find(window, "live_bar"))));
  g_autoptr(TwSource) saved = open_path(path);
  g_assert_cmpint(tw_source_get_info(saved)->frames, ==,
                  tw_source_get_info(tw_document_get_source(document))->frames);
  act("live.listen", NULL);
  tw_driver_await(tw_source_get_info(tw_document_get_source(document))->frames >
                  tw_source_get_info(saved)->frames);
  act("live.listen", NULL);
  act("live.give-up", NULL);
  stop();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  if (!tw_server_isolate())
    return puts("1..0 # SKIP PulseAudio is not installed") < 0;
  g_test_add_func("/live-window/listen-pause-and-save", test_listen_pause_and_save);
  g_test_add_func("/live-window/signal", test_signal);
  g_test_add_func("/live-window/too-slow", test_too_slow);
  g_test_add_func("/live-window/lesson", test_lesson);
  int status = fixture_run();
  tw_server_remove_folder();
  return status;
}
