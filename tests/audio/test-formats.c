/* Sound files of every kind read exactly as libsndfile reads them, from any position. */
#include "audio-fixture.h"
#include "audio/tw-file-types.h"

#include <math.h>

#define FRAMES 9001

static void assert_any_position_agrees(TwSource *source, const float *expected, gint64 starts,
                                       int reads) {
  const TwSourceInfo *info = tw_source_get_info(source);
  g_autoptr(TwReader) reader = tw_reader_new(source, NULL);
  for (int i = 0; i < reads; i++) {
    gint64 start = i == 0 ? starts - 1 : g_test_rand_int_range(0, starts);
    gint64 count = MIN(700, info->frames - start);
    g_autofree float *actual = read_frames(reader, info->channels, start, count);
    assert_close(actual, expected + start * info->channels, count * info->channels, 1e-6);
  }
}

static void assert_matches_libsndfile(const char *path, gint64 written, int reads) {
  SF_INFO info;
  g_autofree float *expected = decode_path(path, &info);
  g_autoptr(TwSource) source = open_path(path);
  g_assert_cmpfloat(tw_source_get_info(source)->sample_rate, ==, info.samplerate);
  g_assert_cmpint(tw_source_get_info(source)->channels, ==, info.channels);
  /* Block codecs pad the end, and libsndfile alone reads the byte that pads an odd chunk too. */
  gint64 frames = tw_source_get_info(source)->frames;
  g_assert_cmpint(frames, >=, written);
  g_assert_cmpint(frames, <=, info.frames);
  g_autofree float *actual = read_source(source, 0, frames);
  assert_close(actual, expected, frames * info.channels, 1e-7);
  /* In these two, libsndfile gives zeros for a read that starts within the last few samples. */
  int container = info.format & SF_FORMAT_TYPEMASK;
  gint64 starts = container == SF_FORMAT_PAF || container == SF_FORMAT_SDS ? frames - 800 : frames;
  assert_any_position_agrees(source, expected, starts, reads);
  assert_warning(source, NULL);
}

static void test_container(gconstpointer data) {
  static const int orders[] = {SF_ENDIAN_FILE, SF_ENDIAN_LITTLE, SF_ENDIAN_BIG};
  SF_FORMAT_INFO container = listed_format(SFC_GET_FORMAT_MAJOR, GPOINTER_TO_INT(data));
  g_autofree char *path = fixture_path("sound");
  int tried = 0;
  for (int channels = 1; channels <= 2; channels++) {
    g_autofree float *samples = make_samples(FRAMES, channels);
    for (int i = 0, encoding; (encoding = listed_format(SFC_GET_FORMAT_SUBTYPE, i).format); i++)
      for (size_t order = 0; order < G_N_ELEMENTS(orders); order++) {
        SF_INFO info = {0, RATE, channels, container.format | encoding | orders[order], 0, 0};
        /* libsndfile's own 12-bit DWVW and 32-bit ALAC do not survive a round trip. */
        if (encoding == SF_FORMAT_DWVW_12 || encoding == SF_FORMAT_ALAC_32 ||
            !sf_format_check(&info) || !write_samples(path, info, samples, FRAMES))
          continue;
        g_test_message("format %#x, %d channels", info.format, channels);
        assert_matches_libsndfile(path, FRAMES, 4);
        tried++;
      }
  }
  g_assert_cmpint(tried, >, 0);
  g_assert_true(g_strv_contains(tw_audio_extensions, container.extension));
}

static void test_seeking(void) {
  static const SF_INFO kinds[] = {{0, 16000, 2, VORBIS, 0, 0}, {0, 48000, 2, OPUS, 0, 0},
                                  {0, 8000, 1, OPUS, 0, 0},    {0, 12000, 1, OPUS, 0, 0},
                                  {0, 44100, 2, MP3, 0, 0},    {0, 8000, 1, MP3, 0, 0},
                                  {0, 96000, 2, FLAC16, 0, 0}};
  enum {
    LONG = 200000
  };
  g_autofree char *path = fixture_path("long");
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_test_message("format %#x at %d Hz", kinds[i].format, kinds[i].samplerate);
    g_autofree float *samples = make_samples(LONG, kinds[i].channels);
    g_assert_true(write_samples(path, kinds[i], samples, LONG));
    assert_matches_libsndfile(path, LONG, 25);
  }
}

static void test_shapes(void) {
  static const SF_INFO shapes[] = {
      {1, RATE, 1, WAV16, 0, 0},         {1, RATE, 2, FLAC16, 0, 0},
      {500, 220, 3, WAV16, 0, 0},        {500, 384000, 64, WAV16, 0, 0},
      {70, RATE, 1024, FLOAT_WAV, 0, 0}, {48, RATE, 9, VORBIS, 0, 0},
      {48, RATE, 1, MP3, 0, 0}};
  g_autofree char *path = fixture_path("shape");
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autofree float *samples = make_samples(shapes[i].frames, shapes[i].channels);
    g_assert_true(write_samples(path, shapes[i], samples, shapes[i].frames));
    assert_matches_libsndfile(path, shapes[i].frames, 2);
  }
}

static void test_names(void) {
  static const char *const names[] = {"ZOOM0001.WAV", "wrong.mp3", "no extension", "é ü.flac",
                                      "latin-\xe9.wav"};
  g_autoptr(GString) sound = encode(WAV16, FRAMES);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = save(names[i], sound);
    g_autoptr(TwSource) source = open_path(path);
    const TwSourceInfo *info = tw_source_get_info(source);
    g_assert_true(g_utf8_validate(info->name, -1, NULL));
    g_assert_cmpstr(info->path, ==, path);
    g_assert_cmpstr(info->format, ==, "WAV (Microsoft), Signed 16 bit PCM");
    assert_audio(source, 0, FRAMES, sound);
  }
}

static void test_description(void) {
  static const struct {
    int format, bits;
    gboolean is_float;
  } kinds[] = {{WAV16, 16, FALSE},
               {FLOAT_WAV, 32, TRUE},
               {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 24, FALSE},
               {VORBIS, 0, FALSE},
               {MP3, 0, FALSE}};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autoptr(GString) sound = encode(kinds[i].format, FRAMES);
    g_autoptr(TwSource) source = open_bytes(sound);
    const TwSourceInfo *info = tw_source_get_info(source);
    g_assert_cmpint(info->bits, ==, kinds[i].bits);
    g_assert_cmpint(info->is_float, ==, kinds[i].is_float);
    g_assert_cmpint(info->speakers[0], ==, TW_SPEAKER_FRONT_LEFT);
    g_assert_cmpint(info->speakers[1], ==, TW_SPEAKER_FRONT_RIGHT);
  }

  g_autoptr(GString) mapped = encode(SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, FRAMES);
  put_number(mapped, find_text(mapped, "fmt ") + 28, 4, FALSE,
             1 << TW_SPEAKER_LFE | 1 << TW_SPEAKER_SIDE_LEFT);
  g_autoptr(TwSource) source = open_bytes(mapped);
  g_assert_cmpint(tw_source_get_info(source)->speakers[0], ==, TW_SPEAKER_LFE);
  g_assert_cmpint(tw_source_get_info(source)->speakers[1], ==, TW_SPEAKER_SIDE_LEFT);
}

static void test_headerless(void) {
  g_autofree char *path = fixture_path("call.vox");
  g_autofree float *samples = make_samples(8000, 1);
  SF_INFO info = {0, 8000, 1, SF_FORMAT_RAW | SF_FORMAT_VOX_ADPCM, 0, 0};
  g_assert_true(write_samples(path, info, samples, 8000));
  g_autofree float *expected = decode_path(path, &info);
  g_autoptr(TwSource) source = open_path(path);
  g_autofree float *actual = read_source(source, 0, 8000);
  assert_close(actual, expected, 8000, 0);
  assert_warning(source, "no header");
}

static void test_damaged_sds(void) {
  enum {
    HEADER = 21,
    PACKET = 127,
    PACKET_FRAMES = 40,
    SOUND_PACKETS = 100
  };
  static const int places[] = {0, 1, 60, PACKET - 2};
  g_autofree char *path = fixture_path("sample.sds");
  g_autofree float *samples = make_samples(FRAMES, 1);
  SF_INFO info = {.samplerate = RATE, .channels = 1, .format = SF_FORMAT_SDS | SF_FORMAT_PCM_16};
  g_assert_true(write_samples(path, info, samples, FRAMES));
  g_autoptr(GString) sound = load(path);
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autoptr(GString) damaged = load(path);
    damaged->str[HEADER + SOUND_PACKETS * PACKET + places[i]] ^= 0x10;
    g_autoptr(TwSource) source = open_bytes(damaged);
    gint64 frames = tw_source_get_info(source)->frames;
    g_assert_cmpint(frames, ==, (gint64)SOUND_PACKETS * PACKET_FRAMES);
    assert_audio(source, 0, frames, sound);
    assert_warning(source, "nothing after the damage");
  }
}

static void test_playlists(void) {
  static const char *const lists[] = {"ffconcat version 1.0\nfile listed.wav\n",
                                      "#EXTM3U\nlisted.wav\n", "[playlist]\nFile1=listed.wav\n"};
  g_autoptr(GString) sound = encode(WAV16, FRAMES);
  g_free(save("listed.wav", sound));
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
    g_autoptr(GString) list = g_string_new(lists[i]);
    assert_refused(list, "is text, not audio");
  }
}

static TwSource *open_floats(const float *samples, gint64 frames) {
  g_autofree char *path = fixture_path("floats");
  g_assert_true(write_samples(path, (SF_INFO){0, RATE, 2, FLOAT_WAV, 0, 0}, samples, frames));
  return open_path(path);
}

static void test_non_finite(void) {
  enum {
    COUNT = 50000
  };
  g_autofree float *samples = make_samples(COUNT, 2);
  static const int bad[] = {0, 24001, 24002, 2 * COUNT - 1};
  static const float values[] = {NAN, INFINITY, -INFINITY, NAN};
  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
    samples[bad[i]] = values[i];
  samples[5] = 4;
  g_autoptr(TwSource) source = open_floats(samples, COUNT);
  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
    samples[bad[i]] = 0;

  assert_any_position_agrees(source, samples, COUNT, 300);
  g_autofree float *actual = read_source(source, 0, COUNT);
  assert_close(actual, samples, 2 * COUNT, 0);
  assert_warning(source, "4 samples are NaN or infinite");
}

static void test_outside_is_silent(void) {
  static const float samples[] = {1, 2, 3, 4}, expected[] = {0, 0, 1, 2, 3, 4, 0, 0}, zeros[8];
  g_autoptr(TwSource) source = open_floats(samples, 2);
  g_autofree float *around = read_source(source, -1, 4);
  g_autofree float *before = read_source(source, -9, 4);
  g_autofree float *after = read_source(source, 9, 4);
  assert_close(around, expected, 8, 0);
  assert_close(before, zeros, 8, 0);
  assert_close(after, zeros, 8, 0);

  float right[2];
  g_autoptr(TwReader) reader = tw_reader_new(source, NULL);
  g_assert_true(tw_reader_read(reader, 0, 2, (float *[]){NULL, right}, NULL, NULL));
  assert_close(right, (float[]){2, 4}, 2, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  SF_FORMAT_INFO container;
  for (int i = 0; (container = listed_format(SFC_GET_FORMAT_MAJOR, i)).format; i++) {
    g_autofree char *name = g_strdup_printf("/formats/container/%d-%s", i, container.extension);
    if (container.format != SF_FORMAT_RAW)
      g_test_add_data_func(name, GINT_TO_POINTER(i), test_container);
  }
  g_test_add_func("/formats/seeking", test_seeking);
  g_test_add_func("/formats/shapes", test_shapes);
  g_test_add_func("/formats/names", test_names);
  g_test_add_func("/formats/description", test_description);
  g_test_add_func("/formats/headerless", test_headerless);
  g_test_add_func("/formats/damaged-sds", test_damaged_sds);
  g_test_add_func("/formats/playlists", test_playlists);
  g_test_add_func("/formats/non-finite", test_non_finite);
  g_test_add_func("/formats/outside-is-silent", test_outside_is_silent);
  return fixture_run();
}
