/* What samples mean: their rate, their speakers, and how much they are slowed. */
#include "audio/files/repair/tw-ogg-page.h"
#include "config.h"
#include "ffmpeg-fixture.h"

#define FRAMES 6000

static void test_fractional_rate(void) {
  static const struct {
    int container;
    const char *anchor; /* the rate lies `offset` bytes after this text */
    int offset, size;
    guint64 bits; /* the first of 500.5 as that kind of float */
  } kinds[] = {{SF_FORMAT_AIFF, "COMM", 16, 8, 0x4007fa4000000000},
               {SF_FORMAT_CAF, "desc", 12, 8, 0x407f480000000000},
               {SF_FORMAT_IRCAM | SF_ENDIAN_BIG, "\x64\xa3", 4, 4, 0x43fa4000}};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autoptr(GString) bytes = encode(kinds[i].container | SF_FORMAT_PCM_16, FRAMES);
    put_number(bytes, find_text(bytes, kinds[i].anchor) + kinds[i].offset, kinds[i].size, TRUE,
               kinds[i].bits);
    g_autoptr(TwSource) source = open_bytes(bytes);
    g_assert_cmpfloat(tw_source_get_info(source)->sample_rate, ==, 500.5);
    g_assert_cmpint(tw_source_get_info(source)->frames, ==, FRAMES);
    assert_warning(source, NULL);
  }
}

static void test_opus_rate_is_a_hint(void) {
  static const int hints[] = {0, 8000, 22050, 44100};
  g_autoptr(GString) sound = encode(OPUS, 4 * FRAMES);
  gsize head = find_text(sound, "OpusHead");
  for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
    g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len);
    put_number(bytes, head + 12, 4, FALSE, hints[i]);
    tw_ogg_page_update_checksum((guint8 *)bytes->str, head + bytes->str[head - 1]);
    assert_reads_as(bytes, sound, NULL);
  }
}

static void test_speakers(void) {
  static const char *const names[] = {"s.ogg", "s.opus",   "s.flac", "s.w64", "s.aiff",
                                      "s.caf", "alac.caf", "s.m4a",  "s.ac3"};
  static const double tones[] = {400, 600, 800, 60, 1200, 1400};
  if (!require_ffmpeg_program())
    return;
  run_ffmpeg("-f lavfi -i 'aevalsrc=d=0.5:s=48000:c=5.1:exprs=.3*sin(2*PI*400*t)|.3*sin(2*PI*600*t)"
             "|.3*sin(2*PI*800*t)|.3*sin(2*PI*60*t)|.3*sin(2*PI*1200*t)|.3*sin(2*PI*1400*t)' "
             "-c:a libvorbis s.ogg s.opus s.flac -c:a pcm_f32le s.w64 s.aiff s.caf "
             "-c:a alac alac.caf -aac_coder fast s.m4a s.ac3");
  for (size_t i = 0; i < G_N_ELEMENTS(names) - (TW_HAVE_FFMPEG ? 0 : 3); i++) {
    g_test_message("%s", names[i]);
    g_autoptr(TwSource) source = open_named(names[i], (TwOpenOptions){0});
    const TwSpeaker *speakers = tw_source_get_info(source)->speakers;
    for (int c = 0; c < 6; c++) {
      /* AC-3 calls its surround pair the sides. */
      int shift = c >= 4 && g_str_has_suffix(names[i], "ac3") ? TW_SPEAKER_SIDE_LEFT - 4 : 0;
      g_assert_cmpint(speakers[c], ==, c + shift);
      g_assert_cmpfloat_with_epsilon(amplitude_at(source, c, 4800, 14400, tones[c]), 0.3, 0.08);
    }
  }
}

/* libsndfile reads the first file. FFmpeg reads the others, with its own decoder and libopus. */
static void test_opus_without_speakers(void) {
  static const char *const names[] = {"u.opus", "edited.opus", "u.webm", "u.webm"};
  if (!require_ffmpeg_program())
    return;
  for (int channels = 2; channels <= 9; channels++) {
    g_autoptr(GString) tones = g_string_new(NULL);
    for (int c = 0; c < channels; c++)
      g_string_append_printf(tones, "%s.3*sin(2*PI*%d*t)", c ? "|" : "", 400 + 200 * c);
    run_ffmpeg("-f lavfi -i 'aevalsrc=d=0.6:s=48000:exprs=%s' -mapping_family 255 u.opus "
               "-mapping_family 255 u.webm -mapping_family 255 -output_ts_offset 1 edited.opus",
               tones->str);
    for (size_t i = 0; i < (TW_HAVE_FFMPEG ? G_N_ELEMENTS(names) : 1); i++) {
      g_test_message("%d channels, %s", channels, names[i]);
      g_autoptr(TwSource) source = open_named(names[i], (TwOpenOptions){.prefers_index = i == 3});
      for (int c = 0; c < channels; c++) {
        g_assert_cmpfloat_with_epsilon(amplitude_at(source, c, 4800, 14400, 400 + 200 * c), 0.3,
                                       0.08);
        g_assert_cmpint(tw_source_get_info(source)->speakers[c], ==, TW_SPEAKER_UNKNOWN);
      }
    }
  }
}

static void test_stated_speakers(void) {
  static const char *const names[] = {"l.flac", "l.w64", "l.caf", "l.aiff"};
  if (!require_ffmpeg_program())
    return;
  run_ffmpeg("-f lavfi -i 'aevalsrc=0.1|0.2|0.3:d=0.1:c=2.1' l.flac l.w64 l.caf l.aiff");
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_test_message("%s", names[i]);
    g_autoptr(TwSource) source = open_named(names[i], (TwOpenOptions){0});
    g_assert_cmpint(tw_source_get_info(source)->speakers[2], ==, TW_SPEAKER_LFE);
  }
}

static void save_with_guano(const char *text) {
  g_autoptr(GString) bytes = encode(WAV16, FRAMES);
  g_string_append(bytes, "guan");
  put_number(bytes, bytes->len, 4, FALSE, strlen(text));
  g_free(save("bat.wav", g_string_append(bytes, text)));
}

static void assert_expansion(double factor, double tagged, double rate, const char *warning) {
  g_autoptr(TwSource) source = open_named("bat.wav", (TwOpenOptions){.time_expansion = factor});
  g_assert_cmpfloat(tw_source_get_info(source)->tagged_expansion, ==, tagged);
  g_assert_cmpfloat(tw_source_get_info(source)->sample_rate, ==, rate);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, FRAMES);
  assert_warning(source, warning);
}

static void test_time_expansion(void) {
  save_with_guano("GUANO|Version: 1.0\r\nNOTE: 3\r\nTE : 10\r\n");
  assert_expansion(0, 10, RATE, "slowed 10 times");
  assert_expansion(TW_TIME_EXPANSION_AUTO, 10, 10 * RATE, NULL);
  assert_expansion(1, 10, RATE, NULL);
  assert_expansion(2.5, 10, 2.5 * RATE, NULL);

  save_with_guano("GUANO|Version: 1.0\nTE: 1\n\n");
  assert_expansion(0, 0, RATE, NULL);
  assert_expansion(TW_TIME_EXPANSION_AUTO, 0, RATE, NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/meaning/fractional-rate", test_fractional_rate);
  g_test_add_func("/meaning/opus-without-speakers", test_opus_without_speakers);
  g_test_add_func("/meaning/opus-rate-is-a-hint", test_opus_rate_is_a_hint);
  g_test_add_func("/meaning/speakers", test_speakers);
  g_test_add_func("/meaning/stated-speakers", test_stated_speakers);
  g_test_add_func("/meaning/time-expansion", test_time_expansion);
  return fixture_run();
}
