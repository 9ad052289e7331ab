#include "audio/files/decoders/tw-sndfile.h"

#include "audio/files/decoders/tw-sndfile-formats.h"
#include "base/tw-error.h"

#include <dlfcn.h>
#include <glib/gi18n.h>

/* So many samples stay in the processor's cache between decoding and deinterleaving. */
#define BUFFER_SAMPLES 32768
/* Near damage, frames are decoded so many at a time, so that few good ones are lost with it. */
#define DAMAGE_STEP 256
/* More frames than an MP3's delay, by which a count of its frames overstates its length. */
#define NEAR_END 8192
/* A longer length means "unknown". */
#define MAX_FRAMES ((gint64)1 << 40)
#define ID3V1_SIZE 128
#define LOG_SIZE 4096

/* A part's `decoder_data` is an SF_INFO if the part is bare samples, and else NULL. */
typedef struct {
  TwInput *input;
  const TwPart *part;
  SNDFILE *handle;
  SF_INFO info;
  gint64 byte;                       /* where libsndfile is in the part */
  gint64 frame;                      /* what it decodes next */
  gboolean damaged;                  /* it reported a fault in the last read */
  gint64 suspect_start, suspect_end; /* the frames round the last damage */
  float samples[BUFFER_SAMPLES];
} Decoder;

/* libsndfile keeps the error of an open in a global. */
static GMutex open_lock;

/* Without this, mpg123 prints notes and errors of its own on our stderr whenever libsndfile seeks
 * in an MP3 or opens a cut one, and libsndfile has no setting to stop it. The dynamic linker gives
 * libsndfile this function in place of mpg123's; it calls the real one and sets the quiet flag. */
void *mpg123_new(const char *name, int *code);
void *mpg123_new(const char *name, int *code) {
  enum {
    ADD_FLAGS = 2,
    QUIET = 0x20
  };
  void *(*create)(const char *, int *) = dlsym(RTLD_NEXT, "mpg123_new");
  int (*set)(void *, int, long, double) = dlsym(RTLD_NEXT, "mpg123_param");
  void *handle = create(name, code);
  if (handle)
    set(handle, ADD_FLAGS, QUIET, 0);
  return handle;
}

static sf_count_t stream_length(void *data) {
  return tw_part_get_size(((Decoder *)data)->part);
}

static sf_count_t stream_tell(void *data) {
  return ((Decoder *)data)->byte;
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *data) {
  Decoder *decoder = data;
  gint64 origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->byte : stream_length(data);
  if (offset < -origin || offset > G_MAXINT64 - origin)
    return -1;
  return decoder->byte = origin + offset;
}

static sf_count_t stream_read(void *destination, sf_count_t wanted, void *data) {
  Decoder *decoder = data;
  /* Padding only adds to the length, but mpg123 must be able to look for a tag at its end. */
  gint64 left = stream_length(data) - decoder->byte;
  gint64 readable = left == ID3V1_SIZE ? left : left - decoder->part->padding;
  gint64 count = tw_part_read(decoder->part, decoder->input, decoder->byte, MIN(readable, wanted),
                              destination);
  decoder->byte += count;
  return count;
}

static gpointer open_decoder(TwInput *input, const TwPart *part) {
  Decoder *decoder = g_new0(Decoder, 1);
  decoder->input = input;
  decoder->part = part;
  return decoder;
}

static void close_decoder(gpointer data) {
  Decoder *decoder = data;
  g_clear_pointer(&decoder->handle, sf_close);
  g_free(decoder);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, close_decoder)

static gboolean restart(Decoder *decoder, GError **error) {
  static SF_VIRTUAL_IO stream = {
      .get_filelen = stream_length, .seek = stream_seek, .read = stream_read, .tell = stream_tell};
  const SF_INFO *raw = decoder->part->decoder_data;
  g_clear_pointer(&decoder->handle, sf_close);
  decoder->byte = decoder->frame = 0;
  decoder->info = raw ? *raw : (SF_INFO){0};

  g_mutex_lock(&open_lock);
  decoder->handle = sf_open_virtual(&stream, SFM_READ, &decoder->info, decoder);
  if (!decoder->handle)
    /* Translators: a file's name, and a reason in English from the library that decodes audio. */
    g_set_error(error, TW_ERROR, TW_ERROR_AUDIO,
                _("“%s” is damaged, or in an encoding that libsndfile lacks (%s) "
                  "Try converting it: ffmpeg -i INPUT output.wav"),
                decoder->input->file->name, sf_strerror(NULL));
  g_mutex_unlock(&open_lock);
  return decoder->handle != NULL;
}

static TwSampleType quickest_type(const SF_INFO *info) {
  switch (tw_sndfile_encoding(info)) {
  case SF_FORMAT_PCM_S8:
  case SF_FORMAT_PCM_U8:
  case SF_FORMAT_PCM_16:
  case SF_FORMAT_ULAW:
  case SF_FORMAT_ALAW: /* SDS keeps more bits than its format code says. */
    return tw_sndfile_container(info) == SF_FORMAT_SDS ? TW_SAMPLE_FLOAT : TW_SAMPLE_SHORT;
  case SF_FORMAT_PCM_24:
  case SF_FORMAT_PCM_32:
    return TW_SAMPLE_INT;
  default:
    return TW_SAMPLE_FLOAT;
  }
}

static TwSamples decode(Decoder *decoder, gint64 count) {
  TwSamples samples = {.data = decoder->samples, .type = quickest_type(&decoder->info)};
  count = MIN(count, BUFFER_SAMPLES / decoder->info.channels);
  if (samples.type == TW_SAMPLE_SHORT)
    count = sf_readf_short(decoder->handle, samples.data, count);
  else if (samples.type == TW_SAMPLE_INT)
    count = sf_readf_int(decoder->handle, samples.data, count);
  else
    count = sf_readf_float(decoder->handle, samples.data, count);
  samples.frames = MAX(count, 0);
  decoder->damaged = sf_error(decoder->handle) != SF_ERR_NO_ERROR;
  decoder->frame += (gint64)samples.frames;
  return samples;
}

/* libsndfile 1.2.0 lands in the wrong place when it seeks less than 2 s ahead in Vorbis. */
static gint64 shortest_seek(const SF_INFO *info) {
  return tw_sndfile_encoding(info) == SF_FORMAT_VORBIS ? 2 * (gint64)info->samplerate : 0;
}

/* Puts the decoder at or before `frame`, at a place from which it gives true samples. */
static void seek_before(Decoder *decoder, gint64 frame) {
  const TwPart *part = decoder->part;
  if (!decoder->handle && !restart(decoder, NULL))
    return;
  gint64 latest = part->tail ? MIN(frame, decoder->info.frames - part->tail) : frame;
  gint64 target = part->sequential || latest <= part->preroll ? 0 : latest - part->preroll;
  gint64 shortest = shortest_seek(&decoder->info);
  if (decoder->frame > frame && target <= shortest && !restart(decoder, NULL))
    return;
  if (decoder->frame <= frame && target - decoder->frame <= shortest)
    return;
  if (sf_seek(decoder->handle, target, SEEK_SET) == target)
    decoder->frame = target;
  else /* A failed seek leaves the handle unusable. */
    g_clear_pointer(&decoder->handle, sf_close);
}

/* No frames means that nothing decodes at `frame`. */
static TwSamples decode_at(Decoder *decoder, gint64 frame, gint64 count) {
  seek_before(decoder, frame);
  while (decoder->handle && decoder->frame < frame &&
         decode(decoder, frame - decoder->frame).frames)
    continue;
  decoder->damaged = FALSE;
  TwSamples samples =
      decoder->handle && decoder->frame == frame ? decode(decoder, count) : (TwSamples){0};
  if (decoder->input->error || (decoder->damaged && !decoder->part->sequential))
    g_clear_pointer(&decoder->handle, sf_close); /* it may have lost its place */
  return samples;
}

static TwSamples read_samples(gpointer data, gint64 frame, gint64 count) {
  Decoder *decoder = data;
  if (decoder->part->sequential) {
    TwSamples samples = decode_at(decoder, frame, count);
    return samples.frames > 0 ? samples : (TwSamples){.frames = count};
  }
  if (frame < decoder->suspect_start || frame >= decoder->suspect_end) {
    TwSamples samples = decode_at(decoder, frame, count);
    if (samples.frames > 0 && !decoder->damaged)
      return samples;
    decoder->suspect_start = frame;
    decoder->suspect_end = frame + (gint64)samples.frames + DAMAGE_STEP;
  }
  count = MIN(count, DAMAGE_STEP - frame % DAMAGE_STEP);
  TwSamples samples = decode_at(decoder, frame, count);
  return samples.frames > 0 && !decoder->damaged ? samples : (TwSamples){.frames = count};
}

/* How many frames decode from `frame` on, up to `limit` of them. */
static gint64 count_frames(TwInput *input, const TwPart *part, gint64 frame, gint64 limit) {
  g_autoptr(Decoder) decoder = open_decoder(input, part);
  gint64 count = 0;
  for (size_t frames = 1; frames > 0 && count < limit && !input->error; count += (gint64)frames)
    frames = decode_at(decoder, frame + count, limit - count).frames;
  return count;
}

static gboolean decodes_at(TwInput *input, const TwPart *part, gint64 frame) {
  return frame >= 0 && count_frames(input, part, frame, 1) == 1;
}

/* A length is believed once its last frame decodes. Failing that, the frames are counted: from near
 * the end if that can be reached, and else from the start. */
static void measure(TwInput *input, TwPart *part, gint64 stated) {
  gint64 bound = part->frames ? MIN(part->frames, stated) : stated;
  part->uncertain |= bound > MAX_FRAMES;
  part->frames = bound = MIN(bound, MAX_FRAMES);
  if (part->sequential ? !part->uncertain : decodes_at(input, part, bound - 1))
    return;
  gint64 near_end = bound - NEAR_END;
  gint64 start = !part->sequential && decodes_at(input, part, near_end) ? near_end : 0;
  part->frames = start + count_frames(input, part, start, bound - start);
  part->sequential = part->sequential || !decodes_at(input, part, part->frames - 1);
}

static gboolean probe(TwInput *input, TwPart *part, GError **error) {
  g_autoptr(Decoder) decoder = open_decoder(input, part);
  if (!restart(decoder, error))
    return FALSE;
  tw_sndfile_describe(decoder->handle, &decoder->info, part);
  measure(input, part, decoder->info.frames);
  return TRUE;
}

const TwDecoderKind tw_sndfile_decoder = {
    .probe = probe,
    .open = open_decoder,
    .close = close_decoder,
    .read = read_samples,
};

gboolean tw_sndfile_read_header(TwInput *input, const TwPart *part, SF_INFO *info, char **log) {
  g_autoptr(Decoder) decoder = open_decoder(input, part);
  if (!restart(decoder, NULL))
    return FALSE;
  *info = decoder->info;
  if (log) {
    *log = g_malloc0(LOG_SIZE);
    sf_command(decoder->handle, SFC_GET_LOG_INFO, *log, LOG_SIZE);
  }
  return TRUE;
}

gboolean tw_sndfile_read_header_at(const char *path, SF_INFO *info) {
  *info = (SF_INFO){0};
  g_mutex_lock(&open_lock);
  SNDFILE *handle = sf_open(path, SFM_READ, info);
  g_mutex_unlock(&open_lock);
  return handle && sf_close(handle) == 0;
}

void tw_sndfile_set_raw(TwPart *part, SF_INFO info) {
  if (!part->container)
    part->container = tw_sndfile_name(tw_sndfile_container(&info));
  info.format = SF_FORMAT_RAW | (info.format & ~SF_FORMAT_TYPEMASK);
  part->decoder = &tw_sndfile_decoder;
  part->decoder_data = g_memdup2(&info, sizeof info);
  part->free_decoder_data = g_free;
}

gboolean tw_sndfile_drop_header(TwInput *input, TwPart *part) {
  g_autoptr(Decoder) decoder = open_decoder(input, part);
  if (!restart(decoder, NULL) || !tw_sndfile_is_plain(&decoder->info))
    return FALSE;
  gboolean swapped = sf_command(decoder->handle, SFC_RAW_DATA_NEEDS_ENDSWAP, NULL, 0) != 0;
  int order = swapped == (G_BYTE_ORDER == G_LITTLE_ENDIAN) ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE;
  SF_INFO info = decoder->info;
  info.format = (info.format & ~SF_FORMAT_ENDMASK) | order;
  tw_sndfile_describe(decoder->handle, &info, part); /* only the header names the speakers */
  tw_sndfile_set_raw(part, info);
  g_clear_pointer(&part->header, g_byte_array_unref);
  return TRUE;
}
