/* FLAC, Ogg and MPEG streams that are cut, joined, damaged, tagged or of unknown length. */
#include "audio-fixture.h"

#include <math.h>

#define FRAMES 240000
#define SHORT 20000
#define MP3_FRAME 1152
#define MP3_DELAY (576 + 529)
#define FLAC_LENGTH_OFFSET 22

static const struct {
  const char *name;
  int format;
} kinds[] = {{"flac", FLAC16}, {"vorbis", VORBIS}, {"opus", OPUS}, {"mp3", MP3}};

static void append_closing_tags(GString *bytes) {
  g_autoptr(GString) ape = g_string_new("APETAGEX");
  put_number(ape, 8, 4, FALSE, 2000);
  put_number(ape, 12, 4, FALSE, 32 + 20);
  put_number(ape, 16, 8, FALSE, 0);
  put_number(ape, 24, 8, FALSE, 0);
  g_string_append(bytes, "twenty bytes of item");
  append(bytes, ape);
  g_string_append(bytes, "LYRICSBEGIN000011LYRICS200");
  g_string_append_printf(bytes, "TAG%-125s", "A title");
}

static void test_tags(gconstpointer format) {
  g_autoptr(GString) sound = encode(GPOINTER_TO_INT(format), SHORT);
  g_autoptr(GString) tag = make_id3v2(100000);
  g_autoptr(GString) bytes = make_id3v2(2038);
  append(bytes, tag);
  append(bytes, sound);
  assert_reads_as(bytes, sound, NULL);
  append(bytes, tag);
  assert_reads_as(bytes, sound, NULL);
  append_closing_tags(bytes);
  assert_reads_as(bytes, sound, NULL);
}

static void test_joined(gconstpointer format) {
  g_autoptr(GString) first = encode(GPOINTER_TO_INT(format), SHORT);
  g_autoptr(GString) second = encode(GPOINTER_TO_INT(format), SHORT + 777);
  g_autoptr(GString) tag = make_id3v2(300);
  g_autoptr(GString) bytes = g_string_new_len(first->str, first->len);
  append(bytes, first);
  append(bytes, tag);
  append(bytes, second);
  g_autoptr(TwSource) source = open_bytes(bytes);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, 3 * SHORT + 777);
  assert_audio(source, 0, SHORT, first);
  assert_audio(source, SHORT, SHORT, first);
  assert_audio(source, 2 * SHORT, SHORT + 777, second);
  assert_warning(source, "joined");
}

static GString *encode_as(int format, int rate, int channels) {
  g_autofree char *path = fixture_path("other");
  g_autofree float *samples = make_samples(SHORT, channels);
  SF_INFO info = {.samplerate = rate, .channels = channels, .format = format};
  g_assert_true(write_samples(path, info, samples, SHORT));
  return load(path);
}

static void test_joined_unlike(gconstpointer format) {
  g_autoptr(GString) slow = encode_as(GPOINTER_TO_INT(format), RATE / 2, 2);
  g_autoptr(GString) fast = encode(GPOINTER_TO_INT(format), SHORT);
  g_autoptr(GString) bytes = g_string_new_len(slow->str, slow->len);
  append(bytes, fast);
  assert_reads_as(bytes, slow, "first change");
}

static void test_mono_and_stereo(gconstpointer format) {
  g_autoptr(GString) mono = encode_as(GPOINTER_TO_INT(format), RATE, 1);
  g_autoptr(GString) stereo = encode(GPOINTER_TO_INT(format), SHORT);
  g_autoptr(GString) bytes = g_string_new_len(mono->str, mono->len);
  append(bytes, stereo);
  append(bytes, mono);
  g_autoptr(TwSource) source = open_bytes(bytes);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, 3 * SHORT);
  assert_audio(source, SHORT, SHORT, stereo);
  assert_warning(source, "both channels");

  g_autoptr(TwSource) alone = open_bytes(mono);
  g_autofree float *expected = read_source(alone, 0, SHORT);
  for (gint64 start = 0; start < 3 * SHORT; start += 2 * SHORT) {
    g_autofree float *actual = read_source(source, start, SHORT);
    for (int i = 0; i < 2 * SHORT; i++)
      g_assert_cmpfloat(actual[i], ==, expected[i / 2]);
  }
}

static void test_cut_and_damaged(gconstpointer format) {
  g_autoptr(GString) sound = encode(GPOINTER_TO_INT(format), FRAMES);
  g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len * 3 / 4);
  g_autoptr(TwSource) cut = open_bytes(bytes);
  gint64 frames = tw_source_get_info(cut)->frames;
  g_assert_cmpint(frames, >, FRAMES / 2);
  g_assert_cmpint(frames, <, FRAMES);
  if (GPOINTER_TO_INT(format) == MP3) /* to the last whole frame, less the codec's delay */
    g_assert_cmpint((frames + MP3_DELAY) % MP3_FRAME, ==, 0);
  assert_audio(cut, 0, frames, sound);
  assert_warning(cut, "cut short");

  append(g_string_truncate(bytes, 0), sound);
  memset(bytes->str + bytes->len / 2, 0x55, 1500);
  g_autoptr(TwSource) damaged = open_bytes(bytes);
  frames = tw_source_get_info(damaged)->frames;
  g_assert_cmpint(frames, >, FRAMES / 2);
  assert_audio(damaged, 0, FRAMES / 5, sound);
  assert_warning(damaged, "damaged");
  g_autofree float *all = read_source(damaged, 0, frames);
  g_autofree float *late = read_source(damaged, frames - 9000, 5000);
  assert_close(late, all + 2 * (frames - 9000), 2 * 5000, 1e-6);
  double power = 0;
  for (int i = 0; i < 2 * 5000; i++)
    power += late[i] * late[i] / (2 * 5000);
  g_assert_cmpfloat_with_epsilon(power, 0.125, 0.02);
}

static void test_flac_length(void) {
  g_autoptr(GString) sound = encode(FLAC16, SHORT);
  g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len);
  put_number(bytes, FLAC_LENGTH_OFFSET, 4, TRUE, 4096);
  assert_reads_as(bytes, sound, "understates");
  put_number(bytes, FLAC_LENGTH_OFFSET, 4, TRUE, 0);
  assert_reads_as(bytes, sound, NULL);
  g_autoptr(TwSource) source = open_bytes(bytes);
  g_assert_true(tw_source_get_info(source)->seeks_quickly);
}

/* A loud start makes libsndfile guess too short a length, and a quiet start too long. */
static GString *encode_uneven_mp3(gboolean loud_start) {
  g_autofree char *path = fixture_path("uneven");
  g_autofree float *samples = g_new0(float, FRAMES);
  for (int i = 0; i < FRAMES; i++)
    if ((i < FRAMES / 20) == loud_start)
      samples[i] = g_test_rand_double_range(-0.4, 0.4);
  g_assert_true(write_samples(path, (SF_INFO){0, RATE, 1, MP3, 0, 0}, samples, FRAMES));
  return load(path);
}

static gsize second_frame(const GString *mp3) {
  const char *found = memmem(mp3->str + 4, mp3->len - 4, mp3->str, 2);
  g_assert_nonnull(found);
  return found - mp3->str;
}

/* Without its length frame, an MP3 keeps the encoder's and the decoder's delay and padding. */
static void assert_untrimmed(const GString *bytes, const GString *sound, const char *warning) {
  g_autoptr(TwSource) source = open_bytes(bytes);
  g_assert_cmpint(tw_source_get_info(source)->frames, >=, FRAMES + MP3_DELAY);
  g_assert_cmpint(tw_source_get_info(source)->frames, <=, FRAMES + 2 * MP3_FRAME);
  g_assert_true(tw_source_get_info(source)->seeks_quickly);
  assert_audio(source, MP3_DELAY, FRAMES, sound);
  assert_warning(source, warning);
}

static void test_mp3_length(gconstpointer loud_start) {
  g_autoptr(GString) sound = encode_uneven_mp3(GPOINTER_TO_INT(loud_start));
  g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len);
  put_number(bytes, find_text(bytes, "Xing") + 8, 4, TRUE, 10);
  assert_reads_as(bytes, sound, "understates");

  g_string_erase(bytes, 0, second_frame(bytes));
  assert_untrimmed(bytes, sound, NULL);

  g_autoptr(GString) wav = encode(WAV16, 0);
  put_number(wav, find_text(wav, "fmt ") + 8, 2, FALSE, 0x55);
  put_number(wav, find_text(wav, "data") + 4, 4, FALSE, bytes->len);
  append(wav, bytes);
  assert_untrimmed(wav, sound, NULL);

  assert_untrimmed(g_string_prepend_len(bytes, (char[300]){0}, 300), sound, NULL);
  assert_untrimmed(g_string_prepend(bytes, "\1\2 half a frame"), sound, "damaged");
}

static void test_decoders_are_quiet(void) {
  if (g_test_subprocess()) {
    g_autoptr(GString) bytes = encode(MP3, SHORT);
    g_autoptr(TwSource) source = open_bytes(g_string_truncate(bytes, bytes->len / 2));
    g_free(read_source(source, 5000, 100));
    return;
  }
  g_test_trap_subprocess(NULL, 0, 0);
  g_test_trap_assert_passed();
  g_test_trap_assert_stderr("");
}

static void test_refusals(void) {
  static const struct {
    const char *start;
    gsize length;
    const char *words;
  } files[] = {{"\0\0\0\40ftypM4A ", 12, "M4A"},
               {"\xff\xf1\x50\x80", 4, "AAC"},
               {"wvpk", 4, "ffmpeg -i"},
               {"\x89PNG\r\n\x1a\n", 8, "not audio"},
               {"RIFF\0\0\0\0WAVEfmt ", 16, "broken header"},
               {"\1\2\3\4", 4, "not in any audio format"}};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GString) bytes = g_string_new_len(files[i].start, files[i].length);
    assert_refused(g_string_append_len(bytes, (char[200]){0}, 200), files[i].words);
  }
  g_autoptr(GString) text = g_string_new("These are the notes on a recording.\n");
  assert_refused(text, "is text");
  assert_refused(g_string_truncate(text, 0), "is empty");

  g_autoptr(GString) wav = encode(WAV16, SHORT);
  put_number(wav, find_text(wav, "fmt ") + 8, 2, FALSE, 0x2000);
  assert_refused(wav, "encoding that libsndfile lacks");
  g_autoptr(GString) sound = encode(WAV16, SHORT);
  assert_reads_as(g_string_prepend_len(wav, sound->str, sound->len), sound, "left out");
}

static void add_for_each_kind(const char *name, GTestDataFunc test) {
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *path = g_strdup_printf("/streams/%s/%s", name, kinds[i].name);
    g_test_add_data_func(path, GINT_TO_POINTER(kinds[i].format), test);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_for_each_kind("tags", test_tags);
  add_for_each_kind("joined", test_joined);
  add_for_each_kind("joined-unlike", test_joined_unlike);
  add_for_each_kind("mono-and-stereo", test_mono_and_stereo);
  add_for_each_kind("cut-and-damaged", test_cut_and_damaged);
  g_test_add_data_func("/streams/tags/wav", GINT_TO_POINTER(WAV16), test_tags);
  g_test_add_data_func("/streams/tags/w64", GINT_TO_POINTER(SF_FORMAT_W64 | SF_FORMAT_FLOAT),
                       test_tags);
  g_test_add_func("/streams/flac-length", test_flac_length);
  g_test_add_data_func("/streams/mp3-length/loud-start", GINT_TO_POINTER(TRUE), test_mp3_length);
  g_test_add_data_func("/streams/mp3-length/quiet-start", GINT_TO_POINTER(FALSE), test_mp3_length);
  g_test_add_func("/streams/decoders-are-quiet", test_decoders_are_quiet);
  g_test_add_func("/streams/refusals", test_refusals);
  return fixture_run();
}
