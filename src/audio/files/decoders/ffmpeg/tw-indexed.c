#include "audio/files/decoders/ffmpeg/tw-indexed.h"

#include "audio/files/tw-packets.h"

typedef struct {
  TwInput *input;
  const TwPart *part;
  const TwIndexed *indexed;
  AVPacket *packet;
  TwCodec *codec;
  guint block; /* the first packet of the block that the codec is in */
  guint next;  /* the packet that it takes next */
} Decoder;

void tw_indexed_free(gpointer data) {
  TwIndexed *indexed = data;
  avcodec_parameters_free(&indexed->parameters);
  g_clear_pointer(&indexed->copy, tw_file_free);
  g_free(indexed);
}

static gpointer open_decoder(TwInput *input, const TwPart *part) {
  Decoder *decoder = g_new(Decoder, 1);
  *decoder = (Decoder){
      .input = input, .part = part, .indexed = part->decoder_data, .packet = av_packet_alloc()};
  return decoder;
}

static void close_decoder(gpointer data) {
  Decoder *decoder = data;
  g_clear_pointer(&decoder->codec, tw_codec_free);
  av_packet_free(&decoder->packet);
  g_free(decoder);
}

static void decode_next(Decoder *decoder) {
  const TwPacket *entry = tw_packet_at(decoder->part->packets, decoder->next++);
  AVPacket *packet = decoder->packet;
  TwInput *input = decoder->input;
  decoder->codec->frames = 0;
  if (input->error || av_new_packet(packet, entry->size) < 0)
    return;
  if (entry->is_copied)
    tw_file_read(decoder->indexed->copy, entry->offset, entry->size, packet->data, &input->error);
  else
    tw_part_read(decoder->part, input, entry->offset, entry->size, packet->data);
  if (!input->error)
    tw_codec_decode(decoder->codec, packet);
  av_packet_unref(packet);
}

static guint first_of_block(const Decoder *decoder, guint index) {
  const GArray *packets = decoder->part->packets;
  gint64 frame = tw_packet_at(packets, index)->first_frame;
  gint64 start = frame - frame % decoder->part->block_frames;
  return start <= 0 ? 0 : tw_packets_find(packets, start - 1) + 1;
}

const TwCodec *tw_indexed_decode(gpointer data, guint index) {
  Decoder *decoder = data;
  const TwPart *part = decoder->part;
  guint block = first_of_block(decoder, index);
  if (!decoder->codec || block != decoder->block || index + 1 < decoder->next) {
    g_clear_pointer(&decoder->codec, tw_codec_free);
    decoder->codec =
        tw_codec_new(decoder->indexed->parameters, decoder->indexed->decoder_name, FALSE);
    gint64 start = tw_packet_at(part->packets, block)->first_frame - part->preroll;
    decoder->next = block == 0 ? 0 : MIN(block, tw_packets_find(part->packets, start));
    decoder->block = block;
  }
  while (decoder->codec && decoder->next <= index)
    decode_next(decoder);
  return decoder->codec && decoder->codec->frames > 0 ? decoder->codec : NULL;
}

static TwSamples read_samples(gpointer data, gint64 frame, gint64 count) {
  const TwPart *part = ((Decoder *)data)->part;
  guint index = tw_packets_find(part->packets, frame);
  gint64 first = tw_packet_at(part->packets, index)->first_frame;
  gint64 end = tw_packet_end(part->packets, index, part->frames);
  TwSamples samples = {.type = TW_SAMPLE_FLOAT, .frames = MIN(count, end - frame)};

  const TwCodec *codec = tw_indexed_decode(data, index);
  gboolean is_last = index + 1 == part->packets->len; /* whose padding is trimmed */
  if (codec && codec->sample_rate == part->sample_rate && codec->channels == part->channels &&
      (is_last ? codec->frames >= end - first : codec->frames == end - first))
    samples.data = &g_array_index(codec->samples, float, (frame - first) * part->channels);
  return samples;
}

const TwDecoderKind tw_indexed_decoder = {
    .open = open_decoder, .close = close_decoder, .read = read_samples};
