#include "audio/files/decoders/ffmpeg/tw-decoded-copy.h"

#include "audio/files/decoders/ffmpeg/tw-codec.h"
#include "audio/files/decoders/tw-decoder.h"

#define BUFFER_SAMPLES 32768
/* A damaged packet may pass for one of another format, so a change counts only after so many. */
#define LASTING_CHANGE 4

/* Frames of one channel count: a broadcast may change between mono and stereo. */
typedef struct {
  gint64 first_frame, frames;
  gint64 offset; /* in the copy, or −1 for the silence that stands in for damage */
  int channels;
} Run;

typedef struct {
  TwFile *file; /* interleaved floats */
  GArray *runs;
} Copy;

typedef struct {
  TwInput *input;
  const TwPart *part;
  guint run; /* the last one read */
  float samples[BUFFER_SAMPLES];
} Decoder;

static void free_copy(gpointer data) {
  Copy *copy = data;
  g_clear_pointer(&copy->file, tw_file_free);
  g_array_unref(copy->runs);
  g_free(copy);
}

static gpointer open_decoder(TwInput *input, const TwPart *part) {
  Decoder *decoder = g_new0(Decoder, 1);
  decoder->input = input;
  decoder->part = part;
  return decoder;
}

static TwSamples read_samples(gpointer data, gint64 frame, gint64 count) {
  Decoder *decoder = data;
  const Copy *copy = decoder->part->decoder_data;
  const Run *runs = &g_array_index(copy->runs, Run, 0);
  while (frame < runs[decoder->run].first_frame)
    decoder->run--;
  while (frame >= runs[decoder->run].first_frame + runs[decoder->run].frames)
    decoder->run++;
  const Run *run = &runs[decoder->run];
  gint64 within = frame - run->first_frame;
  count = MIN(MIN(count, run->frames - within), BUFFER_SAMPLES / decoder->part->channels);

  float *samples = decoder->samples;
  gint64 frame_size = run->channels * (gint64)sizeof(float);
  if (run->offset < 0 ||
      !tw_file_read(copy->file, run->offset + within * frame_size, count * frame_size,
                    (guint8 *)samples, &decoder->input->error))
    return (TwSamples){.frames = count};
  if (run->channels < decoder->part->channels)
    for (gint64 i = count - 1; i >= 0; i--)
      samples[2 * i] = samples[2 * i + 1] = samples[i];
  return (TwSamples){.data = samples, .type = TW_SAMPLE_FLOAT, .frames = count};
}

static const TwDecoderKind kind = {.open = open_decoder, .close = g_free, .read = read_samples};

static void add_run(TwPart *part, gint64 offset, gint64 frames, int channels) {
  GArray *runs = ((Copy *)part->decoder_data)->runs;
  Run *last = runs->len ? &g_array_index(runs, Run, runs->len - 1) : NULL;
  Run run = {.first_frame = part->frames, .frames = frames, .offset = offset, .channels = channels};
  if (last && last->channels == channels)
    last->frames += frames;
  else
    g_array_append_val(runs, run);
  part->frames += frames;
}

/* The decoding of a track. */
typedef struct {
  TwPart *part;
  TwInput *input;
  gint64 packet_frames; /* in the last good packet */
  gint64 lost_frames;   /* since then */
  int unlike_packets;   /* among those */
} Progress;

static gboolean fits(const TwPart *part, const TwCodec *codec) {
  return codec->sample_rate == part->sample_rate &&
         tw_part_channels_can_join(part->channels, codec->channels);
}

static void keep_samples(Progress *progress, const TwCodec *codec) {
  TwPart *part = progress->part;
  Copy *copy = part->decoder_data;
  part->faults[TW_FAULT_MONO_AND_STEREO] |= part->channels && part->channels != codec->channels;
  if (codec->channels > part->channels)
    tw_codec_describe(codec, part);
  if (progress->lost_frames > 0) {
    tw_part_note_damage(part, part->frames);
    add_run(part, -1, progress->lost_frames, 0);
  }
  add_run(part, copy->file->size, codec->frames, codec->channels);
  tw_file_append(copy->file, codec->samples->data, codec->frames * codec->channels * sizeof(float),
                 &progress->input->error);
  progress->packet_frames = codec->frames;
  progress->lost_frames = progress->unlike_packets = 0;
}

static void decode_track(TwDemuxer *demuxer, TwCodec *codec, TwPart *part) {
  Progress progress = {.part = part, .input = demuxer->input};
  while (progress.unlike_packets < LASTING_CHANGE && tw_demuxer_read(demuxer)) {
    gboolean is_whole = tw_codec_decode(codec, demuxer->packet);
    gboolean is_unlike = codec->frames > 0 && part->channels && !fits(part, codec);
    tw_demuxer_report(demuxer, codec->frames, codec->sample_rate);
    progress.unlike_packets += is_unlike;
    if (!is_whole && part->frames == 0)
      part->faults[TW_FAULT_DAMAGED] = TRUE;
    else if (!is_whole || is_unlike)
      progress.lost_frames += progress.packet_frames;
    else if (codec->frames > 0)
      keep_samples(&progress, codec);
  }

  if (progress.unlike_packets > 0)
    part->faults[TW_FAULT_MIXED] = TRUE;
  else if (progress.lost_frames > progress.packet_frames)
    part->faults[TW_FAULT_ENDS_AT_DAMAGE] = TRUE;
  else if (progress.lost_frames > 0)
    part->faults[TW_FAULT_CUT] = TRUE;
  else if (!demuxer->input->error && tw_codec_decode(codec, NULL) && codec->frames > 0 &&
           (!part->channels || fits(part, codec)))
    keep_samples(&progress, codec);
}

gboolean tw_decoded_copy_make(TwDemuxer *demuxer, TwPart *part, GError **error) {
  TwInput *input = demuxer->input;
  const AVCodecParameters *parameters = demuxer->stream->codecpar;
  /* libsndfile decodes the other Ogg Opus files with libopus, so these should sound the same. */
  gboolean is_ogg_opus = parameters->codec_id == AV_CODEC_ID_OPUS &&
                         g_str_equal(demuxer->format->iformat->name, "ogg");
  g_autoptr(TwCodec) codec = tw_codec_new(parameters, is_ogg_opus ? "libopus" : NULL, TRUE);
  if (!codec)
    return tw_demuxer_fail(demuxer, AVERROR_DECODER_NOT_FOUND, error);

  Copy *copy = g_new(Copy, 1);
  *copy = (Copy){.file = tw_file_new_temporary(input->file->name, &input->error),
                 .runs = g_array_new(FALSE, FALSE, sizeof(Run))};
  part->decoder = &kind;
  part->decoder_data = copy;
  part->free_decoder_data = free_copy;
  if (copy->file)
    decode_track(demuxer, codec, part);
  part->may_hide_faults = part->is_float;
  return part->frames > 0 || tw_demuxer_fail(demuxer, AVERROR_INVALIDDATA, error);
}
