/* For every format, whole, piped, cut and damaged: any position on any thread gives the samples of
 * a straight read, and those are ffmpeg's or there is a warning that names the cause.
 * The places of the cuts, the damage and the reads come from the seed, which --seed repeats. */
#include "base/tw-parallel.h"
#include "config.h"
#include "ffmpeg-fixture.h"

#include <math.h>

#define FRAMES 120000
#define SETTLING 9600
#define THREADS 3
#define READS 6
#define LONGEST_READ 9000

typedef struct {
  const char *name, *muxer, *options;
  const char *muxing;   /* options that a pipe needs */
  const char *decoding; /* those that keep ffmpeg from clipping what damage makes */
  int rate, channels;   /* 48 kHz stereo unless given */
  gboolean needs_module;
  gboolean cannot_be_piped;
  /* Of a sample against ffmpeg's: 0, unless another library decodes it, or it is read by index. */
  double tolerance;
  /* The codec makes up noise, of which only the level is the same when it is read by index. */
  gboolean has_noise;
} Format;

#define LOSSY .tolerance = 1e-4
#define MODULE .needs_module = TRUE
#define VIDEO "-map 0 "
/* libopus against FFmpeg's own decoder. */
#define OPUS_LOSSY .tolerance = 1e-3
#define AAC "-c:a aac -aac_coder fast -aac_pns 0"

static const Format formats[] = {
    {.name = "wav", .muxer = "wav", .options = "-c:a pcm_s24le", .channels = 6},
    {.name = "rf64", .muxer = "wav", .options = "-rf64 always"},
    {.name = "w64", .muxer = "w64", .options = "-c:a pcm_f32le"},
    {.name = "aiff", .muxer = "aiff", .options = "", .channels = 6},
    {.name = "caf", .muxer = "caf", .options = "-c:a pcm_f32le", .channels = 6},
    {.name = "caf-alac",
     .muxer = "caf",
     .options = "-c:a alac",
     MODULE,
     .channels = 6,
     .cannot_be_piped = TRUE},
    {.name = "au", .muxer = "au", .options = "-c:a pcm_mulaw", .rate = 8000, .channels = 1},
    {.name = "voc", .muxer = "voc", .options = "-c:a pcm_s16le", MODULE},
    {.name = "flac", .muxer = "flac", .options = ""},
    {.name = "flac-24",
     .muxer = "flac",
     .options = "-sample_fmt s32",
     .rate = 11025,
     .channels = 6},
    {.name = "mp3", .muxer = "mp3", .options = "", .rate = 44100, LOSSY},
    {.name = "mp2",
     .muxer = "mp2",
     .options = "-c:a mp2",
     .decoding = "-c:a mp2float",
     .tolerance = 1e-3},
    {.name = "vorbis",
     .muxer = "ogg",
     .options = "-c:a libvorbis -page_duration 100000",
     .channels = 6,
     LOSSY},
    {.name = "vorbis-long",
     .muxer = "ogg",
     .options = "-c:a libvorbis",
     .rate = 8000,
     .channels = 1,
     LOSSY},
    {.name = "opus",
     .muxer = "ogg",
     .options = "-c:a libopus -b:a 128k -page_duration 100000",
     OPUS_LOSSY},
    {.name = "ogg-flac", .muxer = "ogg", .options = "-c:a flac", MODULE},
    {.name = "speex",
     .muxer = "ogg",
     .options = "-c:a libspeex",
     .rate = 16000,
     .channels = 1,
     MODULE},
    {.name = "m4a-aac", .muxer = "ipod", .options = AAC, MODULE, LOSSY, .cannot_be_piped = TRUE},
    {.name = "m4a-aac-noise",
     .muxer = "ipod",
     .options = "-aac_coder fast -b:a 48k",
     MODULE,
     .has_noise = TRUE,
     .cannot_be_piped = TRUE},
    {.name = "m4a-alac",
     .muxer = "ipod",
     .options = "-c:a alac",
     .channels = 6,
     MODULE,
     .cannot_be_piped = TRUE},
    {.name = "mp4-video",
     .muxer = "mp4",
     .options = VIDEO "-c:v mpeg4 -movflags frag_keyframe+empty_moov " AAC,
     .muxing = "-movflags frag_keyframe+empty_moov",
     MODULE,
     LOSSY},
    {.name = "mov-pcm",
     .muxer = "mov",
     .options = VIDEO "-c:v mpeg4 -c:a pcm_s24le -movflags faststart",
     MODULE,
     .cannot_be_piped = TRUE},
    {.name = "adts", .muxer = "adts", .options = AAC, .rate = 44100, MODULE, LOSSY},
    {.name = "ac3", .muxer = "ac3", .options = "", .channels = 6, MODULE, .has_noise = TRUE},
    {.name = "eac3-ts", .muxer = "mpegts", .options = VIDEO "-c:a eac3", MODULE, .has_noise = TRUE},
    {.name = "mp2-ps", .muxer = "vob", .options = VIDEO "-c:a mp2", MODULE, LOSSY},
    {.name = "mp3-avi", .muxer = "avi", .options = VIDEO "-c:a libmp3lame", MODULE, LOSSY},
    {.name = "webm-opus",
     .muxer = "webm",
     .options = "-c:a libopus -b:a 128k -cluster_time_limit 300",
     MODULE,
     OPUS_LOSSY},
    {.name = "webm-vorbis",
     .muxer = "webm",
     .options = "-c:a libvorbis -cluster_time_limit 300",
     .rate = 44100,
     MODULE,
     LOSSY},
    {.name = "mkv-flac", .muxer = "matroska", .options = "-c:a flac", MODULE},
    {.name = "wma", .muxer = "asf", .options = "-c:a wmav2", .rate = 44100, MODULE},
    {.name = "wavpack", .muxer = "wv", .options = "", MODULE},
    {.name = "tta", .muxer = "tta", .options = "", MODULE},
};

static int rate_of(const Format *format) {
  return format->rate ? format->rate : RATE;
}

static int channels_of(const Format *format) {
  return format->channels ? format->channels : 2;
}

typedef struct {
  TwSource *source;
  const float *straight;
  double tolerance;
  gint64 starts[READS][2];
} Reads;

static void read_twice(size_t task, unsigned worker, gpointer data) {
  const Reads *reads = data;
  const TwSourceInfo *info = tw_source_get_info(reads->source);
  g_autoptr(TwReader) reader = tw_reader_new(reads->source, NULL);
  for (int i = 0; i < 2; i++) {
    gint64 start = reads->starts[task][i], count = MIN(LONGEST_READ, info->frames - start);
    g_autofree float *samples = read_frames(reader, info->channels, start, count);
    assert_close(samples, reads->straight + start * info->channels, count * info->channels,
                 reads->tolerance);
  }
}

/* Returns the straight read. */
static float *assert_positions_agree(TwSource *source, const Format *format) {
  gint64 frames = tw_source_get_info(source)->frames;
  float *straight = read_source(source, 0, frames);
  /* mpg123 and libopus round a little differently after a seek. */
  Reads reads = {.source = source,
                 .straight = straight,
                 .tolerance = format->needs_module || format->tolerance == 0 ? 0 : 1e-6};
  for (int i = 0; i < READS; i++)
    for (int k = 0; k < 2; k++)
      reads.starts[i][k] = i == k ? frames - 1 : g_test_rand_int_range(0, (gint32)frames);
  tw_parallel_for(THREADS, READS, read_twice, &reads);
  return straight;
}

static void assert_same_as_ffmpeg(TwSource *source, const float *samples, const char *name,
                                  const Format *format, gboolean by_index) {
  const TwSourceInfo *info = tw_source_get_info(source);
  g_autofree char *reference_name = g_strconcat(name, ".f32", NULL);
  g_autoptr(GString) reference = load_named(reference_name);
  const float *expected = (const float *)reference->str;
  gint64 count = info->frames * info->channels;
  g_assert_cmpfloat(info->sample_rate, ==, rate_of(format));
  g_assert_cmpint(info->channels, ==, channels_of(format));
  g_assert_cmpint(info->frames, ==, reference->len / sizeof(float) / info->channels);
  if (!by_index || !format->has_noise) {
    double tolerance = format->needs_module && !by_index ? 0 : format->tolerance;
    /* Decoders differ in what they make of an excerpt's first frames, which depend on lost ones,
     * and of an MPEG frame with damage inside, which no checksum shows. */
    gint64 from = 0, to = 0;
    if (tolerance > 0 && g_str_has_suffix(name, "excerpt"))
      to = SETTLING * info->channels;
    if (!format->needs_module && g_str_has_prefix(format->muxer, "mp") &&
        g_str_has_suffix(name, "damaged")) {
      while (from < count && fabsf(samples[from] - expected[from]) <= tolerance)
        from++;
      to = MIN(from + SETTLING * info->channels, count);
    }
    assert_close(samples + to, expected + to, count - to, tolerance);
    return;
  }
  double power = 0, expected_power = 0, error_power = 0;
  for (gint64 i = 0; i < count; i++) {
    power += samples[i] * samples[i];
    expected_power += expected[i] * expected[i];
    error_power += (samples[i] - expected[i]) * (samples[i] - expected[i]);
  }
  g_assert_cmpfloat_with_epsilon(10 * log10(power / expected_power), 0, 0.01);
  g_assert_cmpfloat(error_power, <, expected_power / 100);
}

/* `causes` matches each of the warnings that would be true, or is NULL if none would be. */
static void check_file(const Format *format, const char *name, const char *causes) {
  gboolean has_reference = !causes;
  for (int by_index = 0; by_index <= format->needs_module; by_index++) {
    g_test_message("%s%s", name, by_index ? ", by index" : "");
    g_autofree char *path = fixture_path(name);
    g_autoptr(GError) error = NULL;
    g_autoptr(TwSource) source =
        tw_source_open_with(path, &(TwOpenOptions){.prefers_index = by_index}, NULL, &error);
    /* These list their packets at the end, so that nothing can be read after a cut. */
    if (!source && format->cannot_be_piped && g_str_has_suffix(name, "cut") &&
        strstr(error->message, "damaged"))
      continue;
    g_assert_no_error(error);
    g_autofree float *samples = assert_positions_agree(source, format);

    g_auto(GStrv) warnings = tw_source_dup_warnings(source);
    for (char **warning = warnings; *warning; warning++)
      if (!causes || !g_regex_match_simple(causes, *warning, 0, 0))
        g_error("a false warning: %s", *warning);
    if (*warnings)
      continue;
    if (!has_reference)
      run_ffmpeg("%s -i %s -f f32le %s.f32", format->decoding ? format->decoding : "", name, name);
    has_reference = TRUE;
    assert_same_as_ffmpeg(source, samples, name, format, by_index);
  }
}

static gboolean can_read(const Format *format) {
  return TW_HAVE_FFMPEG || !format->needs_module;
}

/* ffmpeg is slow to start, so each of three runs serves all the formats. */
static void make_files(void) {
  g_autoptr(GString) encoding = g_string_new("-f lavfi -i testsrc=s=32x32:r=25:d=2.5");
  g_autoptr(GString) encoded = g_string_new(NULL);
  g_autoptr(GString) copying = g_string_new(NULL);
  g_autoptr(GString) copied = g_string_new(NULL);
  g_autoptr(GString) decoding = g_string_new(NULL);
  g_autoptr(GString) decoded = g_string_new(NULL);
  int count = 0;
  for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
    if (!can_read(format))
      continue;
    const char *name = format->name;
    write_named(name, rate_of(format), channels_of(format), FRAMES);
    g_string_append_printf(encoding, " -i %s", name);
    g_string_append_printf(encoded, " -map %d %s -f %s %s.whole", count + 1, format->options,
                           format->muxer, name);

    double seconds = (double)FRAMES / rate_of(format);
    const char *muxing = format->muxing ? format->muxing : "";
    g_string_append_printf(copying, " -i %s.whole", name);
    g_string_append_printf(copied, " -map %d -c copy %s -seekable %d -f %s %s.piped", count, muxing,
                           format->cannot_be_piped ? -1 : 0, format->muxer, name);
    g_string_append_printf(copied, " -map %d:a -c copy -ss %.3f -t %.3f -f %s %s.excerpt", count,
                           g_test_rand_double_range(0.1, 0.4) * seconds, seconds / 2, format->muxer,
                           name);

    /* ffmpeg cannot read some of what it wrote to a pipe. Where nothing is lost, it need not. */
    gboolean is_lossless = format->tolerance == 0 && !format->needs_module;
    static const char *const states[] = {"whole", "piped", "excerpt"};
    for (int i = 0; i < 3; i++) {
      g_string_append_printf(decoding, " -i %s.%s", name, states[i == 1 && is_lossless ? 0 : i]);
      g_string_append_printf(decoded, " -map %d:a -f f32le %s.%s.f32", 3 * count + i, name,
                             states[i]);
    }
    count++;
  }
  run_ffmpeg("%s %s", encoding->str, encoded->str);
  run_ffmpeg("%s %s", copying->str, copied->str);
  run_ffmpeg("%s %s", decoding->str, decoded->str);
}

static void check_state(const Format *format, const char *state, const GString *bytes,
                        const char *causes) {
  g_autofree char *name = g_strdup_printf("%s.%s", format->name, state);
  if (bytes)
    g_free(save(name, bytes));
  check_file(format, name, causes);
}

static void test_format(gconstpointer data) {
  static gboolean are_made;
  const Format *format = data;
  if (!(format->needs_module ? require_ffmpeg_module() : require_ffmpeg_program()))
    return;
  if (!are_made)
    make_files();
  are_made = TRUE;
  check_state(format, "whole", NULL, NULL);
  check_state(format, "piped", NULL, NULL);
  /* Without the module, libsndfile reads an Opus excerpt a few milliseconds late. */
  if (TW_HAVE_FFMPEG || !g_str_equal(format->name, "opus"))
    check_state(format, "excerpt", NULL, NULL);

  g_autofree char *name = g_strconcat(format->name, ".whole", NULL);
  g_autoptr(GString) bytes = load_named(name);
  gsize place = (gsize)(g_test_rand_double_range(0.4, 0.8) * bytes->len);
  g_autoptr(GString) cut = g_string_new_len(bytes->str, place);
  check_state(format, "cut", cut, "cut short");

  gboolean is_zeroed = g_test_rand_bit();
  for (int count = g_test_rand_int_range(1, bytes->len / 20); count > 0; count--)
    bytes->str[place++] = is_zeroed ? 0 : (char)g_test_rand_int();
  check_state(format, "damaged", bytes, "damaged|NaN");
}

/* At this bit rate a page fills up within a packet now and then. */
static void test_opus_packets_across_pages(void) {
  enum {
    CHANNELS = 4,
    LENGTH = 12 * RATE
  };
  if (!require_ffmpeg_program())
    return;
  write_named("dense.wav", RATE, CHANNELS, LENGTH);
  run_ffmpeg("-i dense.wav -af channelmap=channel_layout=quad -b:a 640k -compression_level 0 "
             "dense.opus");
  g_autoptr(TwSource) source = open_named("dense.opus", (TwOpenOptions){0});
  g_assert_cmpint(tw_source_get_info(source)->frames, ==, LENGTH);
  g_assert_cmpint(tw_source_get_info(source)->seeks_quickly, ==, TW_HAVE_FFMPEG);
  g_autofree float *straight = read_source(source, 0, LENGTH);
  for (gint64 start = 0; start < LENGTH; start += 2 * RATE / 3) {
    g_autofree float *samples = read_source(source, start, LONGEST_READ);
    assert_close(samples, straight + start * CHANNELS, LONGEST_READ * CHANNELS, 1e-6);
  }
  assert_warning(source, NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autofree char *path = g_strconcat("/property/", formats[i].name, NULL);
    g_test_add_data_func(path, &formats[i], test_format);
  }
  g_test_add_func("/property/opus-packets-across-pages", test_opus_packets_across_pages);
  return fixture_run();
}
