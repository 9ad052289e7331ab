/* The decoder for all that the others cannot read. */
#include "audio/files/decoders/ffmpeg/tw-decoded-copy.h"
#include "audio/files/decoders/ffmpeg/tw-index.h"
#include "audio/files/decoders/tw-decoder.h"

#include <gmodule.h>
#include <libavcodec/avcodec.h>

/* A shorter track, such as 5 min 49 s of 48 kHz stereo, is decoded on opening. That gives exactly
 * the samples of a straight read, and finds all damage at once. */
#define LEAST_INDEXED_SAMPLES ((gint64)1 << 25)

/* Makes `found` a reading of the part's bytes, by index if that is wanted and possible. */
static gboolean read_track(TwInput *input, const TwPart *part, gboolean by_index, TwPart *found,
                           GError **error) {
  *found = (TwPart){.header = part->header ? g_byte_array_ref(part->header) : NULL,
                    .offset = part->offset,
                    .length = part->length,
                    .track = part->track};
  g_autoptr(TwDemuxer) demuxer = tw_demuxer_new(input, found, error);
  gint64 least_samples = part->prefers_index ? 0 : LEAST_INDEXED_SAMPLES;
  if (!demuxer || !(by_index ? tw_index_make(demuxer, least_samples, found)
                             : tw_decoded_copy_make(demuxer, found, error))) {
    tw_part_clear(found);
    return FALSE;
  }

  TwTrack *track = &g_array_index(demuxer->tracks, TwTrack, demuxer->track - 1);
  track->sample_rate = found->sample_rate;
  track->channels = found->channels;
  found->tracks = g_array_ref(demuxer->tracks);
  found->track = demuxer->track;
  found->container = part->container ? part->container : demuxer->container;
  const char *long_name = avcodec_descriptor_get(demuxer->stream->codecpar->codec_id)->long_name;
  found->encoding = long_name ? long_name : track->encoding;
  /* Where damage ends the track, its last packet looks cut. */
  found->faults[TW_FAULT_CUT] &= !demuxer->faults[TW_FAULT_DAMAGED];
  /* Where the framing was checked beforehand, its faults are better known than FFmpeg tells. */
  for (int fault = 0; fault < TW_N_FAULTS; fault++)
    found->faults[fault] |= part->faults[fault] || (demuxer->faults[fault] && !part->is_checked);
  return TRUE;
}

static gboolean probe(TwInput *input, TwPart *part, GError **error) {
  TwPart found;
  if (!read_track(input, part, TRUE, &found, NULL) &&
      (input->error || !read_track(input, part, FALSE, &found, error)))
    return FALSE;
  tw_part_clear(part);
  *part = found;
  return TRUE;
}

G_MODULE_EXPORT const TwDecoderKind *tw_ffmpeg_module_start(void);
const TwDecoderKind *tw_ffmpeg_module_start(void) {
  static const TwDecoderKind kind = {.probe = probe};
  tw_demuxer_take_over_log();
  return &kind;
}
