#include "audio/files/decoders/ffmpeg/tw-codec.h"

#include "audio/files/tw-opus-head.h"

/* No real packet holds more. */
#define MAX_SAMPLES (1 << 25)

static gboolean is_opus_without_speakers(const AVCodecContext *context) {
  return context->codec_id == AV_CODEC_ID_OPUS && context->extradata_size > TW_OPUS_FAMILY &&
         context->extradata[TW_OPUS_FAMILY] > TW_OPUS_VORBIS_FAMILY;
}

/* FFmpeg moves libopus's channels from Vorbis's order to WAV's, even those that have no speakers.
 * This moves them the other way first, so that they come as they were recorded. */
static void keep_opus_order(AVCodecContext *context) {
  int channels = context->ch_layout.nb_channels;
  g_autofree TwSpeaker *speakers = tw_speakers_new_vorbis(channels);
  if (channels < 1 || speakers[0] == TW_SPEAKER_UNKNOWN ||
      context->extradata_size < TW_OPUS_MAPPING + channels)
    return;
  guint8 *mapping = context->extradata + TW_OPUS_MAPPING;
  g_autofree guint8 *recorded = g_memdup2(mapping, channels);
  g_autofree int *order = tw_speakers_find_wav_order(speakers, channels);
  for (int place = 0; place < channels; place++)
    mapping[order[place]] = recorded[place];
  context->extradata[TW_OPUS_FAMILY] = TW_OPUS_VORBIS_FAMILY;
}

TwCodec *tw_codec_new(const AVCodecParameters *parameters, const char *name, gboolean trims) {
  const AVCodec *decoder = name ? avcodec_find_decoder_by_name(name) : NULL;
  if (!decoder && !(decoder = avcodec_find_decoder(parameters->codec_id)))
    return NULL;
  g_autoptr(TwCodec) codec = g_new(TwCodec, 1);
  *codec = (TwCodec){.context = avcodec_alloc_context3(decoder),
                     .frame = av_frame_alloc(),
                     .samples = g_array_new(FALSE, FALSE, sizeof(float))};
  AVCodecContext *context = codec->context;
  if (avcodec_parameters_to_context(context, parameters) < 0)
    return NULL;
  context->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE; /* fail, rather than conceal */
  context->max_samples = MAX_SAMPLES;
  codec->lacks_speakers = is_opus_without_speakers(context);
  if (g_str_equal(decoder->name, "libopus")) {
    context->request_sample_fmt = AV_SAMPLE_FMT_FLT; /* or it rounds to 16 bits */
    if (codec->lacks_speakers)
      keep_opus_order(context);
  }
  if (!trims)
    context->flags2 |= AV_CODEC_FLAG2_SKIP_MANUAL;
  return avcodec_open2(context, decoder, NULL) < 0 ? NULL : g_steal_pointer(&codec);
}

void tw_codec_free(TwCodec *codec) {
  avcodec_free_context(&codec->context);
  av_frame_free(&codec->frame);
  g_array_unref(codec->samples);
  g_free(codec);
}

G_ALWAYS_INLINE static inline float sample_at(const void *data, enum AVSampleFormat type,
                                              size_t index) {
  switch (type) {
  case AV_SAMPLE_FMT_U8:
    return (((const guint8 *)data)[index] - 128) * 0x1p-7f;
  case AV_SAMPLE_FMT_S16:
    return ((const gint16 *)data)[index] * 0x1p-15f;
  case AV_SAMPLE_FMT_S32:
    return ((const gint32 *)data)[index] * 0x1p-31f;
  case AV_SAMPLE_FMT_S64:
    return ((const gint64 *)data)[index] * 0x1p-63f;
  case AV_SAMPLE_FMT_DBL:
    return (float)((const double *)data)[index];
  default:
    return ((const float *)data)[index];
  }
}

static void interleave(const AVFrame *frame, float *restrict samples) {
  size_t channels = frame->ch_layout.nb_channels, frames = frame->nb_samples;
  enum AVSampleFormat type = av_get_packed_sample_fmt(frame->format);
  size_t planes = av_sample_fmt_is_planar(frame->format) ? channels : 1;
  size_t count = frames * channels / planes;
  for (size_t p = 0; p < planes; p++) {
    const void *plane = frame->extended_data[p];
    if (type == AV_SAMPLE_FMT_FLT) /* the usual case, without the switch */
      for (size_t i = 0; i < count; i++)
        samples[i * planes + p] = sample_at(plane, AV_SAMPLE_FMT_FLT, i);
    else
      for (size_t i = 0; i < count; i++)
        samples[i * planes + p] = sample_at(plane, type, i);
  }
}

static gboolean keep_frame(TwCodec *codec) {
  const AVFrame *frame = codec->frame;
  int channels = frame->ch_layout.nb_channels;
  gint64 total = (codec->frames + frame->nb_samples) * channels;
  gboolean differs = channels != codec->channels || frame->sample_rate != codec->sample_rate;
  if (frame->decode_error_flags || channels < 1 || channels > TW_CODEC_MAX_CHANNELS ||
      frame->sample_rate < 1 || total > MAX_SAMPLES || (codec->frames > 0 && differs))
    return FALSE;
  g_array_set_size(codec->samples, total);
  interleave(frame, &g_array_index(codec->samples, float, codec->frames *channels));
  codec->frames += frame->nb_samples;
  codec->channels = channels;
  codec->sample_rate = frame->sample_rate;
  return TRUE;
}

gboolean tw_codec_decode(TwCodec *codec, const AVPacket *packet) {
  codec->frames = 0;
  int code = avcodec_send_packet(codec->context, packet);
  gboolean is_whole = code >= 0;
  /* After a failure, the decoder may still hold the rest of the packet. */
  for (int failures = 0; failures < 2;) {
    code = avcodec_receive_frame(codec->context, codec->frame);
    if (code == AVERROR(EAGAIN) || code == AVERROR_EOF)
      break;
    failures += code < 0;
    is_whole = is_whole && code >= 0 && keep_frame(codec);
  }
  if (!is_whole)
    codec->frames = 0;
  return is_whole;
}

static int stored_bits(const AVCodecContext *context) {
  int properties = avcodec_descriptor_get(context->codec_id)->props;
  if (!(properties & AV_CODEC_PROP_LOSSLESS))
    return 0;
  /* WavPack and DTS may be either, and state a depth when they are lossless. */
  if (context->bits_per_raw_sample > 0 || properties & AV_CODEC_PROP_LOSSY)
    return context->bits_per_raw_sample;
  return 8 * av_get_bytes_per_sample(context->sample_fmt);
}

void tw_codec_describe(const TwCodec *codec, TwPart *part) {
  const AVCodecContext *context = codec->context;
  const AVChannelLayout *layout = &context->ch_layout;
  enum AVSampleFormat type = av_get_packed_sample_fmt(context->sample_fmt);
  part->sample_rate = codec->sample_rate;
  part->channels = codec->channels;
  part->bits = stored_bits(context);
  part->is_float = part->bits > 0 && (type == AV_SAMPLE_FMT_FLT || type == AV_SAMPLE_FMT_DBL);
  part->companded_peak = context->codec_id == AV_CODEC_ID_PCM_MULAW  ? TW_MU_LAW_PEAK
                         : context->codec_id == AV_CODEC_ID_PCM_ALAW ? TW_A_LAW_PEAK
                                                                     : 0;

  g_free(part->speakers);
  if (codec->lacks_speakers) {
    part->speakers = tw_speakers_new_unknown(part->channels);
    return;
  }
  /* FFmpeg numbers its first speakers as WAV does. */
  part->speakers = tw_speakers_new(part->channels, 0);
  for (int c = 0; c < part->channels && layout->order != AV_CHANNEL_ORDER_UNSPEC; c++) {
    int speaker = av_channel_layout_channel_from_index(layout, c);
    part->speakers[c] = speaker >= 0 && speaker < TW_SPEAKER_UNKNOWN ? speaker : TW_SPEAKER_UNKNOWN;
  }
}
