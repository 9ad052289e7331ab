/* Files whose headers state a length in bytes, and state it wrongly or among odd chunks. */
#include "audio-fixture.h"

#include <fcntl.h>
#include <math.h>

#define FRAMES 12000
#define FRAME_BYTES 4
#define AUDIO_BYTES (FRAMES * FRAME_BYTES)

typedef struct {
  const char *name;
  int format;
  const char *anchor; /* the length lies `offset` bytes after this text */
  int offset, size;
  gboolean big_endian;
  int overhead; /* what the length counts besides samples */
} Kind;

static const Kind kinds[] = {
    {"wav", SF_FORMAT_WAV, "data", 4, 4, FALSE, 0},
    {"wavex", SF_FORMAT_WAVEX, "data", 4, 4, FALSE, 0},
    {"rifx", SF_FORMAT_WAV | SF_ENDIAN_BIG, "data", 4, 4, TRUE, 0},
    {"rf64", SF_FORMAT_RF64, "ds64", 16, 8, FALSE, 0},
    {"w64", SF_FORMAT_W64, "data", 16, 8, FALSE, 24},
    {"aiff", SF_FORMAT_AIFF, "SSND", 4, 4, TRUE, 8},
    {"aifc", SF_FORMAT_AIFF | SF_ENDIAN_LITTLE, "SSND", 4, 4, TRUE, 8},
    {"caf", SF_FORMAT_CAF, "data", 4, 8, TRUE, 4},
    {"au", SF_FORMAT_AU, ".snd", 8, 4, TRUE, 0},
    {"au-little", SF_FORMAT_AU | SF_ENDIAN_LITTLE, "dns.", 8, 4, FALSE, 0},
};

static GString *encode_kind(const Kind *kind) {
  return encode(kind->format | SF_FORMAT_PCM_16, FRAMES);
}

static GString *with_length(const Kind *kind, const GString *sound, guint64 length) {
  GString *bytes = g_string_new_len(sound->str, sound->len);
  put_number(bytes, find_text(bytes, kind->anchor) + kind->offset, kind->size, kind->big_endian,
             length);
  return bytes;
}

static void test_understated(gconstpointer data) {
  const Kind *kind = data;
  g_autoptr(GString) sound = encode_kind(kind);
  g_autoptr(GString) tag = make_id3v2(4000);
  const guint64 lengths[] = {0, kind->overhead, kind->overhead + AUDIO_BYTES / 4};
  for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
    g_autoptr(GString) bytes = with_length(kind, sound, lengths[i]);
    assert_reads_as(bytes, sound, "understates");
    append(bytes, tag);
    assert_reads_as(bytes, sound, "understates");
  }
}

static void test_unknown_length(gconstpointer data) {
  const Kind *kind = data;
  g_autoptr(GString) sound = encode_kind(kind);
  static const guint64 lengths[] = {G_MAXUINT64, 0x80000000, 0x7ffff000};
  for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
    g_autoptr(GString) bytes = with_length(kind, sound, lengths[i]);
    assert_reads_as(bytes, sound, NULL);
  }
}

static void assert_cut(GString *sound, gint64 least_frames, gint64 most_frames) {
  g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len - AUDIO_BYTES / 8 + 1);
  g_autoptr(TwSource) source = open_bytes(bytes);
  gint64 frames = tw_source_get_info(source)->frames;
  g_assert_cmpint(frames, >=, least_frames);
  g_assert_cmpint(frames, <=, most_frames);
  assert_audio(source, 0, frames, sound);
  assert_warning(source, "cut short");
}

static void test_cut(gconstpointer kind) {
  g_autoptr(GString) sound = encode_kind(kind);
  assert_cut(sound, FRAMES * 7 / 8, FRAMES * 7 / 8);
}

static void test_other_cuts(void) {
  static const int formats[] = {
      SF_FORMAT_NIST | SF_FORMAT_PCM_16,    SF_FORMAT_VOC | SF_FORMAT_PCM_16,
      SF_FORMAT_MAT4 | SF_FORMAT_PCM_16,    SF_FORMAT_MAT5 | SF_FORMAT_PCM_16,
      SF_FORMAT_AVR | SF_FORMAT_PCM_16,     SF_FORMAT_MPC2K | SF_FORMAT_PCM_16,
      SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,  SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
      SF_FORMAT_AIFF | SF_FORMAT_IMA_ADPCM, SF_FORMAT_CAF | SF_FORMAT_ALAC_16};
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_test_message("format %#x", formats[i]);
    g_autoptr(GString) sound = encode(formats[i], FRAMES);
    assert_cut(sound, FRAMES / 3, FRAMES - 1);
  }
}

static void test_joined(gconstpointer kind) {
  g_autoptr(GString) sound = encode_kind(kind);
  g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len);
  append(bytes, sound);
  g_autoptr(TwSource) source = open_bytes(bytes);
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, 2 * FRAMES);
  assert_audio(source, FRAMES, FRAMES, sound);
  assert_warning(source, "joined");
}

/* The file is sparse: the sound, 4 GiB less its length of silence, then the sound again. */
static void test_past_4_gib(gconstpointer kind) {
  g_autoptr(GString) sound = encode_kind(kind);
  g_autofree char *path = save("big", sound);
  gsize header = sound->len - AUDIO_BYTES;
  int fd = open(path, O_WRONLY);
  g_assert_cmpint(pwrite(fd, sound->str + header, AUDIO_BYTES, header + ((gint64)1 << 32)), ==,
                  AUDIO_BYTES);
  close(fd);
  g_autoptr(TwSource) source = open_path(path);
  gint64 second_start = ((gint64)1 << 32) / FRAME_BYTES;
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, second_start + FRAMES);
  g_assert_null(strstr(tw_source_get_info(source)->format, "RAW"));
  assert_audio(source, 0, FRAMES, sound);
  assert_audio(source, second_start, FRAMES, sound);
  assert_warning(source, "understates");
}

static void test_understated_adpcm(void) {
  g_autoptr(GString) sound = encode(SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, FRAMES);
  g_autoptr(GString) bytes = with_length(&kinds[0], sound, 0);
  assert_reads_as(bytes, sound, "understates");
}

static void insert_chunk(GString *bytes, gsize offset, const char *id, gsize size, gsize stored) {
  g_autoptr(GString) chunk = g_string_new(id);
  put_number(chunk, 4, 4, FALSE, size);
  for (gsize i = 0; i < stored; i++)
    g_string_append_c(chunk, i < size ? 'x' : 0);
  g_string_insert_len(bytes, offset, chunk->str, chunk->len);
}

static void test_chunks_before_audio(void) {
  static const struct {
    gsize size, stored;
    const char *warning;
  } chunks[] = {{5, 6, NULL},
                {5, 5, NULL},
                {400000, 400000, NULL},
                {900, 10, "broken"},
                {G_MAXINT32, 10, "broken"}};
  g_autoptr(GString) sound = encode(WAV16, FRAMES);
  for (size_t i = 0; i < G_N_ELEMENTS(chunks); i++) {
    g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len);
    insert_chunk(bytes, find_text(bytes, "data"), "LIST", chunks[i].size, chunks[i].stored);
    assert_reads_as(bytes, sound, chunks[i].warning);
  }
}

static void test_chunks_after_audio(void) {
  g_autoptr(GString) sound = encode(WAV16, FRAMES);
  g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len);
  insert_chunk(bytes, bytes->len, "LIST", 301, 302);
  insert_chunk(bytes, bytes->len, "Ours", 40, 40);
  assert_reads_as(bytes, sound, NULL);
  g_autoptr(GString) stale = with_length(&kinds[0], bytes, 400);
  assert_reads_as(stale, sound, "understates");
  assert_reads_as(g_string_truncate(bytes, sound->len + 100), sound, NULL);

  g_string_truncate(bytes, sound->len);
  insert_chunk(bytes, bytes->len, "Ours", 40, 500); /* and zeros to fill a disk block */
  assert_reads_as(bytes, sound, NULL);

  g_autoptr(GString) empty = encode(WAV16, 0);
  assert_refused(empty, "no samples");
  insert_chunk(empty, empty->len, "id3 ", 4000, 4000);
  assert_refused(empty, "no samples");
}

static void test_bw64(void) {
  g_autoptr(GString) sound = encode(SF_FORMAT_RF64 | SF_FORMAT_PCM_24, FRAMES);
  g_autoptr(GString) bytes = g_string_new_len(sound->str, sound->len);
  assert_reads_as(g_string_overwrite(bytes, 0, "BW64"), sound, NULL);
}

/* 24-bit samples in 32-bit words, moved down by `shift` bits, under a header that says `bits`. */
static GString *make_32_bit_words(int bits, int shift, gboolean keep_sign) {
  GString *bytes = encode(SF_FORMAT_WAV | SF_FORMAT_PCM_32, FRAMES);
  put_number(bytes, find_text(bytes, "fmt ") + 22, 2, FALSE, bits);
  gsize audio = find_text(bytes, "data") + 8;
  g_autofree float *samples = make_samples(FRAMES, 2);
  for (int i = 0; i < 2 * FRAMES; i++) {
    gint32 top = (gint32)lrintf(samples[i] * 0x1p23f) * 256;
    put_number(bytes, audio + 4 * i, 4, FALSE,
               keep_sign ? (guint32)(top >> shift) : (guint32)top >> shift);
  }
  return bytes;
}

static void test_24_bits_in_32(void) {
  g_autoptr(GString) sound = make_32_bit_words(32, 0, TRUE);
  g_autoptr(GString) high = make_32_bit_words(24, 0, TRUE);
  g_autoptr(GString) low = make_32_bit_words(24, 8, TRUE);
  g_autoptr(GString) low_unsigned = make_32_bit_words(24, 8, FALSE);
  g_autoptr(GString) ambiguous = make_32_bit_words(32, 8, TRUE);
  assert_reads_as(high, sound, NULL);
  assert_reads_as(low, sound, "S24_LE");
  assert_reads_as(low_unsigned, sound, "S24_LE");
  assert_reads_as(ambiguous, ambiguous, "48.16 dB");

  g_autoptr(GString) contradictory = encode(WAV16, FRAMES);
  put_number(contradictory, find_text(contradictory, "fmt ") + 20, 2, FALSE, 6);
  assert_reads_as(contradictory, contradictory, "contradict");
}

static void add_for_each_kind(const char *name, GTestDataFunc test) {
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *path = g_strdup_printf("/headers/%s/%s", name, kinds[i].name);
    g_test_add_data_func(path, &kinds[i], test);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_for_each_kind("understated", test_understated);
  add_for_each_kind("unknown-length", test_unknown_length);
  add_for_each_kind("cut", test_cut);
  add_for_each_kind("joined", test_joined);
  add_for_each_kind("past-4-gib", test_past_4_gib);
  g_test_add_func("/headers/other-cuts", test_other_cuts);
  g_test_add_func("/headers/understated-adpcm", test_understated_adpcm);
  g_test_add_func("/headers/chunks-before-audio", test_chunks_before_audio);
  g_test_add_func("/headers/chunks-after-audio", test_chunks_after_audio);
  g_test_add_func("/headers/bw64", test_bw64);
  g_test_add_func("/headers/24-bits-in-32", test_24_bits_in_32);
  return fixture_run();
}
