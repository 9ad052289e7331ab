/* FLAC, one frame at a time. libFLAC's own seeking trusts the header and the frames' numbers, and
 * libsndfile and FFmpeg 5 each lack some of the bit depths. */
#include "audio/files/decoders/tw-libflac.h"

#include "audio/files/tw-packets.h"

#include <FLAC/stream_decoder.h>

typedef struct {
  TwInput *input;
  const TwPart *part;
  FLAC__StreamDecoder *flac;
  gint64 byte, end; /* what libFLAC may read of the part */
  gboolean failed;

  const TwPacket *packet; /* the one in `samples`, or NULL */
  GArray *samples;        /* interleaved gint32 at full scale; none if it did not decode */
} Decoder;

static FLAC__StreamDecoderReadStatus on_read(const FLAC__StreamDecoder *flac, FLAC__byte *bytes,
                                             size_t *count, void *data) {
  Decoder *decoder = data;
  gint64 wanted = decoder->failed ? 0 : MIN((gint64)*count, decoder->end - decoder->byte);
  *count = tw_part_read(decoder->part, decoder->input, decoder->byte, wanted, bytes);
  decoder->byte += (gint64)*count;
  return *count ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                : FLAC__STREAM_DECODER_READ_STATUS_ABORT;
}

static FLAC__StreamDecoderWriteStatus on_frame(const FLAC__StreamDecoder *flac,
                                               const FLAC__Frame *frame,
                                               const FLAC__int32 *const planes[], void *data) {
  Decoder *decoder = data;
  size_t channels = frame->header.channels, frames = frame->header.blocksize;
  if (decoder->failed || (int)channels != decoder->part->channels)
    return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;

  guint shift = 32 - frame->header.bits_per_sample;
  guint32 *samples = (guint32 *)g_array_set_size(decoder->samples, frames * channels)->data;
  for (size_t c = 0; c < channels; c++) {
    const FLAC__int32 *plane = planes[c];
    for (size_t i = 0; i < frames; i++)
      samples[i * channels + c] = (guint32)plane[i] << shift;
  }
  return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void on_error(const FLAC__StreamDecoder *flac, FLAC__StreamDecoderErrorStatus status,
                     void *data) {
  ((Decoder *)data)->failed = TRUE;
}

static gpointer open_decoder(TwInput *input, const TwPart *part) {
  Decoder *decoder = g_new(Decoder, 1);
  *decoder = (Decoder){.input = input,
                       .part = part,
                       .flac = FLAC__stream_decoder_new(),
                       .end = part->header->len,
                       .samples = g_array_new(FALSE, FALSE, sizeof(gint32))};
  FLAC__stream_decoder_init_stream(decoder->flac, on_read, NULL, NULL, NULL, NULL, on_frame, NULL,
                                   on_error, decoder);
  FLAC__stream_decoder_process_until_end_of_metadata(decoder->flac);
  return decoder;
}

static void close_decoder(gpointer data) {
  Decoder *decoder = data;
  FLAC__stream_decoder_delete(decoder->flac);
  g_array_unref(decoder->samples);
  g_free(decoder);
}

/* Returns the number of frames in `samples`. */
static gint64 decode_packet(Decoder *decoder, const TwPacket *packet) {
  if (packet != decoder->packet) {
    decoder->packet = packet;
    decoder->byte = packet->offset;
    decoder->end = packet->offset + packet->size;
    decoder->failed = FALSE;
    g_array_set_size(decoder->samples, 0);
    FLAC__stream_decoder_flush(decoder->flac);
    FLAC__stream_decoder_process_single(decoder->flac);
  }
  return decoder->samples->len / decoder->part->channels;
}

static TwSamples read_samples(gpointer data, gint64 frame, gint64 count) {
  Decoder *decoder = data;
  const TwPart *part = decoder->part;
  guint index = tw_packets_find(part->packets, frame);
  const TwPacket *packet = tw_packet_at(part->packets, index);
  gint64 within = frame - packet->first_frame;
  if (within < 0) /* the first frames are lost */
    return (TwSamples){.frames = MIN(count, -within)};

  count = MIN(count, tw_packet_end(part->packets, index, part->frames) - frame);
  gint64 decoded = decode_packet(decoder, packet);
  if (within >= decoded)
    return (TwSamples){.frames = count};
  return (TwSamples){.data = &g_array_index(decoder->samples, gint32, within * part->channels),
                     .type = TW_SAMPLE_INT,
                     .frames = MIN(count, decoded - within)};
}

static gboolean probe(TwInput *input, TwPart *part, GError **error) {
  if (!part->packets)
    return FALSE;
  part->is_compressed = part->may_hide_faults = TRUE;

  Decoder *decoder = open_decoder(input, part);
  const TwPacket *last = tw_packet_at(part->packets, part->packets->len - 1);
  if (decode_packet(decoder, last) == 0) {
    part->frames = last->first_frame;
    part->faults[TW_FAULT_CUT] = TRUE;
  }
  close_decoder(decoder);
  return TRUE;
}

const TwDecoderKind tw_libflac_decoder = {
    .probe = probe,
    .open = open_decoder,
    .close = close_decoder,
    .read = read_samples,
};
