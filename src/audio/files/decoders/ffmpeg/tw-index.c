#include "audio/files/decoders/ffmpeg/tw-index.h"

#include "audio/files/decoders/ffmpeg/tw-indexed.h"
#include "audio/files/tw-packets.h"

#include <libavutil/intreadwrite.h>

/* A packet's position may be that of a header of the container's, up to this long. */
#define MAX_FRAMING_BYTES 32
/* So many packets are decoded at the start, and so many spread over the track as a check. */
#define LEADING_PACKETS 3
#define MAX_LEADING_PACKETS 4096
#define CHECKED_PACKETS 16
/* HE-AAC sends the settings of its upper band only every so often. */
#define SBR_PREROLL 65536
#define SKIP_DATA_SIZE 8

typedef enum {
  LENGTH_CONSTANT, /* that of the first packets */
  LENGTH_PARSED,   /* from the packet's own header */
  LENGTH_STATED,   /* by the container, in samples */
  LENGTH_FROM_SIZE,
} LengthRule;

typedef struct {
  enum AVCodecID id;
  LengthRule length;
  gint64 preroll; /* frames that the codec needs before its samples are true */
  const char *decoder_name;
} Rule;

static const Rule rules[] = {
    {.id = AV_CODEC_ID_AAC, .length = LENGTH_CONSTANT, .preroll = 2048},
    {.id = AV_CODEC_ID_AC3, .length = LENGTH_CONSTANT, .preroll = 1536},
    {.id = AV_CODEC_ID_EAC3, .length = LENGTH_CONSTANT, .preroll = 1536},
    {.id = AV_CODEC_ID_DTS, .length = LENGTH_CONSTANT, .preroll = 8192},
    {.id = AV_CODEC_ID_MP2, .length = LENGTH_CONSTANT, .preroll = 1152},
    {.id = AV_CODEC_ID_MP3, .length = LENGTH_CONSTANT, .preroll = 16384},
    {.id = AV_CODEC_ID_ALAC, .length = LENGTH_CONSTANT},
    {.id = AV_CODEC_ID_FLAC, .length = LENGTH_PARSED},
    {.id = AV_CODEC_ID_VORBIS, .length = LENGTH_PARSED, .preroll = 8192},
    /* FFmpeg's own Opus decoder holds back some samples of speech. */
    {.id = AV_CODEC_ID_OPUS, .length = LENGTH_PARSED, .preroll = 32768, .decoder_name = "libopus"},
    {.id = AV_CODEC_ID_APE, .length = LENGTH_STATED},
    {.id = AV_CODEC_ID_WAVPACK, .length = LENGTH_STATED},
};

typedef struct {
  TwDemuxer *demuxer;
  const Rule *rule;
  TwPart *part;
  TwIndexed *indexed;
  TwCodec *codec; /* for the first packets; it trims them as a straight read does */
  AVCodecParserContext *parser;
  AVCodecContext *parser_context; /* not the codec's, which the parser would change */
  GByteArray *nearby;
  gint64 constant_length;
  gint64 padding; /* to be trimmed from the last packet so far */
} Indexer;

static const Rule *find_rule(const AVCodecParameters *parameters) {
  static const Rule pcm = {.length = LENGTH_FROM_SIZE};
  for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
    if (rules[i].id == parameters->codec_id)
      return &rules[i];
  gboolean is_pcm = g_str_has_prefix(avcodec_get_name(parameters->codec_id), "pcm_");
  return is_pcm && av_get_exact_bits_per_sample(parameters->codec_id) ? &pcm : NULL;
}

/* Returns 0 if it is not known. */
static gint64 packet_length(Indexer *indexer) {
  const AVPacket *packet = indexer->demuxer->packet;
  const AVStream *stream = indexer->demuxer->stream;
  uint8_t *unused_data;
  int unused_size;
  switch (indexer->rule->length) {
  case LENGTH_CONSTANT:
    return indexer->constant_length;
  case LENGTH_PARSED:
    g_assert(indexer->parser);
    indexer->parser->duration = 0;
    av_parser_parse2(indexer->parser, indexer->parser_context, &unused_data, &unused_size,
                     packet->data, packet->size, AV_NOPTS_VALUE, AV_NOPTS_VALUE, 0);
    return MAX(indexer->parser->duration, 0);
  case LENGTH_STATED:
    return av_cmp_q(stream->time_base, av_make_q(1, stream->codecpar->sample_rate)) == 0
               ? CLAMP(packet->duration, 0, G_MAXINT32)
               : 0;
  default:
    return MAX(av_get_audio_frame_duration2(stream->codecpar, packet->size), 0);
  }
}

/* Most containers keep a packet in one piece, so that it can be read from the file again. */
static void add_packet(Indexer *indexer, gint64 length) {
  const AVPacket *packet = indexer->demuxer->packet;
  TwInput *input = indexer->demuxer->input;
  TwPart *part = indexer->part;
  GByteArray *nearby = g_byte_array_set_size(indexer->nearby, packet->size + MAX_FRAMING_BYTES);
  gint64 count =
      packet->pos < 0 ? 0 : tw_part_read(part, input, packet->pos, nearby->len, nearby->data);
  gint64 skip = 0;
  while (skip + packet->size <= count &&
         memcmp(nearby->data + skip, packet->data, packet->size) != 0)
    skip++;

  TwPacket entry = {
      .first_frame = part->frames, .size = packet->size, .is_copied = skip + packet->size > count};
  TwIndexed *indexed = indexer->indexed;
  if (!entry.is_copied) {
    entry.offset = packet->pos + skip;
  } else if (!input->error) {
    if (!indexed->copy &&
        !(indexed->copy = tw_file_new_temporary(input->file->name, &input->error)))
      return;
    entry.offset = indexed->copy->size;
    tw_file_append(indexed->copy, packet->data, packet->size, &input->error);
  }
  g_array_append_val(part->packets, entry);
  part->frames += length;
}

/* What decoding the first packets gives, against their lengths, is the delay to be trimmed. */
static gboolean index_start(Indexer *indexer) {
  TwDemuxer *demuxer = indexer->demuxer;
  TwPart *part = indexer->part;
  TwCodec *codec = indexer->codec;
  gint64 decoded = 0;
  for (int with_sound = 0; with_sound < LEADING_PACKETS; with_sound += (codec->frames > 0)) {
    if (part->packets->len == MAX_LEADING_PACKETS || !tw_demuxer_read(demuxer))
      return FALSE;
    gboolean is_whole = tw_codec_decode(codec, demuxer->packet);
    if (!is_whole && decoded > 0)
      return FALSE;
    part->faults[TW_FAULT_DAMAGED] |= !is_whole;
    decoded += codec->frames;
    tw_demuxer_report(demuxer, codec->frames, codec->sample_rate);
    add_packet(indexer, packet_length(indexer));
  }
  tw_codec_describe(codec, part);

  if (indexer->rule->length == LENGTH_CONSTANT) {
    indexer->constant_length = codec->frames;
    for (guint i = 0; i < part->packets->len; i++)
      tw_packet_at(part->packets, i)->first_frame = i * codec->frames;
    part->frames = part->packets->len * codec->frames;
  }
  gint64 delay = part->frames - decoded;
  for (guint i = 0; i < part->packets->len; i++)
    tw_packet_at(part->packets, i)->first_frame -= delay;
  part->frames = decoded;
  return delay >= 0;
}

/* FALSE for a track with edits or new settings in the middle. */
static gboolean index_rest(Indexer *indexer) {
  TwDemuxer *demuxer = indexer->demuxer;
  const AVPacket *packet = demuxer->packet;
  gboolean has_ended = FALSE;
  while (tw_demuxer_read(demuxer)) {
    size_t size = 0;
    const guint8 *trim = av_packet_get_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, &size);
    gint64 length = packet_length(indexer);
    tw_demuxer_report(demuxer, length, (int)indexer->part->sample_rate);
    if (packet->flags & AV_PKT_FLAG_DISCARD) {
      has_ended = TRUE;
      continue;
    }
    if (has_ended || length == 0 || (size >= SKIP_DATA_SIZE && AV_RL32(trim) > 0) ||
        av_packet_get_side_data(packet, AV_PKT_DATA_NEW_EXTRADATA, NULL))
      return FALSE;
    indexer->padding = size >= SKIP_DATA_SIZE ? AV_RL32(trim + 4) : 0;
    has_ended = indexer->padding > 0;
    add_packet(indexer, length);
  }
  return !demuxer->input->error;
}

/* Decodes some packets to see that the format and the lengths hold, and the last for its length. */
static gboolean check_by_decoding(Indexer *indexer) {
  TwPart *part = indexer->part;
  const GArray *packets = part->packets;
  gpointer decoder = tw_indexed_decoder.open(indexer->demuxer->input, part);
  gboolean holds = TRUE;
  for (guint i = 1; i <= CHECKED_PACKETS && holds; i++) {
    guint index = (guint)((guint64)(packets->len - 1) * i / CHECKED_PACKETS);
    gint64 first = tw_packet_at(packets, index)->first_frame;
    const TwCodec *codec = first < 0 ? NULL : tw_indexed_decode(decoder, index);
    holds =
        !codec || (codec->sample_rate == part->sample_rate && codec->channels == part->channels);
    if (i == CHECKED_PACKETS) {
      part->faults[TW_FAULT_CUT] |= !codec;
      part->frames = first + (codec ? MAX(codec->frames - indexer->padding, 0) : 0);
    } else if (codec && index + 1 < packets->len) {
      holds &= codec->frames == tw_packet_end(packets, index, 0) - first;
    }
  }
  tw_indexed_decoder.close(decoder);
  return holds;
}

static void choose_blocks(Indexer *indexer) {
  const AVCodecContext *context = indexer->codec->context;
  gboolean has_sbr = context->codec_id == AV_CODEC_ID_AAC && indexer->constant_length > 1024;
  gint64 preroll = has_sbr ? SBR_PREROLL : indexer->rule->preroll;
  indexer->part->preroll = preroll;
  /* Long enough that starting anew adds little to a straight read, and no longer, since a far read
   * decodes half a block in vain. */
  indexer->part->block_frames = preroll ? MAX(49152, 8 * preroll) : 4096;
}

gboolean tw_index_make(TwDemuxer *demuxer, gint64 least_samples, TwPart *part) {
  const AVCodecParameters *parameters = demuxer->stream->codecpar;
  const Rule *rule = find_rule(parameters);
  g_autoptr(TwCodec) codec = rule ? tw_codec_new(parameters, rule->decoder_name, TRUE) : NULL;
  if (!codec)
    return FALSE;

  TwIndexed *indexed = g_new(TwIndexed, 1);
  *indexed =
      (TwIndexed){.parameters = avcodec_parameters_alloc(), .decoder_name = rule->decoder_name};
  avcodec_parameters_copy(indexed->parameters, parameters);
  part->decoder = &tw_indexed_decoder;
  part->decoder_data = indexed;
  part->free_decoder_data = tw_indexed_free;
  part->packets = g_array_new(FALSE, FALSE, sizeof(TwPacket));
  part->is_compressed = rule->length != LENGTH_FROM_SIZE;
  part->may_hide_faults = TRUE;

  g_autoptr(GByteArray) nearby = g_byte_array_new();
  Indexer indexer = {.demuxer = demuxer,
                     .rule = rule,
                     .part = part,
                     .indexed = indexed,
                     .codec = codec,
                     .nearby = nearby};
  if (rule->length == LENGTH_PARSED) {
    if (!(indexer.parser = av_parser_init(parameters->codec_id)))
      return FALSE;
    indexer.parser->flags |= PARSER_FLAG_COMPLETE_FRAMES;
    indexer.parser_context = avcodec_alloc_context3(NULL);
    avcodec_parameters_to_context(indexer.parser_context, parameters);
  }
  gboolean is_listed = index_start(&indexer) && index_rest(&indexer);
  av_parser_close(indexer.parser);
  avcodec_free_context(&indexer.parser_context);
  if (!is_listed || part->frames * part->channels < least_samples)
    return FALSE;
  choose_blocks(&indexer);
  return check_by_decoding(&indexer);
}
