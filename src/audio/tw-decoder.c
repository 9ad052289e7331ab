#include "audio/tw-decoder.h"

#include "base/tw-error.h"

#include <dlfcn.h>

/* A piece stays in the processor's cache between decoding and deinterleaving. */
#define PIECE_SAMPLES 32768
#define SMALL_READ 2048
#define ID3V1_SIZE 128
#define LOG_SIZE 4096

struct TwDecoder {
  const TwPart *part;
  SNDFILE *handle;
  gint64 byte;  /* where libsndfile is in the part */
  gint64 frame; /* what it decodes next */
  float samples[PIECE_SAMPLES];
  TwScan scan;
};

/* libsndfile keeps the error of an open in a global. */
static GMutex open_lock;

/* libsndfile lets mpg123 write to stderr, even on a sound seek, and offers no way to stop it. The
 * dynamic linker finds this function before mpg123's own, so each handle starts out quiet. */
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

static gint64 header_length(const TwPart *part) {
  return part->header ? part->header->len : 0;
}

static sf_count_t stream_length(void *data) {
  const TwPart *part = ((TwDecoder *)data)->part;
  return header_length(part) + part->length + part->padding;
}

static sf_count_t stream_tell(void *data) {
  return ((TwDecoder *)data)->byte;
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *data) {
  TwDecoder *decoder = data;
  gint64 origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->byte : stream_length(data);
  if (offset < -origin || offset > G_MAXINT64 - origin)
    return -1;
  return decoder->byte = origin + offset;
}

static sf_count_t stream_read(void *destination, sf_count_t wanted, void *data) {
  TwDecoder *decoder = data;
  const TwPart *part = decoder->part;
  guint8 *bytes = destination;
  /* Padding only adds to the length, but mpg123 must be able to look for a tag at its end. */
  gint64 unreadable = stream_length(data) - decoder->byte == ID3V1_SIZE ? 0 : part->padding;
  gint64 count = MIN(stream_length(data) - unreadable - decoder->byte, wanted);
  if (count <= 0)
    return 0;

  gint64 from_header = CLAMP(header_length(part) - decoder->byte, 0, count);
  if (from_header > 0)
    memcpy(bytes, part->header->data + decoder->byte, from_header);

  gint64 within = decoder->byte + from_header - header_length(part);
  gint64 from_file = CLAMP(part->length - within, 0, count - from_header);
  if (from_file > SMALL_READ)
    tw_scan_read(&decoder->scan, part->offset + within, from_file, bytes + from_header);
  else if (from_file > 0)
    memcpy(bytes + from_header, tw_scan_peek(&decoder->scan, part->offset + within, from_file),
           from_file);

  memset(bytes + from_header + from_file, 0, count - from_header - from_file);
  decoder->byte += count;
  return decoder->scan.error ? 0 : count;
}

TwDecoder *tw_decoder_new(const TwFile *file, const TwPart *part) {
  TwDecoder *decoder = g_new0(TwDecoder, 1);
  decoder->part = part;
  decoder->scan.file = file;
  return decoder;
}

void tw_decoder_free(TwDecoder *decoder) {
  g_clear_pointer(&decoder->handle, sf_close);
  g_clear_error(&decoder->scan.error);
  g_free(decoder);
}

static gboolean restart(TwDecoder *decoder, SF_INFO *info, GError **error) {
  static SF_VIRTUAL_IO stream = {stream_length, stream_seek, stream_read, NULL, stream_tell};
  g_clear_pointer(&decoder->handle, sf_close);
  decoder->byte = decoder->frame = 0;
  *info = tw_part_container(decoder->part) == SF_FORMAT_RAW ? decoder->part->info : (SF_INFO){0};

  g_mutex_lock(&open_lock);
  decoder->handle = sf_open_virtual(&stream, SFM_READ, info, decoder);
  if (!decoder->handle)
    g_set_error_literal(error, TW_ERROR, TW_ERROR_AUDIO, sf_strerror(NULL));
  g_mutex_unlock(&open_lock);
  return decoder->handle != NULL;
}

gboolean tw_decoder_probe(const TwFile *file, TwPart *part, GError **error) {
  g_autoptr(TwDecoder) decoder = tw_decoder_new(file, part);
  SF_INFO info;
  if (!restart(decoder, &info, error))
    return FALSE;
  part->info = info;
  return TRUE;
}

gboolean tw_decoder_probe_path(const char *path, SF_INFO *info) {
  *info = (SF_INFO){0};
  g_mutex_lock(&open_lock);
  SNDFILE *handle = sf_open(path, SFM_READ, info);
  g_mutex_unlock(&open_lock);
  return handle && sf_close(handle) == 0;
}

gboolean tw_decoder_make_raw(const TwFile *file, TwPart *part) {
  g_autoptr(TwDecoder) decoder = tw_decoder_new(file, part);
  SF_INFO info;
  if (!restart(decoder, &info, NULL) || !tw_decoder_is_plain(info.format))
    return FALSE;
  gboolean swapped = sf_command(decoder->handle, SFC_RAW_DATA_NEEDS_ENDSWAP, NULL, 0) != 0;
  int order = swapped == (G_BYTE_ORDER == G_LITTLE_ENDIAN) ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE;
  part->info = info;
  part->info.format = SF_FORMAT_RAW | tw_part_encoding(part) | order;
  g_clear_pointer(&part->header, g_byte_array_unref);
  return TRUE;
}

char *tw_decoder_dup_log(const TwFile *file, const TwPart *part) {
  g_autoptr(TwDecoder) decoder = tw_decoder_new(file, part);
  char log[LOG_SIZE] = "";
  if (restart(decoder, &(SF_INFO){0}, NULL))
    sf_command(decoder->handle, SFC_GET_LOG_INFO, log, sizeof log);
  return g_strdup(log);
}

static const char *format_name(int format) {
  SF_FORMAT_INFO info = {.format = format};
  return sf_command(NULL, SFC_GET_FORMAT_INFO, &info, sizeof info) == 0 ? info.name : NULL;
}

char *tw_decoder_describe(int format) {
  return g_strjoin(", ", format_name(format & SF_FORMAT_TYPEMASK),
                   format_name(format & SF_FORMAT_SUBMASK), NULL);
}

static gboolean fits_short(int encoding) {
  return encoding == SF_FORMAT_PCM_S8 || encoding == SF_FORMAT_PCM_U8 ||
         encoding == SF_FORMAT_PCM_16 || encoding == SF_FORMAT_ULAW || encoding == SF_FORMAT_ALAW;
}

static gboolean fits_int(int encoding) {
  return encoding == SF_FORMAT_PCM_24 || encoding == SF_FORMAT_PCM_32;
}

gboolean tw_decoder_is_plain(int format) {
  int encoding = format & SF_FORMAT_SUBMASK;
  return (format & SF_FORMAT_TYPEMASK) != SF_FORMAT_FLAC &&
         (fits_short(encoding) || fits_int(encoding) || encoding == SF_FORMAT_FLOAT ||
          encoding == SF_FORMAT_DOUBLE);
}

static TwPiece decode(TwDecoder *decoder, gint64 count) {
  const TwPart *part = decoder->part;
  TwPiece piece = {.samples = decoder->samples};
  count = MIN(count, PIECE_SAMPLES / part->info.channels);
  /* SDS keeps more bits than it admits to. */
  if (fits_short(tw_part_encoding(part)) && tw_part_container(part) != SF_FORMAT_SDS) {
    piece.type = TW_SAMPLE_SHORT;
    count = sf_readf_short(decoder->handle, piece.samples, count);
  } else if (fits_int(tw_part_encoding(part))) {
    piece.type = TW_SAMPLE_INT;
    count = sf_readf_int(decoder->handle, piece.samples, count);
  } else {
    piece.type = TW_SAMPLE_FLOAT;
    count = sf_readf_float(decoder->handle, piece.samples, count);
  }
  piece.frames = MAX(count, 0);
  piece.damaged = sf_error(decoder->handle) != SF_ERR_NO_ERROR;
  decoder->frame += (gint64)piece.frames;
  return piece;
}

/* libsndfile 1.2.0 lands in the wrong place when it seeks less than 2 s ahead in Vorbis. */
static gint64 shortest_seek(const TwPart *part) {
  return tw_part_encoding(part) == SF_FORMAT_VORBIS ? 2 * (gint64)part->info.samplerate : 0;
}

/* Puts the decoder at or before `frame`, at a place from which it decodes true. */
static void approach(TwDecoder *decoder, gint64 frame) {
  const TwPart *part = decoder->part;
  gint64 latest = part->tail ? MIN(frame, part->info.frames - part->tail) : frame;
  gint64 target = part->sequential || latest <= part->run_up ? 0 : latest - part->run_up;
  if (!decoder->handle || (decoder->frame > frame && target <= shortest_seek(part)))
    restart(decoder, &(SF_INFO){0}, NULL);
  if (!decoder->handle ||
      (decoder->frame <= frame && target - decoder->frame <= shortest_seek(part)))
    return;
  if (sf_seek(decoder->handle, target, SEEK_SET) == target)
    decoder->frame = target;
  else /* A failed seek leaves the handle unusable. */
    g_clear_pointer(&decoder->handle, sf_close);
}

static TwPiece decode_at(TwDecoder *decoder, gint64 frame, gint64 count,
                         GCancellable *cancellable) {
  approach(decoder, frame);
  while (decoder->handle && decoder->frame < frame && !g_cancellable_is_cancelled(cancellable) &&
         decode(decoder, frame - decoder->frame).frames > 0)
    continue;
  return decoder->handle && decoder->frame == frame ? decode(decoder, count) : (TwPiece){0};
}

gboolean tw_decoder_read(TwDecoder *decoder, gint64 frame, size_t count, TwPiece *piece,
                         GCancellable *cancellable, GError **error) {
  *piece = decode_at(decoder, frame, (gint64)count, cancellable);
  if (decoder->scan.error || (piece->damaged && !decoder->part->sequential))
    g_clear_pointer(&decoder->handle, sf_close); /* it may have lost its place */
  if (!decoder->scan.error)
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
  g_propagate_error(error, g_steal_pointer(&decoder->scan.error));
  decoder->scan.end = decoder->scan.start;
  return FALSE;
}
