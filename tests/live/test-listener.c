#include "audio/audio-fixture.h"
#include "audio/tw-generator.h"
#include "base/tw-clock.h"
#include "document/tw-job.h"
#include "live/tw-listener.h"
#include "tw-sound-server.h"

#define await(condition)                                                                           \
  for (double deadline = tw_clock_now() + 120; !(condition); g_usleep(1000)) {                     \
    g_assert_true(tw_clock_now() < deadline && #condition[0]);                                     \
    while (g_main_context_iteration(NULL, FALSE)) {                                                \
    }                                                                                              \
  }

static TwDocument *document;
static TwListener *listener;
static char *failure;

static void on_failed(TwListener *unused, const GError *error) {
  g_free(failure);
  failure = g_strdup(error->message);
  g_test_message("%s", failure);
}

static void begin(void) {
  document = tw_document_new(&tw_default_settings);
  listener = tw_listener_new(document);
  g_signal_connect(listener, "failed", G_CALLBACK(on_failed), NULL);
}

static void end(void) {
  g_assert_null(failure);
  g_clear_object(&listener);
  g_clear_object(&document);
  g_assert_true(tw_job_wait_for_all(120));
}

static void await_failure(const char *words, TwListenerState state) {
  await(failure);
  g_assert_nonnull(strstr(failure, words));
  g_clear_pointer(&failure, g_free);
  g_assert_cmpint(tw_listener_get_state(listener), ==, state);
  g_assert_false(tw_document_is_live(document));
}

static const TwSourceInfo *get_info(void) {
  return tw_source_get_info(tw_document_get_source(document));
}

static void hear(double seconds) {
  await(failure || tw_document_is_live(document));
  g_assert_null(failure);
  double frames = get_info()->frames + seconds * get_info()->sample_rate;
  await(get_info()->frames >= frames);
}

/* A busy machine may have added losses of its own. */
static const TwGap *find_gap(TwGapKind kind, gint64 least_lost) {
  const TwSourceInfo *info = get_info();
  for (int i = 0; i < info->n_gaps; i++)
    if (info->gaps[i].kind == kind && info->gaps[i].lost >= least_lost)
      return &info->gaps[i];
  return NULL;
}

static gboolean has_count(void) {
  g_autofree float *last = read_source(tw_document_get_source(document), get_info()->frames - 1, 1);
  return last[0] != 0;
}

static void test_hears_every_sample(void) {
  tw_server_start(192000);
  tw_server_play_count(192000);
  begin();
  g_autofree char *path = fixture_path("heard.wav");
  tw_listener_record_to(listener, path);
  tw_listener_listen(listener, NULL);
  hear(0);
  await(has_count());
  hear(0.3);
  tw_listener_pause(listener);
  g_autoptr(TwSource) take = tw_source_ref(tw_document_get_source(document));
  const TwSourceInfo *info = tw_source_get_info(take);
  g_assert_cmpstr(info->name, ==, "Monitor of Loop");
  g_assert_cmpfloat(info->sample_rate, ==, 192000);
  g_assert_cmpint(info->channels, ==, 2);
  g_autofree float *heard = read_source(take, 0, info->frames);
  gint64 last = 0;
  g_assert_cmpint(tw_server_check_count(heard, info->frames, &last), ==, 0);
  g_assert_cmpint(last, >, 0);
  end();

  g_autoptr(TwSource) file = open_path(path);
  g_assert_cmpint(tw_source_get_info(file)->frames, ==, info->frames);
  g_autofree float *recorded = read_source(file, 0, info->frames);
  assert_close(recorded, heard, 2 * info->frames, 0);
  tw_server_stop();
}

static void test_plugging(void) {
  tw_server_start(RATE);
  begin();
  TwInputs *inputs = tw_listener_get_inputs(listener);
  tw_listener_listen(listener, "usb.monitor");
  await_failure("one of these: loop.monitor.", TW_LISTENER_OFF);
  int module = tw_server_do("load-module module-null-sink sink_name=usb norewinds=1 channels=1 "
                            "rate=32000 sink_properties=device.description=USB");
  await(tw_inputs_get_all(inputs)->len == 2);
  tw_listener_listen(listener, "monitor of usb");
  hear(0.05);
  g_assert_cmpint(get_info()->channels, ==, 1);
  g_assert_cmpfloat(get_info()->sample_rate, ==, 32000);

  tw_server_do("unload-module %d", module);
  await_failure("“Monitor of USB”", TW_LISTENER_PAUSED);
  await(tw_inputs_get_all(inputs)->len == 1);

  g_autoptr(TwSource) other = tw_generator_new_source(0);
  tw_document_add_layer(document, other);
  tw_document_raise_layer(document, 1);
  g_assert_cmpint(tw_listener_get_state(listener), ==, TW_LISTENER_PAUSED);
  tw_document_set_source(document, other);
  g_assert_cmpint(tw_listener_get_state(listener), ==, TW_LISTENER_OFF);
  end();
  tw_server_stop();
}

static void test_moved_by_the_server(void) {
  tw_server_start(RATE);
  tw_server_do("load-module module-null-sink sink_name=usb norewinds=1 "
               "sink_properties=device.description=USB");
  tw_server_do("set-default-source loop.monitor");
  begin();
  tw_listener_listen(listener, NULL);
  hear(0.05);
  tw_server_do("set-default-source usb.monitor");
  await_failure("in the place of “Monitor of Loop”", TW_LISTENER_PAUSED);
  tw_listener_listen(listener, NULL);
  hear(0.05);
  g_assert_cmpstr(tw_listener_get_input_label(listener), ==, "Monitor of USB");
  end();
  tw_server_stop();
}

static void test_refused(void) {
  tw_server_start(RATE);
  begin();
  tw_server_occupy_input();
  tw_listener_listen(listener, NULL);
  await_failure("“Monitor of Loop” cannot be listened to", TW_LISTENER_OFF);
  tw_server_stop();
  tw_server_start(RATE);
  tw_listener_listen(listener, NULL);
  hear(0.05);
  end();
  tw_server_stop();
}

static void test_server_restarts(void) {
  begin();
  tw_listener_listen(listener, NULL);
  await_failure("no input", TW_LISTENER_OFF);
  tw_server_start(RATE);
  tw_listener_listen(listener, NULL);
  hear(0.05);
  tw_server_stop();
  await_failure("“Monitor of Loop”", TW_LISTENER_PAUSED);
  gint64 frames = get_info()->frames;

  tw_server_start(44100);
  tw_listener_listen(listener, NULL);
  hear(0.05);
  g_assert_cmpfloat(get_info()->sample_rate, ==, RATE);
  g_assert_cmpint(find_gap(TW_GAP_PAUSE, 0)->start, ==, frames);
  end();
  tw_server_stop();
}

/* A loss shows against the input's usual lateness, which a busy machine takes a while to learn. */
static void test_suspended_input(void) {
  tw_server_start(RATE);
  begin();
  tw_listener_listen(listener, NULL);
  hear(1.2);
  for (int n_tries = 0; !find_gap(TW_GAP_LOSS, RATE / 5); n_tries++) {
    g_assert_cmpint(n_tries, <, 20);
    tw_server_do("suspend-sink loop 1");
    g_usleep(300000);
    tw_server_do("suspend-sink loop 0");
    gint64 frames = get_info()->frames + 3 * RATE;
    await(find_gap(TW_GAP_LOSS, RATE / 5) || get_info()->frames > frames);
  }
  assert_warning(tw_document_get_source(document), "lost about");
  end();
  tw_server_stop();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  if (!tw_server_isolate())
    return puts("1..0 # SKIP PulseAudio is not installed") < 0;
  g_test_add_func("/listener/hears-every-sample", test_hears_every_sample);
  g_test_add_func("/listener/plugging", test_plugging);
  g_test_add_func("/listener/moved-by-the-server", test_moved_by_the_server);
  g_test_add_func("/listener/refused", test_refused);
  g_test_add_func("/listener/server-restarts", test_server_restarts);
  g_test_add_func("/listener/suspended-input", test_suspended_input);
  int status = fixture_run();
  tw_server_remove_folder();
  return status;
}
