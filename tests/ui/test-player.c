#include "analysis/tw-test-signal.h"
#include "document/tw-job.h"
#include "tw-sink.h"
#include "ui/tw-player.h"

#include <math.h>

static void on_failed(TwPlayer *player, const GError *error) {
  g_assert_no_error(error);
}

static GArray *listen_to(TwClip clip, int most_buffers) {
  tw_sink_open(most_buffers);
  g_autoptr(TwPlayer) player = tw_player_new();
  g_signal_connect(player, "failed", G_CALLBACK(on_failed), NULL);
  tw_player_play(player, &clip);
  while (tw_player_is_playing(player))
    g_main_context_iteration(NULL, TRUE);
  g_assert_true(tw_job_wait_for_all(60));
  return tw_sink_read();
}

/* Each at −20 dBFS. */
static TwSource *open_tones(int rate, gint64 frames, const double *frequencies, size_t count) {
  TwTestSignal signal = tw_test_signal_new(rate, 1, frames);
  for (size_t i = 0; i < count; i++)
    tw_test_add_tone(&signal, 0, frequencies[i], 0.1);
  return tw_test_signal_open(&signal);
}

static void test_band(void) {
  static const double tones[] = {50, 450, 1000, 1200, 2500, 15000};
  static const struct {
    double low, high;
  } bands[] = {{0, 0}, {0, 100}, {950, 1050}, {40, 60}, {900, 1300}, {6000, 24000}, {6000, 0}};
  g_autoptr(TwSource) source = open_tones(RATE, 2 * RATE, tones, G_N_ELEMENTS(tones));
  for (size_t i = 0; i < G_N_ELEMENTS(bands); i++) {
    TwClip clip = {
        .source = source, .span = {0, 2 * RATE}, .low = bands[i].low, .high = bands[i].high};
    g_autoptr(GArray) sound = listen_to(clip, -1);
    g_assert_cmpuint(sound->len, ==, 2 * RATE);
    for (const double *tone = tones; tone < tones + G_N_ELEMENTS(tones); tone++) {
      double level = tw_sink_measure(sound, *tone, 1, 2);
      if (*tone > clip.low && (*tone < clip.high || clip.high == 0))
        g_assert_cmpfloat_with_epsilon(level, -20, 0.05);
      else
        g_assert_cmpfloat(level, <, -80);
    }
  }
}

static void test_slowing(void) {
  static const double tones[] = {45000, 110000};
  g_autoptr(TwSource) source = open_tones(384000, 38400, tones, G_N_ELEMENTS(tones));
  g_autoptr(GArray) slow =
      listen_to((TwClip){.source = source, .span = {0, 38400}, .slowing = 10}, -1);
  g_assert_cmpfloat_with_epsilon(slow->len, RATE, 2);
  g_assert_cmpfloat_with_epsilon(tw_sink_measure(slow, 4500, 0.1, 0.9), -20, 0.05);
  g_assert_cmpfloat_with_epsilon(tw_sink_measure(slow, 11000, 0.1, 0.9), -20, 0.05);
  g_assert_cmpfloat(tw_sink_measure(slow, RATE - (38400 - 11000), 0.1, 0.9), <, -110); /* image */

  /* The band is in the recording's frequencies. */
  g_autoptr(GArray) call = listen_to(
      (TwClip){.source = source, .span = {0, 38400}, .low = 40000, .high = 50000, .slowing = 10},
      -1);
  g_assert_cmpfloat_with_epsilon(tw_sink_measure(call, 4500, 0.1, 0.9), -20, 0.05);
  g_assert_cmpfloat(tw_sink_measure(call, 11000, 0.1, 0.9), <, -100);
}

static void test_ultrasound_does_not_alias(void) {
  static const double tones[] = {1000, 45000};
  g_autoptr(TwSource) source = open_tones(384000, 192000, tones, G_N_ELEMENTS(tones));
  g_autoptr(GArray) sound = listen_to((TwClip){.source = source, .span = {0, 192000}}, -1);
  g_assert_cmpfloat_with_epsilon(tw_sink_measure(sound, 1000, 0.1, 0.4), -20, 0.05);
  g_assert_cmpfloat(tw_sink_measure(sound, RATE - 45000, 0.1, 0.4), <, -120);
}

/* On a ramp, each sample says where it came from. */
static void test_loop(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 16384);
  for (int n = 0; n < signal.frames; n++)
    signal.samples[n] = n / 16384.0;
  g_autoptr(TwSource) source = tw_test_signal_open(&signal);
  for (gint64 count = 1000; count <= 9000; count += 8000) {
    TwClip clip = {.source = source, .span = {5000, count}, .skipped = 300, .loops = TRUE};
    g_autoptr(GArray) sound = listen_to(clip, 12);
    const float *heard = (float *)sound->data;
    g_assert_cmpuint(sound->len, >, 3 * count);
    for (guint n = 1; n < sound->len; n++) {
      gint64 offset = (300 + n) % count;
      g_assert_cmpint(tw_clip_get_position(&clip, n), ==, 5000 + offset);
      if (offset >= 100 && offset < count - 100)
        g_assert_cmpfloat(heard[n] * 16384, ==, 5000 + offset);
      g_assert_cmpfloat(fabsf(heard[n] - heard[n - 1]), <, 0.02); /* no click at the seam */
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/player/band", test_band);
  g_test_add_func("/player/slowing", test_slowing);
  g_test_add_func("/player/ultrasound-does-not-alias", test_ultrasound_does_not_alias);
  g_test_add_func("/player/loop", test_loop);
  return fixture_run();
}
